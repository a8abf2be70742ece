"""What marks a phrase's role: its particles and punctuation, and its part of speech and voice."""

from collections.abc import Callable

import numpy as np

from entpas.japanese.document import Document, Phrase

PARTICLES = ("が", "を", "に", "は", "も", "の", "と", "で", "から", "へ", "や", "など")


def _particles(phrase: Phrase) -> list[str]:
    return [morpheme.lemma for morpheme in phrase.morphemes if morpheme.pos == "助詞"]


_OTHER_MARKERS: dict[str, Callable[[Phrase], bool]] = {
    "topic": lambda phrase: _particles(phrase) == ["は"],
    "bare noun": lambda phrase: phrase.is_mention and not phrase.is_predicate and not _particles(phrase),
    "comma": lambda phrase: phrase.morphemes[-1].subpos == "読点",
    "name": lambda phrase: any(m.subpos in ("固有名詞", "人名", "地名", "組織名") for m in phrase.morphemes),
    "formal noun": lambda phrase: any(m.subpos in ("形式名詞", "副詞的名詞", "時相名詞") for m in phrase.morphemes),
    "mention": lambda phrase: phrase.is_mention,
    "predicate": lambda phrase: phrase.is_predicate,
    "voice": lambda phrase: phrase.predicate_word != phrase.content_word,
}
MARKERS = (*PARTICLES, *_OTHER_MARKERS)


def find_markers(document: Document) -> np.ndarray:
    """Shape: (phrases, markers)"""
    markers = np.zeros((len(document.phrases), len(MARKERS)), dtype=bool)
    for row, phrase in zip(markers, document.phrases, strict=True):
        particles = _particles(phrase)
        row[:] = [*(each in particles for each in PARTICLES), *(test(phrase) for test in _OTHER_MARKERS.values())]
    return markers
