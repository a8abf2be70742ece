from collections.abc import Sequence

from allennlp.common import FromParams
from torch import Tensor, nn

from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features import PairFeature
from entpas.japanese.modules.pair_layer import PairLayer
from entpas.japanese.modules.questions import Questions


class ArgumentScorer(nn.Module, FromParams):
    """Section 5.3: scores each candidate for each case of each predicate (equation 9).

    It works in two halves. `pair_up` needs no entity and runs once for a batch; `score` runs at each step.
    """

    def __init__(
        self,
        phrase_dim: int,
        cases: Sequence[str],
        features: dict[str, PairFeature],
        hidden_dim: int = 100,
        entity_dim: int = 0,
    ) -> None:
        super().__init__()
        self._hidden_shape = (len(cases), hidden_dim)
        self.pair_layer = PairLayer(phrase_dim, len(cases) * hidden_dim, features)
        self.entity_map = nn.Linear(entity_dim, len(cases) * hidden_dim, bias=False) if entity_dim else None
        self.output = nn.Linear(hidden_dim, 1, bias=False)

    def pair_up(self, batch: DocumentBatch, encoding: Encoding, predicates: Questions) -> Tensor:
        """Shape: (predicates, candidates, cases * hidden_dim)"""
        return self.pair_layer(batch, encoding, predicates)

    def score(self, pairs: Tensor, mask: Tensor, entities: Tensor | None = None) -> Tensor:
        """`entities` is (predicates, candidates, entity_dim). Shape: (predicates, cases, candidates)"""
        if self.entity_map is not None:
            pairs = pairs + self.entity_map(entities)
        scores = self.output(pairs.tanh().unflatten(2, self._hidden_shape)).squeeze(3).transpose(1, 2)
        return scores.masked_fill(~mask[:, None], -float("inf"))
