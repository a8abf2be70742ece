from typing import Any

from allennlp.data import Vocabulary
from overrides import overrides

from entpas.zoo.ello.metrics import TaggingScores
from entpas.zoo.named_model import NamedModel


class ElloModel(NamedModel):
    """Takes the fields of `PalinkaReader`. Returns `loss` given `gold`, and outside training two answers for each
    window: a `tagging` of its words, which is what is scored, and the `occurrence` that users get."""

    default_predictor = "ello"

    def __init__(self, vocab: Vocabulary, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        self._scores = TaggingScores()

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else self._scores.get_metric(reset)
