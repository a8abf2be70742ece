"""Japanese documents, with their answers, as Instances."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Optional

from allennlp.data import DatasetReader, Field, Instance
from allennlp.data.fields import MetadataField, TensorField
from overrides import overrides

from entpas.japanese.analysis import CASES
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.corpora.persons import relative_to_voices
from entpas.japanese.corpora.reading import read_annotated
from entpas.japanese.document import Document
from entpas.japanese.inference.excerpts import Bounds, annotate, cut, without_labels
from entpas.japanese.inference.features.arrays import PADDING, describe_document, words_of
from entpas.japanese.inference.features.labels import label_antecedents, label_arguments, label_quotes
from entpas.japanese.parsing.pipeline import Preprocessor
from entpas.japanese.raw_text import RawText
from entpas.pretrained import REHEARSAL
from entpas.zoo.japanese.dataset_readers.morpheme_reader import MorphemeReader
from entpas.zoo.networks import open_network
from entpas.zoo.word_reader import tensor_fields

GOLD_FIELDS = ("annotation", "gold_antecedents", "gold_arguments", "gold_speech", "gold_voices", "gold_entities")
MAX_PHRASES = 1000
"""Of a document that is read whole, since memory grows with the square of this."""


class Example(NamedTuple):
    """A short document, or an excerpt of a long one."""

    document: Document
    annotation: Annotation
    targets: Annotation
    """The same answers, as the model is asked for them."""
    whole: Document | None
    """The whole document comes with its first excerpt."""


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
    speakers : for a model with a `speaker_scorer`. It adds the quotes, grammar and line breaks, and inside an utterance
        the labels take the author and the reader for its speaker and its addressee.
    subtitles_every : with `speakers`, reads every nth transcript again with no labels, to teach its persons alone.
    """

    def __init__(
        self,
        cases: Sequence[str] = CASES,
        paths: bool = True,
        bounds: Optional[dict[str, int]] = None,
        join_every: int = 0,
        rehearse: bool = False,
        speakers: bool = False,
        subtitles_every: int = 0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.cases = tuple(cases)
        self._paths, self._join_every, self._rehearse = paths, join_every, rehearse
        self._speakers, self._subtitles_every = speakers, subtitles_every
        self._bounds = None if bounds is None else Bounds(**bounds)

    @overrides
    def settings(self) -> dict[str, Any]:
        bounds = asdict(self._bounds or Bounds())
        return {"cases": list(self.cases), "paths": self._paths, "bounds": bounds, "speakers": self._speakers}

    @cached_property
    def _preprocessor(self) -> Preprocessor:
        return Preprocessor(open_network)

    def _parse(self, texts: Sequence[RawText]) -> list[Document]:
        return self._preprocessor(texts)

    def read_excerpts(self, location: Path | str) -> Iterator[Example]:
        corpus = read_annotated(location, self.cases, self._parse, self._join_every, self.shard_iterable)
        transcripts = 0
        for document, annotation in corpus:
            targets = self._targets(document, annotation)
            yield from self._cut(document, annotation, targets)
            if self._subtitles_every and any(phrase.is_label for phrase in document.phrases):
                transcripts += 1
                if transcripts % self._subtitles_every == 0:
                    subtitles = without_labels(document, keep_turns=transcripts // self._subtitles_every % 3 > 0)
                    persons = annotate(subtitles, targets)
                    yield from self._cut(subtitles.document, persons, persons)

    def _cut(self, document: Document, annotation: Annotation, targets: Annotation) -> Iterator[Example]:
        if self._bounds is None or len(document.phrases) <= self._bounds.whole:
            yield Example(document, annotation, targets, document)
            return
        for number, excerpt in enumerate(cut(document, self._bounds)):
            whole = None if number else document
            yield Example(excerpt.document, annotate(excerpt, annotation), annotate(excerpt, targets), whole)

    def _targets(self, document: Document, annotation: Annotation) -> Annotation:
        return relative_to_voices(document, annotation) if self._speakers else annotation

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        yield from self._read_corpus(file_path)
        for instance in self._read_corpus(REHEARSAL) if self._rehearse else ():
            instance.add_field("dataset", MetadataField("rehearsal"))  # The `mixture` sampler batches these apart.
            yield instance

    def _read_corpus(self, location: Path | str) -> Iterator[Instance]:
        for excerpt, annotation, targets, whole in self.read_excerpts(location):
            instance = self.text_to_instance(excerpt, annotation, targets)
            instance.add_field("whole", MetadataField(whole))
            yield instance

    @overrides(check_signature=False)
    def text_to_instance(
        self, document: Document, annotation: Annotation | None = None, targets: Annotation | None = None
    ) -> Instance:
        """An excerpt needs its `targets`, since they depend on the whole document."""
        fields: dict[str, Field] = {"document": MetadataField(document), "whole": MetadataField(document)}
        if len(document.phrases) > MAX_PHRASES:  # only the predictor can use it, and that needs no more
            document = replace(document, phrases=())
            annotation = targets = annotation and Annotation(self.cases, {}, {}, (), annotation.is_tagged)
        fields |= self.words_field(words_of(document, line_breaks=self._speakers))
        fields |= tensor_fields(describe_document(document, self.cases, self._paths, self._speakers), PADDING)
        if annotation is not None:
            targets = targets or self._targets(document, annotation)
            fields["annotation"] = MetadataField(annotation)
            fields["gold_antecedents"] = TensorField(label_antecedents(targets, len(document.phrases)))
            fields["gold_arguments"] = TensorField(label_arguments(targets, len(document.phrases), self.cases))
            if self._speakers:
                fields |= tensor_fields(label_quotes(document, targets), {})
        return Instance(fields)
