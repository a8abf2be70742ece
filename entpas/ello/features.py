"""A Window as the words and arrays that a model reads. None of them depends on a label."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from entpas.ello.lexicon import ELLO, NEUTER_PRONOUNS
from entpas.ello.windows import Window

# Sentences and clauses begin and end at these words, and so do most antecedents.
PAUSES = {",", ";", ":", "(", ")", "—", "–", "«", "»", '"', "“", "”"}
_STOPS = {".", "!", "?", "…", "..."}
_COORDINATORS = {"y", "e", "o", "u", "ni", "pero", "sino"}
SUBORDINATORS = {"que", "porque", "pues", "aunque", "si", "cuando", "como", "donde", "mientras"}
_PREPOSITIONS = {"a", "al", "con", "de", "del", "en", "para", "por", "sin", "sobre"}
_WORD_CLASSES = (PAUSES, _STOPS, _COORDINATORS, SUBORDINATORS, _PREPOSITIONS)

NUM_BOUNDARY_CUES = 3 * (len(_WORD_CLASSES) + 1)
NUM_LAYOUT_CUES = 6


class ModelWord(NamedTuple):
    """A transformer reads its text. A model with no transformer looks up the other features."""

    text: str
    lower: str
    ending: str
    """Its last three letters, which mostly tell a finite verb."""
    short_ending: str
    shape: str


@lru_cache(maxsize=2**16)
def _model_word(text: str) -> ModelWord:
    lower = re.sub(r"\d", "0", text.lower())
    shape = "0" if text[0].isdigit() else "AA" if text.isupper() else "Aa" if text[0].isupper() else "a"
    return ModelWord(text, lower, lower[-3:], lower[-2:], shape)


def words_of(window: Window, whole_texts: bool = False, neuters: bool = False) -> list[ModelWord]:
    """Makes the text like the training data, which is not all in capitals.

    A model without `neuters` knows ello alone, so the pronoun becomes that. With `whole_texts`, where that is ello
    any other becomes eso, so that the encoder knows which one is asked about.
    """
    texts = [word.text for word in window.words]
    if "".join(texts).isupper():
        sentences = [None, *(word.sentence for word in window.words)]
        texts = [text.lower() if sentences[at] == sentences[at + 1] else text.title() for at, text in enumerate(texts)]
    if not neuters or texts[window.pronoun].lower() == "ello":
        for index, text in enumerate(texts):
            if index == window.pronoun:
                texts[index] = "Ello" if text.istitle() else "ello"
            elif whole_texts and text.lower() == "ello":
                texts[index] = "Eso" if text.istitle() else "eso"
    return list(map(_model_word, texts))


def describe_window(window: Window, neuters: bool = False) -> dict[str, np.ndarray]:
    """`pronoun` is an index, `sentences_back` is (words,), and `boundaries` and `layout` are (words, cues)."""
    sentences = np.array([word.sentence for word in window.words], dtype=np.int64)
    classes = [[word.text.lower() in members for members in _WORD_CLASSES] for word in window.words]
    cues = np.pad(np.column_stack([classes, np.diff(sentences, prepend=-1) > 0]), ((1, 1), (0, 0)))
    return {
        "pronoun": np.array(window.pronoun, dtype=np.int64),
        "sentences_back": sentences[window.pronoun] - sentences,
        # For the word before, the word and the next: its class, and whether it opens a sentence.
        "boundaries": np.hstack([cues[:-2], cues[1:-1], cues[2:]]),
        "layout": _describe_layout(window, neuters),
    }


def _describe_layout(window: Window, neuters: bool) -> np.ndarray:
    """Where each word stands among the paragraphs, the headings and the earlier pronouns that the model knows."""
    positions = np.arange(len(window.words))
    paragraphs = np.array([word.paragraph for word in window.words])
    paragraphs_back = paragraphs[window.pronoun] - paragraphs
    known = (*NEUTER_PRONOUNS, "cual") if neuters else ELLO
    is_earlier = np.array([word.text.lower() in known for word in window.words]) & (positions < window.pronoun)
    cues = [
        np.diff(paragraphs, prepend=paragraphs[0]) > 0,
        paragraphs_back > 0,
        paragraphs_back > 1,
        [word.in_heading for word in window.words],
        is_earlier,
        positions < positions[is_earlier].max(initial=0),
    ]
    return np.column_stack(cues)
