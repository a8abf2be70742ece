"""Sections 5.2 and 5.3: the scores of antecedents and of arguments."""

from collections.abc import Sequence

from allennlp.common import FromParams
from torch import Tensor, cat, nn

from entpas.japanese.inference.candidates import NONE
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions
from entpas.zoo.japanese.modules.pair_layer import PairFeature, PairLayer


class MentionRanker(nn.Module, FromParams):
    """Section 5.2: scores each candidate antecedent of each mention (equation 5)."""

    def __init__(
        self, phrase_dim: int, features: dict[str, PairFeature], hidden_dim: int = 100, dropout: float = 0.0
    ) -> None:
        super().__init__()
        self.pair_layer = PairLayer(phrase_dim, hidden_dim, features)
        self.pair_output = nn.Sequential(nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden_dim, 1, bias=False))
        self.no_antecedent = nn.Sequential(
            nn.Linear(phrase_dim, hidden_dim), nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden_dim, 1, bias=False)
        )

    def forward(self, batch: DocumentBatch, encoding: Encoding, mentions: Questions) -> Tensor:
        """Shape: (mentions, candidates)"""
        pairs = self.pair_layer(batch, encoding, mentions)  # (mentions, candidates, hidden_dim)
        none = self.no_antecedent(mentions.select_column(encoding.candidates))  # (mentions, 1)
        scores = self.pair_output(pairs.flatten(0, 1)).view(*pairs.shape[:2])
        return cat([none, scores[:, NONE + 1 :]], dim=1).float().masked_fill(~mentions.mask, -float("inf"))


class ArgumentScorer(nn.Module, FromParams):
    """Section 5.3: scores each candidate for each case of each predicate (equation 9).

    It works in two halves. `pair_up` needs no entity and runs once for a batch; `score` runs at each step.

    The paper has a tanh layer of `hidden_dim` for each case. With `shared`, they have one ReLU layer, which is faster.
    """

    def __init__(
        self,
        phrase_dim: int,
        cases: Sequence[str],
        features: dict[str, PairFeature],
        hidden_dim: int = 100,
        entity_dim: int = 0,
        shared: bool = False,
    ) -> None:
        super().__init__()
        self._shared = shared
        self.pair_dim = hidden_dim if shared else len(cases) * hidden_dim
        self.pair_layer = PairLayer(phrase_dim, self.pair_dim, features)
        self.entity_map = nn.Linear(entity_dim, self.pair_dim, bias=False) if entity_dim else None
        self.output = nn.Linear(hidden_dim, len(cases) if shared else 1, bias=False)

    def pair_up(self, batch: DocumentBatch, encoding: Encoding, predicates: Questions) -> Tensor:
        """Shape: (predicates, candidates, pair_dim)"""
        return self.pair_layer(batch, encoding, predicates)

    def score(self, pairs: Tensor, mask: Tensor, entities: Tensor | None = None) -> Tensor:
        """`entities` is (predicates, candidates, entity_dim). Shape: (predicates, cases, candidates)"""
        if self.entity_map is not None:
            pairs = pairs + self.entity_map(entities)
        # As plain matrices, whose gradients stay contiguous.
        hidden = pairs.flatten(0, 1).relu() if self._shared else pairs.tanh().view(-1, self.output.in_features)
        scores = self.output(hidden).view(*pairs.shape[:2], -1).transpose(1, 2).float()
        return scores.masked_fill(~mask[:, None], -float("inf"))
