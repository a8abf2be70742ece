"""A sentence as the corpora would write it, with the way back to the user's text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from entpas.japanese.characters import find_characters, normalize, normalize_character
from entpas.japanese.document import Morpheme, Phrase
from entpas.japanese.parsing.brackets import PARENTHESES, find_pairs


class Chunk(NamedTuple):
    """A base phrase that is not yet placed in its document. Offsets are in its sentence's `text`."""

    morphemes: tuple[Morpheme, ...]
    opens_bunsetsu: bool


@dataclass(frozen=True)
class Sentence:
    span: tuple[int, int]
    """In the user's text."""
    text: str
    """Normalised, with no asides, and with one space for any white space."""
    origins: Sequence[tuple[int, int]]
    """The span in the user's text of each character of `text`."""

    @classmethod
    def cut_from(cls, text: str, start: int, end: int) -> "Sentence":
        characters: list[str] = []
        origins: list[tuple[int, int]] = []
        for first, last in _without_asides(text, start, end):
            if origins and text[first - 1].isspace():
                characters.append(" ")
                origins.append((first - 1, first))
            characters.append(normalize_character(text[first:last]))
            origins.append((first, last))
        return cls((start, end), "".join(characters), origins)

    @classmethod
    def of_morphemes(cls, text: str, morphemes: Sequence[Morpheme]) -> tuple["Sentence", list[Morpheme]] | None:
        """For morphemes that another tool found in `text`: their sentence, and those of them that it keeps."""
        words = [morpheme for morpheme in morphemes if not morpheme.text.isspace()]
        if not words:
            return None
        sentence = cls.cut_from(text, words[0].start, words[-1].end)
        positions = {start: position for position, (start, _) in enumerate(sentence.origins)}
        kept = [word for word in words if word.start in positions]
        starts = [positions[word.start] for word in kept]
        return sentence, [
            replace(word, text=sentence.text[start:end].rstrip(), lemma=normalize(word.lemma), start=start)
            for word, start, end in zip(kept, starts, [*starts[1:], None], strict=True)
        ]

    def place(self, chunks: Sequence[Chunk], text: str, number: int) -> Iterable[Phrase]:
        """The phrases of the user's `text`. An aside joins the phrase before it, or else the first."""
        starts = [self.span[0], *(self.origins[chunk.morphemes[0].start][0] for chunk in chunks[1:])]
        for chunk, start, end in zip(chunks, starts, [*starts[1:], self.span[1]], strict=True):
            morphemes = tuple(self._place_morpheme(morpheme, text) for morpheme in chunk.morphemes)
            yield Phrase(morphemes, text[start:end].rstrip(), start, number, chunk.opens_bunsetsu)

    def _place_morpheme(self, morpheme: Morpheme, text: str) -> Morpheme:
        start, end = self.origins[morpheme.start][0], self.origins[morpheme.end - 1][1]
        values: dict[str, Any] = {**vars(morpheme), "text": text[start:end], "start": start}
        return Morpheme(**values)  # `replace` is much slower


def _without_asides(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The corpora had their parentheses cut out. A sentence with no word outside them is kept whole."""
    asides = {at for pair in find_pairs(text, start, end) if text[pair[0]] in PARENTHESES for at in range(*pair)}
    characters = list(find_characters(text, start, end))
    kept = [each for each in characters if each[0] not in asides]
    return kept if any(text[first].isalnum() for first, _ in kept) else characters
