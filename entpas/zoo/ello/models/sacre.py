"""The tagger of Parodi et al."""

from typing import Any

from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from allennlp.nn.util import get_text_field_mask
from overrides import overrides
from torch import Tensor, nn

from entpas.ello.decoding import decode_tags
from entpas.ello.windows import LABELS, Tagging, Window
from entpas.zoo.ello.models.ello_model import ElloModel
from entpas.zoo.named_model import to_numpy


@Model.register("sacre")
class Sacre(ElloModel):
    """Section 2.3.1: three linear heads give each word a class, a semantic relation and an antecedent type."""

    kind = "sacre"

    def __init__(self, vocab: Vocabulary, embedder: TextFieldEmbedder, dropout: float = 0.1, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        self.embedder = embedder
        self.dropout = nn.Dropout(dropout)
        self.heads = nn.ModuleList(nn.Linear(embedder.get_output_dim(), len(labels)) for labels in LABELS)

    def score(self, tokens: TextFieldTensors, **_: Tensor) -> dict[str, Tensor]:
        """For each column of a `Tagging`, (batch, words, labels)."""
        words = self.dropout(self.embedder(tokens))
        return {name: head(words) for name, head in zip(Tagging._fields, self.heads, strict=True)}

    @overrides(check_signature=False)
    def forward(
        self, tokens: TextFieldTensors, window: list[Window], gold: list[Window] | None = None, **_: Tensor
    ) -> dict[str, Any]:
        scores, mask = self.score(tokens), get_text_field_mask(tokens)
        output: dict[str, Any] = {}
        if gold:
            columns = zip(*(answer.tagging() for answer in gold), strict=True)
            output["loss"] = sum(
                nn.functional.cross_entropy(score[mask], _indices(column, labels, score))
                for score, column, labels in zip(scores.values(), columns, LABELS, strict=True)
            )
        return output if self.training else output | self._report(decode_tags(window, to_numpy(scores)), gold)


def _indices(rows: tuple[tuple[str, ...], ...], labels: tuple[str, ...], like: Tensor) -> Tensor:
    return like.new_tensor([labels.index(label) for row in rows for label in row]).long()
