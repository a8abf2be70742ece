"""Distillation: Instances that also hold a teacher's scores."""

from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, Optional

import numpy as np
from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import TensorField
from overrides import overrides

from entpas.io.drafts import draft_of
from entpas.japanese.analyzer import Analyzer
from entpas.japanese.document import Document
from entpas.japanese.inference.decoding import DocumentScores
from entpas.japanese.parsing.pipeline import Preprocessor
from entpas.pretrained import find_model
from entpas.runtime.batching import groups_of
from entpas.zoo.japanese.dataset_readers.document_reader import DocumentReader, Example
from entpas.zoo.networks import open_network

_GROUP = 32
_FIELDS = ("teacher_antecedents", "teacher_arguments", "teacher_speech", "teacher_voices", "teacher_turns")


@DatasetReader.register("japanese_with_teacher")
@DatasetReader.register("knp_with_teacher")  # as archives of format 1 name it
class TeacherReader(DocumentReader):
    """A document with no labels is then learnt from too, and so is what a labelled one leaves open.

    Prediction needs neither the teacher nor the cache.

    # Parameters

    teacher : a shipped model's name, or the path of an archive or an export. It must have the same cases, and know
        speakers only if this reader has `speakers`.
    cache : a folder that keeps the teacher's scores for the next run.
    nouns : whether the arguments of nouns are learnt too. They are most of the questions, and so most of the time.
    """

    def __init__(self, teacher: str, cache: Optional[str] = None, nouns: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._teacher_name, self._cache, self._nouns = teacher, cache, nouns

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        teacher = Teacher(self._teacher_name, self.cases, self._speakers, self._cache)
        for group in self.read_groups(file_path):
            for example, tables in zip(group, teacher([example.document for example in group]), strict=True):
                instance = self.text_to_instance(example.document, example.annotation, example.targets)
                for name, table in tables.items():
                    instance.add_field(name, TensorField(table))
                if not self._nouns:
                    verbs = [phrase.is_predicate for phrase in example.document.phrases]
                    instance.add_field("takes_arguments", TensorField(np.array(verbs)))
                yield instance

    def read_groups(self, location: Path | str) -> Iterator[list[Example]]:
        """The excerpts that the teacher scores at once."""
        return groups_of((example for example in self.read_excerpts(location) if example.document.phrases), _GROUP)


class Teacher:
    def __init__(self, name: str, cases: tuple[str, ...], speakers: bool, cache: str | None) -> None:
        self._analyzer = Analyzer(open_network(name, "japanese"), partial(Preprocessor, open_network))
        if self._analyzer.cases != cases:
            raise ConfigurationError(f"the teacher's cases, {self._analyzer.cases}, are not the reader's, {cases}")
        if self._analyzer.knows_speakers != speakers:
            raise ConfigurationError(f"the teacher {name} needs a reader with `speakers: {str(not speakers).lower()}`")
        self._folder = Path(cache) / sha256(find_model(name).read_bytes()).hexdigest()[:16] if cache else None

    def __call__(self, documents: Sequence[Document]) -> list[dict[str, np.ndarray]]:
        """Each document's scores, by the names of their fields. A phrase that is not asked has a row of zeros."""
        parses = [(phrase.text, phrase.head, phrase.sentence) for document in documents for phrase in document.phrases]
        file = self._folder and self._folder / f"{sha256(ascii(parses).encode()).hexdigest()[:32]}.npz"
        if file and file.exists():
            with np.load(file) as saved:
                tables = list(saved.values())
        else:
            scored = zip(documents, self._analyzer.score(documents), strict=True)
            tables = [table.astype(np.float16) for document, scores in scored for table in _tables(document, scores)]
            if file:
                file.parent.mkdir(parents=True, exist_ok=True)
                with draft_of(file) as draft, open(draft, "wb") as stream:
                    np.savez(stream, *tables)
        return [dict(zip(_FIELDS, own, strict=False)) for own in groups_of(tables, len(tables) // len(documents))]


def _tables(document: Document, scores: DocumentScores) -> Iterator[np.ndarray]:
    for asked, table in ((scores.mentions, scores.antecedents), (scores.predicates, scores.arguments)):
        by_phrase = np.zeros((len(document.phrases), *table.shape[1:]), dtype=table.dtype)
        by_phrase[asked] = table
        yield by_phrase
    for by_quote in (scores.speech, scores.voices, scores.turns):
        if by_quote is not None:  # As in the features, a document with no quote has one row of padding.
            yield by_quote if len(by_quote) else np.zeros((1, *by_quote.shape[1:]))
