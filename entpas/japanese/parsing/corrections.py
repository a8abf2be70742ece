"""Labels that turn MeCab's morphemes into the corpora's morphemes and phrases.

Each of MeCab's words gets an `Opening`. Each that opens a morpheme also gets a correction: `KEEP`, or the morphemes to
put in its place. で as a particle, corrected to the copula, has the lemma edit で → だ and the copula's tags.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple

from entpas.japanese.document import Morpheme
from entpas.japanese.parsing.sentence import Chunk

KEEP = "keep"


class Opening(IntEnum):
    """The largest unit that starts at a word."""

    NOTHING = 0
    MORPHEME = 1
    PHRASE = 2
    BUNSETSU = 3


_PHRASE = Opening.PHRASE.value  # a plain number is quicker to compare


class _Piece(NamedTuple):
    """One morpheme of a correction. The first takes what text the others leave, and has no `length` or `opening`."""

    length: int
    opening: int
    ending: str
    lemma_ending: str
    pos: str
    subpos: str
    conjugation: str
    conjugation_type: str


def find_labels(words: Sequence[Morpheme], gold: Sequence[Chunk]) -> list[tuple[Opening, str | None]]:
    """For each word. The correction is None where there is none to learn."""
    morphemes = {morpheme.start: morpheme for chunk in gold for morpheme in chunk.morphemes}
    openings = dict.fromkeys(morphemes, Opening.MORPHEME)
    openings |= {
        chunk.morphemes[0].start: Opening.BUNSETSU if chunk.opens_bunsetsu else Opening.PHRASE for chunk in gold
    }
    shared = [index for index, word in enumerate(words) if word.start in morphemes]
    labels: list[tuple[Opening, str | None]] = []
    for first, stop in pairwise([*shared, len(words)]):
        found = words[first:stop]
        true = [morphemes[at] for at in range(found[0].start, found[-1].end) if at in morphemes]
        is_two_nouns = len(true) == 2 and true[0].subpos == "時相名詞" and true[1].pos == "名詞"  # 昨日/本 for 昨/日本
        if len(true) > 1 and len(found) > 1 and not is_two_nouns:  # The cuts cross, so each opening moves on a word.
            labels.append((openings[found[0].start], None))
            for before, word in pairwise(found):
                passed = (openings.get(at, Opening.MORPHEME) for at in range(before.start + 1, word.start + 1))
                labels.append((max(passed), None))
            continue
        is_right = len(true) == 1 and _tags(true[0]) == _tags(_join(found))
        pieces = [_piece(morpheme, openings[morpheme.start], is_first=morpheme is true[0]) for morpheme in true]
        labels.append((openings[found[0].start], KEEP if is_right else json.dumps(pieces, ensure_ascii=False)))
        labels += [(Opening.NOTHING, None)] * (len(found) - 1)
    return labels


def apply_labels(
    words: Sequence[Morpheme],
    openings: Sequence[int],
    corrections: Sequence[str] | None,
    contenders: Callable[[int], Iterable[str]],
) -> list[Chunk]:
    """`corrections` has the best for each word. Where that does not fit, the first of its `contenders` that does."""
    starts = [
        index
        for index, opening in enumerate(openings)
        if opening or index == 0 or words[index - 1].end < words[index].start
    ]
    groups: list[tuple[list[Morpheme], bool]] = []
    for first, stop in pairwise([*starts, len(words)]):
        word = words[first] if stop == first + 1 else _join(words[first:stop])
        pieces = [(word, openings[first])]
        if corrections is not None and corrections[first] != KEEP:
            fitting = (_correct(word, openings[first], correction) for correction in contenders(first))
            pieces = next(filter(None, fitting), pieces)
        for morpheme, opening in pieces:
            if opening >= _PHRASE or not groups:
                groups.append(([morpheme], opening > _PHRASE or not groups))
            else:
                groups[-1][0].append(morpheme)
    return [Chunk(tuple(morphemes), opens_bunsetsu) for morphemes, opens_bunsetsu in groups]


def _tags(morpheme: Morpheme) -> tuple[str, ...]:
    return morpheme.lemma, morpheme.pos, morpheme.subpos, morpheme.conjugation, morpheme.conjugation_type


def _join(words: Sequence[Morpheme]) -> Morpheme:
    """A joined word conjugates as its last part does."""
    if len(words) == 1:
        return words[0]
    stem, reading = "".join(word.text for word in words[:-1]), "".join(word.reading for word in words)
    last = words[-1]
    return last._replace(
        text=stem + last.text, lemma=stem + last.lemma, reading=reading, semantics="NIL", start=words[0].start
    )


def _piece(morpheme: Morpheme, opening: Opening, is_first: bool) -> _Piece:
    stem = len(commonprefix([morpheme.text, morpheme.lemma]))
    place = (0, 0) if is_first else (len(morpheme.text), int(opening))
    return _Piece(*place, morpheme.text[stem:], morpheme.lemma[stem:], *_tags(morpheme)[1:])


@cache
def _pieces(correction: str) -> list[_Piece]:
    return [_Piece(*fields) for fields in json.loads(correction)]


def _correct(word: Morpheme, opening: int, correction: str) -> list[tuple[Morpheme, int]]:
    """Empty if the correction does not fit."""
    if correction == KEEP:
        return [(word, opening)]
    pieces = _pieces(correction)
    corrected = list(_cut(word, pieces))
    openings = [opening, *(piece.opening for piece in pieces[1:])]
    return list(zip(corrected, openings, strict=True)) if len(corrected) == len(pieces) else []


def _cut(word: Morpheme, pieces: Sequence[_Piece]) -> Iterator[Morpheme]:
    """Stops at a piece that does not fit."""
    start = 0
    for piece in pieces:
        length = piece.length or len(word.text) - sum(other.length for other in pieces)
        text = word.text[start : start + length]
        lemma = text.removesuffix(piece.ending) + piece.lemma_ending
        if length <= 0 or not lemma or not text.endswith(piece.ending):
            return
        reading = word.reading if len(pieces) == 1 else text
        tags = piece.pos, piece.subpos, piece.conjugation, piece.conjugation_type
        yield Morpheme(text, lemma, *tags, reading=reading, start=word.start + start)
        start += length
