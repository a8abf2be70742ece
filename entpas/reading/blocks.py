"""What is read of a text: its blocks, who says them, what must not be changed, and the way back to its offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

Span = tuple[int, int]
Kind = Enum("Kind", "PARAGRAPH ITEM HEADING")


class Style(Enum):
    """What a format leaves for its reader to work out."""

    PLAIN = "any marks and page breaks may stand in the text"
    SET = "the format has taken out its marks, and a line ends where it seems to"
    FLOWING = "likewise, but a line break inside a block is only layout"
    CUES = "likewise, and a sentence may run on from block to block"


class Name(NamedTuple):
    """A speaker's label, or the name of whom they address."""

    span: Span
    name: Span
    """Without the label's marks."""


class Block(NamedTuple):
    start: int
    end: int
    kind: Kind = Kind.PARAGRAPH
    turn: int | None = None
    """The number of the turn that it is said in."""
    names: tuple[Name, ...] = ()
    """They stand before `start`, where a turn opens. The first is the speaker's."""
    section: int = 0
    """Blank lines part sections."""


class Edit(NamedTuple):
    """A span of a text, and what is read in its place."""

    start: int
    end: int
    read: str = ""
    opens: bool = False
    """Whether it opens a link, stress or ruby. A word that is written in there goes before it."""


class OffsetMap:
    """A text that is put together from pieces, each of which stands for a span of an earlier text."""

    def __init__(self) -> None:
        self._starts, self._origins = [0], list[Span]()

    def add(self, length: int, origin: Span) -> None:
        if length:
            self._starts.append(self._starts[-1] + length)
            self._origins.append(origin)

    def origin_of(self, offset: int) -> Span:
        """The earlier span of one character."""
        piece = bisect_right(self._starts, offset) - 1
        start, end = self._origins[piece]
        if end - start != self._starts[piece + 1] - self._starts[piece]:
            return start, end
        start += offset - self._starts[piece]
        return start, start + 1

    def forward(self, earlier: int) -> int:
        """How much of the text comes from before an earlier offset."""
        piece = bisect_left(self._origins, (earlier,)) - 1
        if piece < 0:
            return 0
        start, end = self._origins[piece]
        piece_end = self._starts[piece + 1]
        return piece_end if earlier >= end else min(self._starts[piece] + earlier - start, piece_end)


@dataclass(frozen=True)
class Prose:
    """What is read of a user's text. Spans index `text`, and `origin` leads back."""

    text: str
    blocks: Sequence[Block]
    style: Style = Style.PLAIN
    literals: Sequence[Span] = ()
    """URLs, code and their like, in order. Each is one word, and is never changed."""
    escape: Callable[[str], str] = str
    """Spells a word as the format needs it."""
    openings: Mapping[int, int] = field(default_factory=dict)
    """In the user's offsets: for a word that follows a mark which `opens`, where that mark starts."""
    maps: tuple[OffsetMap, ...] = ()
    """One for each step that changed the text, the latest first."""

    @classmethod
    def plain(cls, text: str) -> "Prose":
        return cls(text, [Block(0, len(text))])

    def origin(self, start: int, end: int) -> Span:
        """The span in the user's text."""
        for step in self.maps:
            start, end = step.origin_of(start)[0], step.origin_of(end - 1)[1]
        return start, end

    def offset_of(self, users_offset: int) -> int:
        for step in reversed(self.maps):
            users_offset = step.forward(users_offset)
        return users_offset

    def shown(self, start: int, end: int, before: int = 0, after: int = 0) -> str:
        """What is read of a span of the user's text, with so many more characters on each side."""
        return self.text[max(self.offset_of(start) - before, 0) : self.offset_of(end) + after]

    def edited(self, edits: Iterable[Edit]) -> "Prose":
        """The edits are in order. One that overlaps an earlier one, or reaches into a literal, is not made."""
        step, pieces, openings = OffsetMap(), [], dict(self.openings)
        done = 0
        for start, end, read, opens in edits:
            if start < done or self.is_in_literal(start) or self.is_in_literal(end):
                continue
            pieces += [self.text[done:start], read]
            step.add(start - done, (done, start))
            step.add(len(read), (start, end))
            if opens and end < len(self.text):
                mark = self.origin(start, end)[0]
                openings[self.origin(end, end + 1)[0]] = openings.get(mark, mark)
            done = end
        if not pieces:
            return self
        step.add(len(self.text) - done, (done, len(self.text)))

        def move(span: Span) -> Span:
            return step.forward(span[0]), step.forward(span[1])

        blocks = []
        for start, end, kind, turn, names, section in self.blocks:
            names = tuple(Name(move(name.span), move(name.name)) for name in names)
            blocks.append(Block(step.forward(start), step.forward(end), kind, turn, names, section))
        text = "".join(pieces) + self.text[done:]
        literals = [(start, end) for start, end in map(move, self.literals) if text[start:end].strip()]
        return replace(self, text=text, blocks=blocks, literals=literals, openings=openings, maps=(step, *self.maps))

    def is_in_literal(self, offset: int) -> bool:
        """Whether a place between two characters is inside one."""
        before = bisect_left(self.literals, (offset,))
        return before > 0 and offset < self.literals[before - 1][1]
