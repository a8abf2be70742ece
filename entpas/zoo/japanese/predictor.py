"""The Japanese models for `allennlp predict`."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from allennlp.common import JsonDict
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor
from overrides import overrides

from entpas.japanese.analyzer import Analyzer
from entpas.japanese.inputs import input_of_record
from entpas.japanese.parsing.pipeline import Preprocessor
from entpas.zoo.json_predictor import JsonLinesPredictor
from entpas.zoo.networks import TorchNetwork, open_network


@Predictor.register("japanese")
class JapanesePredictor(JsonLinesPredictor):
    """Analyses JSON lines with a `text` or a `knp`, or a reader's Instances. The options are `load_japanese`'s."""

    def __init__(
        self,
        model: Model,
        dataset_reader: DatasetReader,
        preprocessor: Mapping[str, Any] | None = None,
        min_probability: float = 0.0,
    ) -> None:
        super().__init__(model, dataset_reader)
        load_preprocessor = partial(Preprocessor, partial(open_network, cuda_device=self.cuda_device), preprocessor)
        self.analyzer = Analyzer(TorchNetwork(model, dataset_reader), load_preprocessor, min_probability)

    @overrides
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        """The first excerpt of a long document answers for all of it, and the others give no line."""
        wholes = [instance["whole"].metadata for instance in instances]  # type: ignore[attr-defined]
        results = self.analyzer.analyze(filter(None, wholes))
        return [self.analyzer.to_record(next(results).to_json()) if whole else {} for whole in wholes]

    @overrides
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        read = [input_of_record(record, record.id) for record in map(self._as_record, inputs)]
        results = zip(read, self.analyzer.analyze(line.document for line in read), strict=True)
        return [self.analyzer.to_record(result.to_json(), line.fields) for line, result in results]
