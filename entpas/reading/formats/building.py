"""How a format's reader says what of its file is prose. All that it does not add stays unread."""

from collections.abc import Callable

from entpas.reading.blocks import Block, Kind, Name, OffsetMap, Prose, Span, Style


class ProseBuilder:
    def __init__(self, style: Style = Style.SET) -> None:
        self.style, self.length = style, 0
        self.literals: list[Span] = []
        self._pieces: list[str] = []
        self._map, self._done = OffsetMap(), 0
        self._blocks: list[Block] = []
        self._next: Block | None = Block(0, 0)  # It has no text yet.
        self._gap = ""
        self._openings: dict[int, int] = {}
        self._opening: int | None = None

    @property
    def last_character(self) -> str:
        """Of the present block, or a line break if that has none yet."""
        return "\n" if self._next else self._pieces[-1][-1]

    def start_block(self, kind: Kind = Kind.PARAGRAPH, is_turn: bool = False, opens_section: bool = False) -> None:
        self._next = Block(0, 0, kind, len(self._blocks) if is_turn else None)
        self._gap = "\n\n" if opens_section or self._gap == "\n\n" else "\n"
        self._opening = None

    def add(self, read: str, origin: Span | None = None) -> None:
        """`origin` is the span of the file that is read so. Text that is extracted from a file has none."""
        if not read:
            return
        start, end = self.add_outside(read, origin)
        if self._next:
            self._blocks.append(self._next._replace(start=start))
            self._next = None
        self._blocks[-1] = self._blocks[-1]._replace(end=end)

    def add_name(self, name: str, origin: Span | None = None, mark: str = "") -> None:
        """The speaker of a block that has no text yet, and then any addressees. `mark` follows it, as a colon does."""
        assert self._next is not None
        start, end = self.add_outside(name + mark, origin)
        self._next = self._next._replace(names=(*self._next.names, Name((start, end), (start, start + len(name)))))

    def add_outside(self, text: str, origin: Span | None = None) -> Span:
        """Adds text that is in no block, such as the From: before a name."""
        gap, self._gap = self._gap if self.length else "", ""
        self._map.add(len(gap), self._done, self._done)
        origin = origin or (self._done, self._done)
        self._map.add(len(text), *origin)
        self._pieces.append(gap + text)
        self.length, self._done = self.length + len(gap + text), origin[1]
        if self._opening is not None and not text.isspace():
            self._openings[origin[0]], self._opening = self._opening, None
        return self.length - len(text), self.length

    def open_mark(self, offset: int | None) -> None:
        """A link, stress or ruby opens there in the file. None says that it has closed."""
        if self._opening is None or offset is None:
            self._opening = offset

    def of_file(self, escape: Callable[[str], str] = str) -> Prose:
        """For a format that is text, whose offsets index the file."""
        text = "".join(self._pieces)
        return Prose(text, self._blocks, self.style, self.literals, escape, self._openings, self._map)

    def extracted(self) -> Prose:
        """For any other, whose offsets index what was added."""
        return Prose("".join(self._pieces), self._blocks, self.style, self.literals)
