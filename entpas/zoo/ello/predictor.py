from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, tee
from typing import overload

from allennlp.common import JsonDict
from allennlp.common.util import lazy_groups_of
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor
from overrides import overrides

from entpas.ello.document import Document, Occurrence
from entpas.ello.pronouns import ELLO, find_pronouns
from entpas.ello.result import Result
from entpas.errors import EntpasError
from entpas.io.limits import check_size
from entpas.zoo.batching import run_by_size
from entpas.zoo.ello.palinka_reader import PalinkaReader
from entpas.zoo.json_predictor import JsonLinesPredictor

_WORDS_IN_A_BATCH = 700


@Predictor.register("ello")
class ElloPredictor(JsonLinesPredictor):
    """Resolves each of `pronouns` in raw text, or in JSON lines of the form `{"id": ..., "text": ...}`."""

    _dataset_reader: PalinkaReader

    def __init__(self, model: Model, dataset_reader: DatasetReader, pronouns: Sequence[str] = ELLO) -> None:
        super().__init__(model, dataset_reader)
        self.pronouns = tuple(pronouns)

    @overload
    def __call__(self, text: str) -> Document: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, text: Iterable[str]) -> Iterator[Document]: ...
    def __call__(self, text: str | Iterable[str]) -> Document | Iterator[Document]:
        if isinstance(text, str):
            return next(self.resolve([Document("text", text)]))
        return self.resolve(Document(f"text-{number}", each) for number, each in enumerate(text, start=1))

    def resolve(self, documents: Iterable[Document], batch_size: int = 64) -> Iterator[Document]:
        """Each document with predictions in place of any occurrences that it had.

        `batch_size` occurrences are read ahead, and those with like lengths of context run together.
        """
        to_read, to_fill = tee(map(self._with_pronouns, documents))
        reader = self._dataset_reader
        instances = (reader.text_to_instance(window) for document in to_read for window in reader.windows_of(document))
        found = (each for batch in lazy_groups_of(instances, batch_size) for each in self._resolve(batch))
        for document in to_fill:
            yield Result.of(replace(document, occurrences=tuple(islice(found, len(document.occurrences)))))

    def _with_pronouns(self, document: Document) -> Document:
        check_size(len(document.text), document.id)
        return replace(document, occurrences=tuple(map(Occurrence, find_pronouns(document.text, self.pronouns))))

    def _resolve(self, instances: list[Instance]) -> list[Occurrence]:
        inputs = [Instance({name: each[name] for name in each if name != "gold"}) for each in instances]
        outputs = run_by_size(self._model, self._dataset_reader, inputs, _count_words, _WORDS_IN_A_BATCH)
        return [output["occurrence"] for output in outputs]

    @overrides
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        records = list(map(self._as_record, inputs))
        if not all(isinstance(each.fields.get("text"), str) for each in records):
            raise EntpasError('each JSON line needs a string as its "text"')
        documents = (Document(each.id, each.fields["text"], fields=each.fields) for each in records)
        return [self.to_record(document.to_json(), document.fields) for document in self.resolve(documents)]

    @overrides
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        """An Instance is one tagged pronoun, so each result is one occurrence."""
        return [occurrence.to_json() for occurrence in self._resolve(instances)]


def _count_words(instance: Instance) -> int:
    return len(instance["tokens"])
