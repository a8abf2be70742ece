"""A sentence as the corpora would write it, with the way back to the text that it was cut from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from entpas.japanese.document import Morpheme
from entpas.japanese.layout.characters import FULL_WIDTH, find_characters, is_simple, normalize, normalize_character
from entpas.japanese.parsing.brackets import PARENTHESES, find_pairs

# A stop inside a quote. No phrase goes on past one, unless a particle or a closing bracket follows it.
_INNER_STOP = re.compile(r"[。！？]+(?=[^。！？」』）”〟】\s、とっ])|[。！？]+ (?=[^とっ])")
_ASIDE = re.compile(f"[{PARENTHESES}]")


class Chunk(NamedTuple):
    """A base phrase that is not yet placed in its document. Offsets are in its sentence's `text`."""

    morphemes: tuple[Morpheme, ...]
    opens_bunsetsu: bool


@dataclass(frozen=True)
class Sentence:
    span: tuple[int, int]
    """In the text that it was cut from."""
    text: str
    """Normalised, with no asides, and with one space for any white space."""
    starts: Sequence[int]
    """The start there of each character of `text`."""
    ends: Sequence[int]

    @classmethod
    def cut_from(cls, text: str, start: int, end: int) -> "Sentence":
        if is_simple(written := text[start:end]) and not _ASIDE.search(written):
            return cls((start, end), written.translate(FULL_WIDTH), range(start, end), range(start + 1, end + 1))
        characters: list[str] = []
        starts, ends = [], []
        for first, last in _without_asides(text, start, end):
            if characters and text[first - 1].isspace():
                characters.append(" ")
                starts.append(first - 1)
                ends.append(first)
            characters.append(normalize_character(text[first:last]))
            starts.append(first)
            ends.append(last)
        return cls((start, end), "".join(characters), starts, ends)

    @classmethod
    def of_morphemes(cls, text: str, morphemes: Sequence[Morpheme]) -> tuple["Sentence", list[Morpheme]] | None:
        """For morphemes that another tool found in `text`: their sentence, and those of them that it keeps."""
        words = [morpheme for morpheme in morphemes if not morpheme.text.isspace()]
        if not words:
            return None
        sentence = cls.cut_from(text, words[0].start, words[-1].end)
        positions = {start: position for position, start in enumerate(sentence.starts)}
        kept = [word for word in words if word.start in positions]
        starts = [positions[word.start] for word in kept]
        return sentence, [
            word._replace(text=sentence.text[start:end].rstrip(), lemma=normalize(word.lemma), start=start)
            for word, start, end in zip(kept, starts, [*starts[1:], None], strict=True)
        ]

    def breaks(self) -> set[int]:
        """Where a phrase must open, since a sentence inside a quote has ended."""
        return {stop.end() for stop in _INNER_STOP.finditer(self.text)}


def _without_asides(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The corpora had their parentheses cut out. A sentence with no word outside them is kept whole."""
    asides = {at for pair in find_pairs(text, start, end) if text[pair[0]] in PARENTHESES for at in range(*pair)}
    characters = list(find_characters(text, start, end))
    kept = [(first, last) for first, last in characters if first not in asides]
    return kept if any(text[first].isalnum() for first, _ in kept) else characters
