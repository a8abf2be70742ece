"""One morpheme's line, read and written."""

import re
from functools import cache, lru_cache
from pathlib import Path

import rhoknp

from entpas.io.sources import read_cells
from entpas.japanese.layout.characters import FULL_WIDTH

Fields = tuple[str, str, str, str, str, str, str, str]
"""Those of a `Morpheme`, but for its offset."""

WAS_HALF_WIDTH = "元半角"
"""Juman++'s note on a word that it wrote in full width, since the format gives its characters another meaning."""

# pyknp takes a line that opens with one of these for a phrase, a bunsetsu, a comment or the end of the sentence.
_RESERVED = re.compile(r"\A(?:[+*#]|EOS)")
_WIDENED = re.compile(r"\A(?:[＋＊＃]|ＥＯＳ)")
_HALF_WIDTH = {wide: narrow for narrow, wide in FULL_WIDTH.items()}


@lru_cache(maxsize=2**15)
def read_morpheme(line: str) -> Fields | None:
    """What rhoknp reads, without the objects that take most of its time. None if the line is no morpheme."""
    if "\\" not in line and WAS_HALF_WIDTH not in line and (match := rhoknp.Morpheme.PAT.match(line)):
        fields = match["attrs"].split(" ")
        if len(fields) == 10:  # none is a space
            reading, lemma, pos, _, subpos, _, conjugation_type, _, conjugation, _ = fields
            return match["surf"], lemma, pos, subpos, conjugation, conjugation_type, reading, match["sems"] or "NIL"
    try:
        word = rhoknp.Morpheme.from_jumanpp(line)
    except (ValueError, AssertionError):
        return None
    text = word.text
    if _WIDENED.match(text) and word.semantics.pop(WAS_HALF_WIDTH, False):
        text = _WIDENED.sub(lambda mark: mark[0].translate(_HALF_WIDTH), text)
    notes = word.semantics.to_sstring() or "NIL"
    return text, word.lemma, word.pos, word.subpos, word.conjform, word.conjtype, word.reading, notes


def widen_reserved(word: str) -> str:
    """Makes a word fit to open a line: ＋ for +. With the note `WAS_HALF_WIDTH`, `read_morpheme` undoes this."""
    return _RESERVED.sub(lambda mark: mark[0].translate(FULL_WIDTH), word)


def is_homograph(line: str) -> bool:
    """Whether the line is another reading of the morpheme before it."""
    return line.startswith("@ ") and read_morpheme(line[2:]) is not None


@lru_cache(maxsize=2**12)
def format_tags(pos: str, subpos: str, conjugation_type: str, conjugation: str) -> str:
    """Each tag with its number: `名詞 6 人名 5 * 0 * 0`."""
    keys = [("pos", pos), ("pos", pos, subpos)]
    keys += [("conjugation", conjugation_type), ("conjugation", conjugation_type, conjugation)]
    return " ".join(f"{key[-1]} {_tag_numbers().get(key, 0)}" for key in keys)


@cache
def _tag_numbers() -> dict[tuple[str, ...], int]:
    """JUMAN's number for each part of speech and conjugation type, and for each of their subdivisions."""
    return {tuple(tags): int(number) for _, (number, *tags) in read_cells(Path(__file__).with_name("juman_tags.tsv"))}
