"""Where sentences and clauses may begin and end. Antecedents mostly do so there too."""

import numpy as np

from entpas.ello.windows import Window

_PAUSES = {",", ";", ":", "(", ")", "—", "–", "«", "»", '"', "“", "”"}
_STOPS = {".", "!", "?", "…", "..."}
_COORDINATORS = {"y", "e", "o", "u", "ni", "pero", "sino"}
_SUBORDINATORS = {"que", "porque", "pues", "aunque", "si", "cuando", "como", "donde", "mientras"}
_PREPOSITIONS = {"a", "al", "con", "de", "del", "en", "para", "por", "sin", "sobre"}
_WORD_CLASSES = (_PAUSES, _STOPS, _COORDINATORS, _SUBORDINATORS, _PREPOSITIONS)

NUM_BOUNDARY_CUES = 3 * (len(_WORD_CLASSES) + 1)


def find_boundaries(window: Window) -> np.ndarray:
    """For the word before, the word and the next: its class, and whether it opens a sentence. Shape: (words, cues)"""
    sentences = np.array([word.sentence for word in window.words])
    classes = [[word.text.lower() in each for each in _WORD_CLASSES] for word in window.words]
    cues = np.pad(np.column_stack([classes, np.diff(sentences, prepend=-1) > 0]), ((1, 1), (0, 0)))
    return np.hstack([cues[:-2], cues[1:-1], cues[2:]])
