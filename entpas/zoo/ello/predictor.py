"""The Spanish models for `allennlp predict`."""

from collections.abc import Sequence
from dataclasses import replace

from allennlp.common import JsonDict
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor
from overrides import overrides

from entpas.ello.document import Document
from entpas.ello.lexicon import ELLO
from entpas.ello.resolver import Resolver
from entpas.io.json_lines import text_of
from entpas.zoo.json_predictor import JsonLinesPredictor
from entpas.zoo.networks import TorchNetwork


@Predictor.register("ello")
class ElloPredictor(JsonLinesPredictor):
    """Resolves each of `pronouns` in JSON lines with a `text`, or the tagged pronoun of a reader's Instance."""

    def __init__(
        self, model: Model, dataset_reader: DatasetReader, pronouns: Sequence[str] = ELLO, min_probability: float = 0.0
    ) -> None:
        super().__init__(model, dataset_reader)
        self.resolver = Resolver(TorchNetwork(model, dataset_reader), pronouns, min_probability)

    @overrides
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        records = map(self._as_record, inputs)
        documents = [Document(record.id, text_of(record, record.id), fields=record.fields) for record in records]
        return [self.resolver.to_record(result.to_json(), result.fields) for result in self.resolver.resolve(documents)]

    @overrides
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        """Each line is a document with one occurrence, whose keys also stand beside its `text`."""
        windows = [instance["window"].metadata for instance in instances]  # type: ignore[attr-defined]
        records = []
        for window, answer in zip(windows, self.resolver.answer(windows), strict=True):
            occurrence = answer.occurrence.at_least(self.resolver.min_probability)
            document = replace(window.document, occurrences=(occurrence,))
            records.append(self.resolver.to_record(document.to_json() | occurrence.to_json()))
        return records
