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
from entpas.japanese.parsing.pipeline import Preprocessor
from entpas.pretrained import find_model
from entpas.runtime.batching import groups_of
from entpas.zoo.japanese.dataset_readers.document_reader import DocumentReader
from entpas.zoo.networks import open_network

_GROUP = 128


@DatasetReader.register("japanese_with_teacher")
@DatasetReader.register("knp_with_teacher")  # as archives of format 1 name it
class TeacherReader(DocumentReader):
    """A document with no labels is then learnt from too, and so is what a labelled one leaves open.

    Prediction needs neither the teacher nor the cache.

    # Parameters

    teacher : a shipped model's name, or the path of an archive or an export. It must have the same cases.
    cache : a folder that keeps the teacher's scores for the next run.
    """

    def __init__(self, teacher: str, cache: Optional[str] = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._teacher_name, self._cache = teacher, cache

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        teacher = Teacher(self._teacher_name, self.cases, self._cache)
        for group in self.read_groups(file_path):
            scores = teacher([document for document, _ in group])
            for (document, annotation), (antecedents, arguments) in zip(group, scores, strict=True):
                instance = self.text_to_instance(document, annotation)
                instance.add_field("teacher_antecedents", TensorField(antecedents))
                instance.add_field("teacher_arguments", TensorField(arguments))
                yield instance

    def read_groups(self, location: Path | str) -> Iterator[list[tuple[Document, Any]]]:
        """The excerpts that the teacher scores at once."""
        excerpts = self.read_excerpts(location)
        return groups_of(((document, annotation) for document, annotation, _ in excerpts if document.phrases), _GROUP)


class Teacher:
    def __init__(self, name: str, cases: tuple[str, ...], cache: str | None) -> None:
        self._analyzer = Analyzer(open_network(name, "japanese"), partial(Preprocessor, open_network))
        if self._analyzer.cases != cases:
            raise ConfigurationError(f"the teacher's cases, {self._analyzer.cases}, are not the reader's, {cases}")
        self._folder = Path(cache) / sha256(find_model(name).read_bytes()).hexdigest()[:16] if cache else None

    def __call__(self, documents: Sequence[Document]) -> list[tuple[np.ndarray, np.ndarray]]:
        parses = [(phrase.text, phrase.head, phrase.sentence) for document in documents for phrase in document.phrases]
        file = self._folder and self._folder / f"{sha256(ascii(parses).encode()).hexdigest()[:32]}.npz"
        if file and file.exists():
            with np.load(file) as saved:
                tables = list(saved.values())
        else:
            tables = [table.astype(np.float16) for pair in self._analyzer.score(documents) for table in pair]
            if file:
                file.parent.mkdir(parents=True, exist_ok=True)
                with draft_of(file) as draft, open(draft, "wb") as stream:
                    np.savez(stream, *tables)
        return list(zip(tables[::2], tables[1::2], strict=True))
