"""What is read of a text: its blocks, who says them, what must not be changed, and the way back to its offsets."""

from array import array
from bisect import bisect_left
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
    """For each character of a text, the span of an earlier text that it stands for."""

    def __init__(self) -> None:
        self.starts, self.ends = array("i"), array("i")

    def add(self, length: int, start: int, end: int) -> None:
        """So many more characters stand for a span: one for one if it is as long, or else each for all of it."""
        is_alike = end - start == length
        self.starts.extend(range(start, end) if is_alike else [start] * length)
        self.ends.extend(range(start + 1, end + 1) if is_alike else [end] * length)

    def forward(self, earlier: int) -> int:
        """How much of the text comes from before an earlier offset."""
        return bisect_left(self.starts, earlier)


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
    offsets: OffsetMap | None = None
    """None while `text` is the user's own."""

    @classmethod
    def plain(cls, text: str) -> "Prose":
        return cls(text, [Block(0, len(text))])

    def origin(self, start: int, end: int) -> Span:
        """The span in the user's text."""
        return (self.offsets.starts[start], self.offsets.ends[end - 1]) if self.offsets else (start, end)

    def offset_of(self, users_offset: int) -> int:
        return self.offsets.forward(users_offset) if self.offsets else users_offset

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
            step.add(start - done, done, start)
            step.add(len(read), start, end)
            if opens and end < len(self.text):
                mark = self.origin(start, end)[0]
                openings[self.origin(end, end + 1)[0]] = openings.get(mark, mark)
            done = end
        if not pieces:
            return self
        step.add(len(self.text) - done, done, len(self.text))

        def move(span: Span) -> Span:
            return step.forward(span[0]), step.forward(span[1])

        blocks = []
        for start, end, kind, turn, names, section in self.blocks:
            blocks.append(
                Block(*move((start, end)), kind, turn, tuple(Name(*map(move, name)) for name in names), section)
            )
        text = "".join(pieces) + self.text[done:]
        literals = [(start, end) for start, end in map(move, self.literals) if text[start:end].strip()]
        if self.offsets:  # The step leads back to the text before the edits, and the map must lead to the user's.
            step.starts = array("i", (self.offsets.starts[start] for start in step.starts))
            step.ends = array("i", (self.offsets.ends[end - 1] for end in step.ends))
        return replace(self, text=text, blocks=blocks, literals=literals, openings=openings, offsets=step)

    def is_in_literal(self, offset: int) -> bool:
        """Whether a place between two characters is inside one."""
        before = bisect_left(self.literals, (offset,))
        return before > 0 and offset < self.literals[before - 1][1]
