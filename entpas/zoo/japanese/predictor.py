from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, overload

import torch
from allennlp.common import JsonDict, Params
from allennlp.common.util import lazy_groups_of
from allennlp.data import DatasetReader, Field, Instance
from allennlp.data.fields import FlagField
from allennlp.predictors import Predictor
from overrides import overrides
from torch import Tensor

from entpas.io.limits import check_size
from entpas.japanese.analysis import Analysis
from entpas.japanese.candidates import FIRST_PHRASE
from entpas.japanese.document import Document
from entpas.japanese.excerpts import Merger, cut
from entpas.japanese.inputs import input_of_record
from entpas.japanese.parsing.pipeline import Preprocessor
from entpas.japanese.raw_text import RawText
from entpas.japanese.result import Result
from entpas.zoo.batching import run_by_size
from entpas.zoo.japanese.dataset_readers.knp_reader import KnpReader
from entpas.zoo.json_predictor import JsonLinesPredictor
from entpas.zoo.named_model import NamedModel

_PAIRS_IN_A_BATCH = 8 * 40**2


@Predictor.register("japanese")
class JapanesePredictor(JsonLinesPredictor):
    """Analyses raw text, parsed Documents, `KnpReader`'s Instances, or JSON lines with a `text` or a `knp`.

    `preprocessor` has the parameters of a `Preprocessor`, which is loaded when raw text first needs it.
    Answers less likely than `min_probability` are left out.
    """

    _dataset_reader: KnpReader

    def __init__(
        self,
        model: NamedModel,
        dataset_reader: DatasetReader,
        preprocessor: Mapping[str, Any] | None = None,
        min_probability: float = 0.0,
    ) -> None:
        super().__init__(model, dataset_reader)
        self.min_probability, self.bounds = min_probability, dataset_reader.bounds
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

    def analyze(self, documents: Iterable[Document | RawText], batch_size: int = 256) -> Iterator[Analysis]:
        """`batch_size` documents, or excerpts of long ones, are read ahead, and those of like length run together."""
        parsed = (each for batch in lazy_groups_of(documents, batch_size) for each in self.parse(batch))
        parts = (
            (merger, excerpt) for each in parsed for merger in [Merger(each)] for excerpt in cut(each, self.bounds)
        )
        for batch in lazy_groups_of(parts, batch_size):
            outputs = self._run([excerpt.document for _, excerpt in batch])
            for (merger, excerpt), output in zip(batch, outputs, strict=True):
                if analysis := merger.add(excerpt, output["analysis"]):
                    yield Result.of(analysis.confident(self.min_probability))

    def score(self, documents: Sequence[Document]) -> Iterator[tuple[Tensor, Tensor]]:
        """Of each whole document: (phrases, candidates) for antecedents, and (phrases, cases, candidates)."""
        for document, output in zip(documents, self._run(documents, keep_scores=FlagField(True)), strict=True):
            size = len(document.phrases)
            antecedents, arguments = (
                torch.tensor(output[name][:size, ..., : FIRST_PHRASE + size])
                for name in ("antecedent_scores", "argument_scores")
            )
            yield antecedents, arguments

    def parse(self, documents: Sequence[Document | RawText]) -> list[Document]:
        """Those that are parsed already stay as they are."""
        texts = [each for each in documents if isinstance(each, RawText)]
        for each in texts:
            check_size(len(each.text), each.id)
        parsed = iter(self.preprocessor(texts) if texts else ())
        return [next(parsed) if isinstance(each, RawText) else each for each in documents]

    def _run(self, documents: Sequence[Document], **fields: Field) -> list[dict[str, Any]]:
        instances = [Instance({**self._dataset_reader.text_to_instance(each).fields, **fields}) for each in documents]
        return run_by_size(self._model, self._dataset_reader, instances, _count_pairs, _PAIRS_IN_A_BATCH)

    @overrides
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return [self.to_record(analysis.to_json()) for analysis in self.analyze(map(_document_of, instances))]

    @overrides
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        read = [input_of_record(record, record.id) for record in map(self._as_record, inputs)]
        analyses = self.analyze(each.document for each in read)
        return [self.to_record(analysis.to_json(), each.fields) for each, analysis in zip(read, analyses, strict=True)]


def _document_of(instance: Instance) -> Document:
    return instance["document"].metadata  # type: ignore[attr-defined]


def _count_pairs(instance: Instance) -> int:
    return len(_document_of(instance).phrases) ** 2
