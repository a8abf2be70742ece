from allennlp.common import FromParams
from torch import Tensor, cat, nn

from entpas.japanese.candidates import NONE
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features import PairFeature
from entpas.japanese.modules.pair_layer import PairLayer
from entpas.japanese.modules.questions import Questions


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
        pairs = self.pair_layer(batch, encoding, mentions)[:, NONE + 1 :]  # (mentions, candidates - 1, hidden_dim)
        none = self.no_antecedent(mentions.select_column(encoding.candidates))  # (mentions, 1)
        return cat([none, self.pair_output(pairs).squeeze(2)], dim=1).masked_fill(~mentions.mask, -float("inf"))
