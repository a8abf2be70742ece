"""What marks a phrase's role: its particles and punctuation, and its part of speech and voice."""

from functools import lru_cache

import numpy as np

from entpas.japanese.document import Document

PARTICLES = ("が", "を", "に", "は", "も", "の", "と", "で", "から", "へ", "や", "など")


_OTHER_MARKERS = ("topic", "bare noun", "comma", "name", "formal noun", "mention", "predicate", "voice")
MARKERS = (*PARTICLES, *_OTHER_MARKERS)


def find_markers(document: Document) -> np.ndarray:
    """Shape: (phrases, markers)"""
    rows = [
        _markers(
            phrase.particles,
            phrase.morphemes[-1].subpos == "読点",
            phrase.is_name,
            phrase.has_formal_noun,
            phrase.is_mention,
            phrase.is_predicate,
            phrase.predicate_word != phrase.content_word,
        )
        for phrase in document.phrases
    ]
    return np.frombuffer(bytearray().join(rows), dtype=bool).reshape(-1, len(MARKERS))


@lru_cache(maxsize=2**12)
def _markers(
    particles: tuple[str, ...], comma: bool, name: bool, formal: bool, mention: bool, predicate: bool, voice: bool
) -> bytes:
    is_topic, is_bare = particles == ("は",), mention and not predicate and not particles
    has_particle = [particle in particles for particle in PARTICLES]
    return bytes([*has_particle, is_topic, is_bare, comma, name, formal, mention, predicate, voice])
