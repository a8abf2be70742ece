from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, overload

from allennlp.common import JsonDict, Params
from allennlp.common.util import lazy_groups_of
from allennlp.data import DatasetReader, Instance
from allennlp.predictors import Predictor
from overrides import overrides

from entpas.batching import run_by_size
from entpas.japanese.analysis import Analysis
from entpas.japanese.dataset_readers.knp_reader import GOLD_FIELDS, KnpReader
from entpas.japanese.document import Document
from entpas.japanese.inputs import check_length, input_of_record
from entpas.japanese.preprocessing.pipeline import Preprocessor
from entpas.japanese.raw_text import RawText
from entpas.json_predictor import JsonLinesPredictor
from entpas.named_model import NamedModel

_PAIRS_IN_A_BATCH = 16 * 40**2


@Predictor.register("japanese")
class JapanesePredictor(JsonLinesPredictor):
    """Analyses raw text, parsed Documents, `KnpReader`'s Instances, or JSON lines with a `text` or a `knp`.

    `preprocessor` has the parameters of a `Preprocessor`, which is loaded when raw text first needs it.
    """

    _dataset_reader: KnpReader

    def __init__(
        self, model: NamedModel, dataset_reader: DatasetReader, preprocessor: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(model, dataset_reader)
        self._preprocessor_params = {"cuda_device": self.cuda_device, **(preprocessor or {})}

    @property
    def cases(self) -> tuple[str, ...]:
        return self._dataset_reader.cases

    @cached_property
    def preprocessor(self) -> Preprocessor:
        return Preprocessor.from_params(Params(self._preprocessor_params).duplicate())

    @overload
    def __call__(self, text: str) -> Analysis: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, text: Iterable[str]) -> Iterator[Analysis]: ...
    def __call__(self, text: str | Iterable[str]) -> Analysis | Iterator[Analysis]:
        if isinstance(text, str):
            return next(self.analyze([RawText("text", text)]))
        return self.analyze(RawText(f"text-{number}", each) for number, each in enumerate(text, start=1))

    def analyze(self, documents: Iterable[Document | RawText], batch_size: int = 64) -> Iterator[Analysis]:
        """`batch_size` documents are read ahead, and those of like length run together."""
        for batch in lazy_groups_of((check_length(each, each.id) for each in documents), batch_size):
            yield from self._analyze([self._dataset_reader.text_to_instance(each) for each in self._parse(batch)])

    def _parse(self, documents: Sequence[Document | RawText]) -> list[Document]:
        texts = [each for each in documents if isinstance(each, RawText)]
        parsed = iter(self.preprocessor(texts) if texts else ())
        return [next(parsed) if isinstance(each, RawText) else each for each in documents]

    def _analyze(self, instances: list[Instance]) -> list[Analysis]:
        inputs = [Instance({name: each[name] for name in each if name not in GOLD_FIELDS}) for each in instances]
        outputs = run_by_size(self._model, self._dataset_reader, inputs, _count_pairs, _PAIRS_IN_A_BATCH)
        return [output["analysis"] for output in outputs]

    @overrides
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return [self.to_record(analysis.to_json()) for analysis in self._analyze(instances)]

    @overrides
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        read = [input_of_record(record, record.id) for record in map(self._as_record, inputs)]
        analyses = self.analyze(each.document for each in read)
        return [self.to_record(analysis.to_json(), each.fields) for each, analysis in zip(read, analyses, strict=True)]


def _count_pairs(instance: Instance) -> int:
    return len(instance["document"].metadata.phrases) ** 2  # type: ignore[attr-defined]
