"""One morpheme's line, read and written."""

from functools import cache, lru_cache
from pathlib import Path

import rhoknp

from entpas.io.sources import read_cells

Fields = tuple[str, str, str, str, str, str, str, str]
"""Those of a `Morpheme`, but for its offset."""


@lru_cache(maxsize=2**15)
def read_morpheme(line: str) -> Fields | None:
    """What rhoknp reads, without the objects that take most of its time. None if it is no morpheme."""
    if "\\" not in line and "元半角" not in line and (match := rhoknp.Morpheme.PAT.match(line)):
        fields = match["attrs"].split(" ")
        if len(fields) == 10:  # none is a space
            reading, lemma, pos, _, subpos, _, conjugation_type, _, conjugation, _ = fields
            return match["surf"], lemma, pos, subpos, conjugation, conjugation_type, reading, match["sems"] or "NIL"
    try:
        m = rhoknp.Morpheme.from_jumanpp(line)
    except (ValueError, AssertionError):
        return None
    return m.text, m.lemma, m.pos, m.subpos, m.conjform, m.conjtype, m.reading, m.semantics.to_sstring() or "NIL"


def is_homograph(line: str) -> bool:
    """Another reading of the morpheme before it."""
    return line.startswith("@ ") and read_morpheme(line[2:]) is not None


def format_tags(pos: str, subpos: str, conjugation_type: str, conjugation: str) -> str:
    keys = [("pos", pos), ("pos", pos, subpos)]
    keys += [("conjugation", conjugation_type), ("conjugation", conjugation_type, conjugation)]
    return " ".join(f"{key[-1]} {_tag_numbers().get(key, 0)}" for key in keys)


@cache
def _tag_numbers() -> dict[tuple[str, ...], int]:
    """JUMAN's number for each part of speech and conjugation type, and for each of their subdivisions."""
    return {tuple(tags): int(number) for _, (number, *tags) in read_cells(Path(__file__).with_name("juman_tags.tsv"))}
