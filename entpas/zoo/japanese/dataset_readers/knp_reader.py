import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, Optional

import numpy as np
from allennlp.data import DatasetReader, Field, Instance, TokenIndexer
from allennlp.data.fields import MetadataField, TensorField
from overrides import overrides
from rhoknp.props import DepType

from entpas.japanese.analysis import CASES, takes_arguments
from entpas.japanese.annotation import Annotation
from entpas.japanese.document import Document
from entpas.japanese.excerpts import Bounds, annotate, cut
from entpas.japanese.features.dependency_paths import find_paths
from entpas.japanese.features.keys import key_of
from entpas.japanese.features.labels import label_antecedents, label_arguments
from entpas.japanese.features.markers import find_markers
from entpas.japanese.features.string_match import match_strings
from entpas.japanese.features.voices import describe_voices
from entpas.japanese.knp import parse_annotated, read_corpus
from entpas.japanese.labelled import LabelledText, project, read_labelled
from entpas.japanese.raw_text import RawText
from entpas.zoo.japanese.dataset_readers.morpheme_reader import MorphemeReader, words_field

DEPENDENCY_TYPES = [dependency.value for dependency in DepType]
GOLD_FIELDS = ("annotation", "gold_antecedents", "gold_arguments")
MAX_PHRASES = 1000
"""Memory grows with the square of this. The predictor cuts a long document into excerpts."""


@DatasetReader.register("japanese")
@DatasetReader.register("knp")
class KnpReader(MorphemeReader):
    """Reads a KNP file, a folder of them, or `FOLDER::IDS`, and makes an Instance of each document.

    Only the `GOLD_FIELDS` depend on the gold tags. `DocumentBatch` gives the shapes of the others.

    # Parameters

    token_indexers : how to index morphemes; by default, their lemmas.
    cases : the cases to label, which must be the model's.
    paths : whether to find the dependency paths, which only the `path` clue needs.
    """

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        cases: Sequence[str] = CASES,
        paths: bool = True,
        bounds: Optional[dict[str, int]] = None,
        join_every: int = 0,
        **kwargs: Any,
    ) -> None:
        super().__init__(token_indexers, **kwargs)
        self.cases = tuple(cases)
        self._paths = paths
        self.bounds = Bounds(**bounds or {})
        self._cuts, self._join_every = bounds is not None, join_every

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        for document, annotation in self._documents(file_path):
            for excerpt in cut(document, self.bounds):
                whole = excerpt.document is document
                yield self.text_to_instance(excerpt.document, annotation if whole else annotate(excerpt, annotation))

    def _documents(self, file_path):
        if ".jsonl" not in str(file_path):
            return [parse_annotated(knp, self.cases) for knp in self.shard_iterable(read_corpus(file_path))]
        from entpas.japanese.parsing.pipeline import Preprocessor

        texts = list(read_labelled(file_path))
        if self._join_every:
            texts = _join(texts, self._join_every)
        documents = Preprocessor()([RawText(text.id, text.text) for text in texts])
        return [(document, project(text, document, self.cases)) for text, document in zip(texts, documents)]

    @overrides(check_signature=False)
    def text_to_instance(self, document: Document, annotation: Annotation | None = None) -> Instance:
        if len(document.phrases) > MAX_PHRASES:  # only the predictor can use it, and needs no more
            empty = self.text_to_instance(replace(document, phrases=()), annotation and _unlabelled(annotation))
            return Instance({**empty.fields, "document": MetadataField(document)})
        phrases = document.phrases
        word_spans = list(pairwise(accumulate((len(phrase.morphemes) for phrase in phrases), initial=0)))
        heads = [-1 if phrase.head is None else phrase.head for phrase in phrases]
        fields: dict[str, Field] = {
            "document": MetadataField(document),
            "words": words_field(morpheme for phrase in phrases for morpheme in phrase.morphemes),
            "word_spans": TensorField(np.array(word_spans, dtype=np.int64).reshape(-1, 2)),
            "sentences": _integers([phrase.sentence for phrase in phrases], padding=-1),
            "heads": _integers(heads, padding=-1),
            "dependencies": _integers([DEPENDENCY_TYPES.index(phrase.dependency) for phrase in phrases]),
            "is_mention": TensorField(np.array([phrase.is_mention for phrase in phrases], dtype=bool)),
            "takes_arguments": TensorField(
                np.array([takes_arguments(each, self.cases) for each in phrases], dtype=bool)
            ),
            "markers": TensorField(find_markers(document)),
            "string_matches": TensorField(match_strings(document)),
            "document_keys": TensorField(np.array(key_of(document.id), dtype=np.int64)),
            "word_keys": _integers([key_of(phrase.content_word) for phrase in phrases]),
            "predicate_keys": _integers([key_of(phrase.predicate_word) for phrase in phrases]),
        }
        fields |= {
            name: TensorField(array, padding_value=0 if name == "cues" else -1)
            for name, array in describe_voices(document).items()
        }
        if self._paths:
            fields["paths"], fields["path_rows"] = map(TensorField, find_paths(document, word_spans))
        if annotation is not None:
            fields["annotation"] = MetadataField(annotation)
            fields["gold_antecedents"] = TensorField(label_antecedents(annotation, len(phrases)))
            fields["gold_arguments"] = TensorField(label_arguments(annotation, len(phrases), self.cases))
        return Instance(fields)


def _unlabelled(annotation: Annotation) -> Annotation:
    return replace(annotation, arguments={}, antecedents={})


def _integers(values: list[int], padding: int = 0) -> TensorField:
    return TensorField(np.array(values, dtype=np.int64), padding_value=padding)


def _join(texts: list[LabelledText], every: int) -> list[LabelledText]:
    """Shuffles the texts, and puts every nth after the one before it."""
    joined: list[LabelledText] = []
    for number, text in enumerate(random.Random(0).sample(texts, len(texts)), start=1):
        joined.append(joined.pop().followed_by(text) if joined and number % every == 0 else text)
    return joined
