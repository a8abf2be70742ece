from itertools import groupby
from typing import Any

from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from allennlp.nn.util import get_text_field_mask
from overrides import overrides
from torch import Tensor, nn

from entpas.ello.document import AntecedentType, Occurrence, Relation
from entpas.ello.windows import ANTECEDENT, CLASSES, CONNECTIVE, LABELS, Tagging, Window
from entpas.zoo.ello.models.ello_model import ElloModel


@Model.register("sacre")
class Sacre(ElloModel):
    """Section 2.3.1: three linear heads give each word a class, a semantic relation and an antecedent type."""

    def __init__(self, vocab: Vocabulary, embedder: TextFieldEmbedder, dropout: float = 0.1, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        self.embedder = embedder
        self.dropout = nn.Dropout(dropout)
        self.heads = nn.ModuleList(nn.Linear(embedder.get_output_dim(), len(labels)) for labels in LABELS)

    @overrides(check_signature=False)
    def forward(
        self, tokens: TextFieldTensors, window: list[Window], gold: list[Window] | None = None, **_: Tensor
    ) -> dict[str, Any]:
        words = self.dropout(self.embedder(tokens))[get_text_field_mask(tokens)]  # (all words, word_dim)
        scores = [head(words) for head in self.heads]  # each (all words, labels)
        output: dict[str, Any] = {}
        if gold:
            columns = zip(*(each.tagging() for each in gold), strict=True)
            output["loss"] = sum(
                nn.functional.cross_entropy(score, _indices(column, labels, score))
                for score, column, labels in zip(scores, columns, LABELS, strict=True)
            )
        if self.training:
            return output
        lengths = [len(each.words) for each in window]
        probabilities = list(zip(*(score.detach().softmax(dim=1).split(lengths) for score in scores), strict=True))
        output["tagging"] = [_tag(each) for each in probabilities]
        output["occurrence"] = list(map(_read_off, window, output["tagging"], probabilities))
        if gold:
            self._scores(output["tagging"], gold)
        return output


def _indices(rows: tuple[tuple[str, ...], ...], labels: tuple[str, ...], like: Tensor) -> Tensor:
    return like.new_tensor([labels.index(label) for row in rows for label in row]).long()


def _tag(probabilities: tuple[Tensor, ...]) -> Tagging:
    best = (column.argmax(dim=1).tolist() for column in probabilities)
    return Tagging(*(tuple(labels[i] for i in column) for labels, column in zip(LABELS, best, strict=True)))


def _read_off(window: Window, tagging: Tagging, probabilities: tuple[Tensor, ...]) -> Occurrence:
    """A tagging can have holes, and an occurrence cannot. So each span is the longest run of its label."""
    classes, relations, types = probabilities
    antecedent, connective = (_longest_run(tagging.classes, label) for label in (ANTECEDENT, CONNECTIVE))
    confidence = {
        name: float(classes[run.start : run.stop, CLASSES.index(label)].mean())
        for name, label, run in (("antecedent", ANTECEDENT, antecedent), ("connective", CONNECTIVE, connective))
        if run
    }
    relation, antecedent_type = (each[window.pronoun, :-1].max(dim=0) for each in (relations, types))  # NA is last
    confidence["relation"] = float(relation.values)
    if antecedent:
        confidence["antecedent_type"] = float(antecedent_type.values)
    labels = list(Relation)[relation.indices], list(AntecedentType)[antecedent_type.indices] if antecedent else None
    return Window(window.words, window.pronoun, antecedent, connective, *labels).occurrence(confidence)


def _longest_run(classes: tuple[str, ...], label: str) -> range:
    runs = [list(run) for key, run in groupby(range(len(classes)), key=classes.__getitem__) if key == label]
    return max((range(run[0], run[-1] + 1) for run in reversed(runs)), key=len, default=range(0))
