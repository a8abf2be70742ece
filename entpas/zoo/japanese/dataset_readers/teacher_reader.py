"""Distillation: Instances that also hold a teacher's scores."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import lazy_groups_of
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import TensorField
from overrides import overrides
from torch import Tensor

from entpas.io.corpora import ending_of
from entpas.io.sources import Source
from entpas.japanese.annotation import Annotation
from entpas.japanese.document import Document
from entpas.japanese.inputs import split_source
from entpas.japanese.knp import parse_annotated, read_corpus
from entpas.loading import load_japanese
from entpas.pretrained import find_archive
from entpas.zoo.japanese.dataset_readers.knp_reader import KnpReader
from entpas.zoo.japanese.predictor import JapanesePredictor

_GROUP = 256


@DatasetReader.register("knp_with_teacher")
class TeacherReader(KnpReader):
    """A document with no `<rel>` tag is then learnt from too, and so is a `.jsonl` file of raw text.

    Prediction needs neither the teacher nor the cache.

    # Parameters

    teacher : a shipped model's name, or an archive's path. It must have the same cases.
    cache : a folder that keeps the teacher's scores for the next run.
    """

    def __init__(self, teacher: str, cache: Optional[str] = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._teacher_name, self._cache = teacher, cache

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        teacher = _Teacher(self._teacher_name, self.cases, self._cache)
        for pairs in self._read_groups(file_path, teacher.predictor):
            pairs = [(document, annotation) for document, annotation in pairs if document.phrases]
            for pair, (antecedents, arguments) in zip(pairs, teacher([each for each, _ in pairs]), strict=True):
                instance = self.text_to_instance(*pair)
                instance.add_field("teacher_antecedents", TensorField(antecedents))
                instance.add_field("teacher_arguments", TensorField(arguments))
                yield instance

    def _read_groups(self, path: Path | str, teacher: JapanesePredictor) -> Iterator[list[tuple[Document, Annotation]]]:
        if ending_of(path) == ".jsonl":
            blank = Annotation(self.cases, {}, {}, (), is_tagged=False)
            for units in lazy_groups_of(self.shard_iterable(split_source(Source(str(path)), "jsonl")), _GROUP):
                yield [(each, blank) for each in teacher.parse([unit.load().document for unit in units])]
        else:
            for group in lazy_groups_of(self.shard_iterable(read_corpus(path)), _GROUP):
                yield [parse_annotated(knp, self.cases) for knp in group]


class _Teacher:
    def __init__(self, name: str, cases: tuple[str, ...], cache: str | None) -> None:
        self.predictor = load_japanese(name)
        if self.predictor.cases != cases:
            raise ConfigurationError(f"the teacher's cases, {self.predictor.cases}, are not the reader's, {cases}")
        self._folder = cache and Path(cache) / sha256(find_archive(name).read_bytes()).hexdigest()[:16]

    def __call__(self, documents: Sequence[Document]) -> list[tuple[Tensor, Tensor]]:
        file = self._folder and self._folder / f"{sha256(ascii(documents).encode()).hexdigest()[:32]}.th"
        if file and file.exists():
            return torch.load(file)
        scores = [(first.half(), second.half()) for first, second in self.predictor.score(documents)]
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            torch.save(scores, partial := file.with_suffix(".partial"))
            partial.replace(file)
        return scores
