"""A page as a reader reads it: stretches of text, each with its paragraph and its speaker."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from entpas.japanese.layout.marks import Edit, Reading, drop_marks
from entpas.japanese.layout.speakers import Label, find_labels
from entpas.japanese.layout.wrapping import find_wrapped

_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*(?:\r\n|.|\Z)", re.DOTALL)
_RULE = re.compile(r"\s*(?:[-=_*＊─━＝~〜☆★◇◆]\s*){3,}")
_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)*")
_HEADING = re.compile(r"\s*(?:#{1,6}\s+|[■□◆◇▼▽][ 　]?)")
_BULLET = re.compile(
    r"\s*(?:[-*+]\s+(?:\[[ x]\]\s+)?|[・•●](?![・•●])\s*|\d{1,3}[.)]\s+|[0-9０-９]{1,2}[．）](?!\d)\s*)"
)
# These are read, but open a paragraph all the same.
_OPENS_PARAGRAPH = re.compile(
    r"　|\s*(?:[①-⑳※○]|[（(][0-9０-９一-十]{1,2}[）)]|\d{1,2}　|第.{1,4}[条章節][\s（(]|【.*】\s*$)"
)
_ADDRESSEE = re.compile(r"\s*(?P<label>[@＠](?P<name>[^\s@＠、。]{1,20}))(?=\s+\S)")


class Name(NamedTuple):
    """A speaker's label, or the @name of whom they address. Spans are in the page's `text`."""

    span: tuple[int, int]
    name: tuple[int, int]


@dataclass
class Stretch:
    """Text that no sentence runs out of: a heading, a list item, one turn of a speaker, or a run of prose."""

    start: int
    end: int
    names: tuple[Name, ...] = ()
    """They stand before `start`, and the first is the speaker's label."""


class _Line(NamedTuple):
    start: int
    text: str
    """Without white space at its end."""


class Page:
    """`text` is what is read: the user's text with no marks, and with its hard-wrapped lines joined."""

    def __init__(self, text: str, plain: bool = False) -> None:
        """With `plain`, all of the text is read as it stands."""
        self._unmarked = Reading(text) if plain else drop_marks(text)
        self.stretches: list[Stretch] = [Stretch(0, len(text))] if plain else []
        self._paragraph_starts: list[int] = []
        self._section_starts: list[int] = []
        self._edits: list[Edit] = []
        self._dropped = 0
        if not plain:
            self._lay_out(list(_find_blocks(self._unmarked.text, self._edits)))
        self._joined = Reading(self._unmarked.text, sorted(self._edits))
        self.text = self._joined.text
        self.is_unchanged = self._unmarked.is_unchanged and self._joined.is_unchanged

    def origin(self, start: int, end: int) -> tuple[int, int]:
        """The span in the user's text of a span in `text`."""
        return (start, end) if self.is_unchanged else self._unmarked.origin(*self._joined.origin(start, end))

    def paragraph_at(self, offset: int) -> int:
        """A paragraph is a line as its writer ended it."""
        return max(bisect_right(self._paragraph_starts, offset) - 1, 0)

    def section_at(self, offset: int) -> int:
        """Blank lines part sections."""
        return max(bisect_right(self._section_starts, offset) - 1, 0)

    def _lay_out(self, blocks: list[list[_Line]]) -> None:
        rules = self._edits[::-1]
        labels = iter(find_labels([line.text for block in blocks for line in block]))
        wrapped = find_wrapped([[line.text for line in block] for block in blocks])
        for block, goes_on in zip(blocks, wrapped, strict=True):
            while rules and rules[-1].start < block[0].start:
                rule = rules.pop()
                self._dropped += rule.end - rule.start
            self._section_starts.append(block[0].start - self._dropped)
            self._lay_out_block(block, [next(labels) for _ in block], goes_on)

    def _lay_out_block(self, block: Sequence[_Line], labels: Sequence[Label | None], goes_on: Sequence[bool]) -> None:
        stretch: Stretch | None = None
        join_from: int | None = None  # the end of the line before, if it was cut at the margin
        for line, label, is_wrapped in zip(block, labels, goes_on, strict=True):
            indent = _length_of(_QUOTE_MARKS, line.text, 0)
            heading, bullet = (_length_of(pattern, line.text, indent) for pattern in (_HEADING, _BULLET))
            stands_apart = bool(label or heading or bullet)
            if stretch and join_from and not stands_apart and not _OPENS_PARAGRAPH.match(line.text, indent):
                self._join(join_from, line.start + len(line.text) - len(line.text[indent:].lstrip()))
            else:
                self._paragraph_starts.append(line.start - self._dropped)
                self._drop(line.start, line.start + (label.start if label else indent + (heading or bullet)))
                if stretch is None or stands_apart:
                    stretch = self._open_turn(line, label) if label else Stretch(self._paragraph_starts[-1], 0)
                    self.stretches.append(stretch)
            line_end = line.start + len(line.text)
            stretch.end = line_end - self._dropped
            join_from = line_end if is_wrapped else None
            if heading or (label and line.text[label.end :].lstrip().startswith("「") and line.text.endswith("」")):
                stretch = None

    def _open_turn(self, line: _Line, label: Label) -> Stretch:
        def place(start: int, end: int) -> tuple[int, int]:
            return line.start - self._dropped + start, line.start - self._dropped + end

        names, end = [Name(place(label.start, label.end), place(*label.name))], label.end
        while addressee := _ADDRESSEE.match(line.text, end):
            names.append(Name(place(*addressee.span("label")), place(*addressee.span("name"))))
            end = addressee.end()
        return Stretch(*place(end, end), tuple(names))

    def _join(self, start: int, end: int) -> None:
        """Two Latin words keep a space between them."""
        neighbours = self._unmarked.text[start - 1] + self._unmarked.text[end : end + 1]
        self._drop(start, end, " " if neighbours.isascii() and neighbours.isalpha() else "")

    def _drop(self, start: int, end: int, read: str = "") -> None:
        if start < end:
            self._edits.append(Edit(start, end, read))
            self._dropped += end - start - len(read)


def _find_blocks(text: str, rules: list[Edit]) -> Iterator[list[_Line]]:
    """The runs of lines between blank ones. A rule, such as -----, counts as blank, and is added to `rules`."""
    lines = []
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        if _RULE.fullmatch(line):
            rules.append(Edit(match.start(), match.start() + len(line)))
            line = ""
        lines.append(_Line(match.start(), line))
    for has_text, block in groupby(lines, key=lambda line: bool(line.text)):
        if has_text:
            yield list(block)


def _length_of(pattern: re.Pattern[str], line: str, start: int) -> int:
    match = pattern.match(line, start)
    return len(match[0]) if match else 0
