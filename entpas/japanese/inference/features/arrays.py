"""All the arrays that a model reads of a document, and of a sentence's phrases. None depends on a gold tag."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from entpas.japanese.analysis import takes_arguments
from entpas.japanese.document import DEPENDENCY_TYPES, Document
from entpas.japanese.inference.features.dependency_paths import find_paths
from entpas.japanese.inference.features.grammar import describe_grammar
from entpas.japanese.inference.features.keys import key_of
from entpas.japanese.inference.features.markers import find_markers
from entpas.japanese.inference.features.modifiers import describe_modifiers
from entpas.japanese.inference.features.quotes import describe_quotes
from entpas.japanese.inference.features.string_match import match_strings
from entpas.japanese.inference.features.voices import describe_voices
from entpas.japanese.inference.features.words import Word, describe_words
from entpas.runtime.batching import pad

PADDING = {"sentences": -1, "heads": -1, "places": -1, "pointers": -1, "spans": -1}
PADDING |= {"quote_spans": -1, "quote_verbs": -1}
"""The other arrays are padded with zeros."""


def words_of(document: Document, line_breaks: bool = False) -> list[Word]:
    """With `line_breaks`, the text of a word that opens a paragraph starts with one, for a transformer to see."""
    words = describe_words([morpheme for phrase in document.phrases for morpheme in phrase.morphemes])
    position = 0
    for before, phrase in pairwise(document.phrases) if line_breaks else ():
        position += len(before.morphemes)
        if phrase.setting.paragraph != before.setting.paragraph:
            words[position] = words[position]._replace(text="\n" + words[position].text)
    return words


def describe_document(
    document: Document, cases: Sequence[str], paths: bool, speakers: bool = False
) -> dict[str, np.ndarray]:
    """`DocumentBatch` gives their shapes.

    `paths` adds the dependency paths, which only the paper's models read, and `speakers` what a model needs for those.
    """
    phrases = document.phrases
    word_spans = list(pairwise(accumulate([len(phrase.morphemes) for phrase in phrases], initial=0)))
    arrays = {
        "word_spans": _integers(word_spans).reshape(-1, 2),
        "sentences": _integers([phrase.sentence for phrase in phrases]),
        "heads": _integers([-1 if phrase.head is None else phrase.head for phrase in phrases]),
        "dependencies": _integers([DEPENDENCY_TYPES.index(phrase.dependency) for phrase in phrases]),
        "is_mention": np.array([phrase.is_mention for phrase in phrases], dtype=bool),
        "takes_arguments": np.array([takes_arguments(phrase, cases) for phrase in phrases], dtype=bool),
        "markers": find_markers(document),
        "string_matches": match_strings(document),
        "document_keys": _integers(key_of(document.id)),
        "word_keys": _integers([key_of(phrase.content_word) for phrase in phrases]),
        "predicate_keys": _integers([key_of(phrase.predicate_word) for phrase in phrases]),
        **describe_voices(document),
    }
    if paths:
        arrays["paths"], arrays["path_rows"] = find_paths(document, word_spans)
    if speakers:
        arrays |= describe_quotes(document)
        arrays["grammar"], arrays["modifiers"] = describe_grammar(document), describe_modifiers(document)
    return arrays


def stack(examples: Sequence[Mapping[str, np.ndarray]]) -> dict[str, np.ndarray]:
    """The arrays of several examples as a batch."""
    return {name: pad([example[name] for example in examples], PADDING.get(name, 0)) for name in examples[0]}


def _integers(values: object) -> np.ndarray:
    return np.array(values, dtype=np.int64)
