"""Characters as the corpora write them: full-width and composed."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}

_SPACE = r"\s\x1c-\x1f"  # what str.isspace counts
_RUN = regex.compile(rf"[^{_SPACE}]+")
_CHARACTER = regex.compile(r"\p{Cf}*\X\p{Cf}*")  # what a reader sees as one, with invisible ones around it
_VARIANTS = regex.compile(r"[\uff61-\uffef\u2f00-\u2fd5]+")  # half-width kana, and radicals that stand for kanji
_UNREADABLE = "〓"
_SIMPLE = re.compile("[!-~！-～、-〜ぁ-ゖゝゞァ-ヾ一-鿿…‥―“”‘’※○●×→♪☆★]*")


def is_simple(text: str) -> bool:
    """Whether each code point is a character that needs only widening, and none is white space. Most text is so."""
    return _SIMPLE.fullmatch(text) is not None


def find_characters(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The span of each character that is not white space. ｶﾞ and 👍🏽 are one each."""
    for run in _RUN.finditer(text, start, end):
        for character in _CHARACTER.finditer(run[0]):
            yield run.start() + character.start(), run.start() + character.end()


@lru_cache(maxsize=2**14)
def normalize_character(character: str) -> str:
    """Always one code point, so that offsets map back."""
    composed = unicodedata.normalize("NFC", _VARIANTS.sub(lambda m: unicodedata.normalize("NFKC", m[0]), character))
    visible = (code_point for code_point in composed if unicodedata.category(code_point) not in ("Cc", "Cf", "Cs"))
    return next(visible, _UNREADABLE).translate(FULL_WIDTH)


@lru_cache(maxsize=2**16)
def normalize(word: str) -> str:
    """ｶﾞｲﾄﾞ1 becomes ガイド１. White space is dropped, unless there is nothing else."""
    if is_simple(word):
        return word.translate(FULL_WIDTH)
    return "".join(normalize_character(word[start:end]) for start, end in find_characters(word, 0, len(word))) or word
