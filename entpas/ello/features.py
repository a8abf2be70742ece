"""A Window as the words and arrays that a model reads. None of them depends on a label."""

from typing import NamedTuple

import numpy as np

from entpas.ello.windows import Window

# Sentences and clauses begin and end at these words, and so do most antecedents.
_PAUSES = {",", ";", ":", "(", ")", "—", "–", "«", "»", '"', "“", "”"}
_STOPS = {".", "!", "?", "…", "..."}
_COORDINATORS = {"y", "e", "o", "u", "ni", "pero", "sino"}
_SUBORDINATORS = {"que", "porque", "pues", "aunque", "si", "cuando", "como", "donde", "mientras"}
_PREPOSITIONS = {"a", "al", "con", "de", "del", "en", "para", "por", "sin", "sobre"}
_WORD_CLASSES = (_PAUSES, _STOPS, _COORDINATORS, _SUBORDINATORS, _PREPOSITIONS)

NUM_BOUNDARY_CUES = 3 * (len(_WORD_CLASSES) + 1)


class ModelWord(NamedTuple):
    text: str


def words_of(window: Window) -> list[ModelWord]:
    """Makes the text like the training data: not all in capitals, and with ello for esto, eso or aquello."""
    texts = [word.text for word in window.words]
    if "".join(texts).isupper():
        sentences = [None, *(word.sentence for word in window.words)]
        texts = [text.lower() if sentences[at] == sentences[at + 1] else text.title() for at, text in enumerate(texts)]
    texts[window.pronoun] = "Ello" if texts[window.pronoun].istitle() else "ello"
    return list(map(ModelWord, texts))


def describe_window(window: Window) -> dict[str, np.ndarray]:
    """`pronoun` is an index, `sentences_back` is (words,), and `boundaries` is (words, cues)."""
    sentences = np.array([word.sentence for word in window.words], dtype=np.int64)
    classes = [[word.text.lower() in members for members in _WORD_CLASSES] for word in window.words]
    cues = np.pad(np.column_stack([classes, np.diff(sentences, prepend=-1) > 0]), ((1, 1), (0, 0)))
    return {
        "pronoun": np.array(window.pronoun, dtype=np.int64),
        "sentences_back": sentences[window.pronoun] - sentences,
        # For the word before, the word and the next: its class, and whether it opens a sentence.
        "boundaries": np.hstack([cues[:-2], cues[1:-1], cues[2:]]),
    }
