"""Morphemes as the words that a model reads."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from entpas.japanese.document import Morpheme
from entpas.japanese.layout.characters import normalize

_SCRIPTS = ("HIRAGANA", "KATAKANA", "CJK", "LATIN", "DIGIT")
_LONG_WORD = 5


class Word(NamedTuple):
    """The fields are named as a token indexer's `feature_name` asks for them."""

    text: str
    lemma_: str
    pos_: str
    subpos_: str
    conjugation_: str
    first_: str
    last_: str
    shape_: str
    """Its scripts, its length, and whether a space or an aside stands before it."""


def describe_words(morphemes: Iterable[Morpheme]) -> list[Word]:
    words = []
    end = None
    for text, lemma, pos, subpos, conjugation, _, _, _, start, unread in morphemes:
        words.append(_describe(text, lemma, pos, subpos, conjugation, end is not None and end < start))
        end = start + len(text) + unread
    return words


@lru_cache(maxsize=2**16)
def _describe(text: str, lemma: str, pos: str, subpos: str, conjugation: str, follows_gap: bool) -> Word:
    text = normalize(text)
    shape = f"{_script(text[0])}-{_script(text[-1])}-{min(len(text), _LONG_WORD)}-{follows_gap}"
    return Word(text, normalize(lemma), pos, subpos, conjugation, text[0], text[-1], shape)


@lru_cache(maxsize=2**14)
def _script(character: str) -> str:
    name = unicodedata.name(character, "")
    return next((script for script in _SCRIPTS if script in name), "OTHER")
