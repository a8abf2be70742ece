"""Japanese documents, with their answers, as Instances."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Optional

from allennlp.data import DatasetReader, Field, Instance
from allennlp.data.fields import MetadataField, TensorField
from overrides import overrides

from entpas.japanese.analysis import CASES
from entpas.japanese.annotation import Annotation
from entpas.japanese.corpus import read_annotated
from entpas.japanese.document import Document
from entpas.japanese.excerpts import Bounds, annotate, cut
from entpas.japanese.features.arrays import PADDING, describe_document, words_of
from entpas.japanese.features.labels import label_antecedents, label_arguments
from entpas.japanese.parsing.pipeline import Preprocessor
from entpas.japanese.raw_text import RawText
from entpas.pretrained import REHEARSAL
from entpas.zoo.japanese.dataset_readers.morpheme_reader import MorphemeReader
from entpas.zoo.networks import open_network
from entpas.zoo.word_reader import tensor_fields

GOLD_FIELDS = ("annotation", "gold_antecedents", "gold_arguments")
MAX_PHRASES = 1000
"""Of a document that is read whole, since memory grows with the square of this."""


@DatasetReader.register("japanese")
@DatasetReader.register("knp")  # as archives of format 1 name it
class DocumentReader(MorphemeReader):
    """Reads KNP (a file, a folder, or `FOLDER::IDS`), or labelled text, which it parses with our own stages.

    Only the `GOLD_FIELDS` depend on the labels. `DocumentBatch` gives the shapes of the others.

    # Parameters

    token_indexers : how to index morphemes; by default, their lemmas.
    cases : the cases to label, which must be the model's.
    paths : whether to find the dependency paths, which only the `path` clue needs.
    bounds : the `Bounds` of the excerpts that a long document is cut into, in training as in prediction. With none,
        training reads each document whole, as the paper does.
    join_every : puts every nth labelled text after another, so that a model learns to pass over unrelated text.
    rehearse : also reads a sample of the shipped models' training documents, so that fine-tuning forgets less.
    """

    def __init__(
        self,
        cases: Sequence[str] = CASES,
        paths: bool = True,
        bounds: Optional[dict[str, int]] = None,
        join_every: int = 0,
        rehearse: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.cases = tuple(cases)
        self._paths, self._join_every, self._rehearse = paths, join_every, rehearse
        self._bounds = None if bounds is None else Bounds(**bounds)

    @overrides
    def settings(self) -> dict[str, Any]:
        return {"cases": list(self.cases), "paths": self._paths, "bounds": asdict(self._bounds or Bounds())}

    @cached_property
    def _preprocessor(self) -> Preprocessor:
        return Preprocessor(open_network)

    def _parse(self, texts: Sequence[RawText]) -> list[Document]:
        return self._preprocessor(texts)

    def read_excerpts(self, location: Path | str) -> Iterator[tuple[Document, Annotation, Document | None]]:
        """Each comes with its answers, and the first of a document also with the whole of that."""
        corpus = read_annotated(location, self.cases, self._parse, self._join_every, self.shard_iterable)
        for document, annotation in corpus:
            if self._bounds is None or len(document.phrases) <= self._bounds.whole:
                yield document, annotation, document
                continue
            for number, excerpt in enumerate(cut(document, self._bounds)):
                yield excerpt.document, annotate(excerpt, annotation), None if number else document

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        yield from self._read_corpus(file_path)
        for instance in self._read_corpus(REHEARSAL) if self._rehearse else ():
            instance.add_field("dataset", MetadataField("rehearsal"))  # The `mixture` sampler batches these apart.
            yield instance

    def _read_corpus(self, location: Path | str) -> Iterator[Instance]:
        for excerpt, annotation, whole in self.read_excerpts(location):
            instance = self.text_to_instance(excerpt, annotation)
            instance.add_field("whole", MetadataField(whole))
            yield instance

    @overrides(check_signature=False)
    def text_to_instance(self, document: Document, annotation: Annotation | None = None) -> Instance:
        fields: dict[str, Field] = {"document": MetadataField(document), "whole": MetadataField(document)}
        if len(document.phrases) > MAX_PHRASES:  # only the predictor can use it, and that needs no more
            document = replace(document, phrases=())
            annotation = annotation and replace(annotation, arguments={}, antecedents={}, unknown=frozenset())
        fields |= self.words_field(words_of(document))
        fields |= tensor_fields(describe_document(document, self.cases, self._paths), PADDING)
        if annotation is not None:
            fields["annotation"] = MetadataField(annotation)
            fields["gold_antecedents"] = TensorField(label_antecedents(annotation, len(document.phrases)))
            fields["gold_arguments"] = TensorField(label_arguments(annotation, len(document.phrases), self.cases))
        return Instance(fields)
