"""What the Spanish models share."""

from collections.abc import Sequence
from typing import Any

from allennlp.data import Vocabulary
from overrides import overrides

from entpas.ello.decoding import Answer
from entpas.ello.windows import Window
from entpas.zoo.ello.metrics import TaggingScores
from entpas.zoo.named_model import NamedModel


class ElloModel(NamedModel):
    """Takes the fields of `PalinkaReader`. Returns `loss` given `gold`, and outside training two answers for each
    window: a `tagging` of its words, which is what is scored, and the `occurrence` that users get."""

    default_predictor = "ello"

    def __init__(self, vocab: Vocabulary, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        self._scores = TaggingScores()

    def _report(self, answers: Sequence[Answer], gold: Sequence[Window] | None) -> dict[str, Any]:
        taggings = [answer.tagging for answer in answers]
        if gold:
            self._scores(taggings, gold)
        return {"tagging": taggings, "occurrence": [answer.occurrence for answer in answers]}

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else self._scores.get_metric(reset)
