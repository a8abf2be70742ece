"""What marks a phrase's role: its particles and punctuation, and its part of speech and voice."""

import numpy as np

from entpas.japanese.document import Document, Phrase

PARTICLES = ("が", "を", "に", "は", "も", "の", "と", "で", "から", "へ", "や", "など")


_OTHER_MARKERS = ("topic", "bare noun", "comma", "name", "formal noun", "mention", "predicate", "voice")
MARKERS = (*PARTICLES, *_OTHER_MARKERS)
_FORMAL_NOUNS = {"形式名詞", "副詞的名詞", "時相名詞"}


def find_markers(document: Document) -> np.ndarray:
    """Shape: (phrases, markers)"""
    return np.array(list(map(_markers, document.phrases)), dtype=bool).reshape(-1, len(MARKERS))


def _markers(phrase: Phrase) -> list[bool]:
    particles = phrase.particles
    return [
        *map(particles.__contains__, PARTICLES),
        particles == ("は",),
        phrase.is_mention and not phrase.is_predicate and not particles,
        phrase.morphemes[-1].subpos == "読点",
        phrase.is_name,
        any(m.subpos in _FORMAL_NOUNS for m in phrase.morphemes),
        phrase.is_mention,
        phrase.is_predicate,
        phrase.predicate_word != phrase.content_word,
    ]
