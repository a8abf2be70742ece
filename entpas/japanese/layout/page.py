"""A Japanese page as a reader reads it: stretches of text, each with its paragraph and its speaker."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from entpas.japanese.layout.marks import find_marks
from entpas.japanese.layout.running_on import runs_on
from entpas.japanese.layout.speakers import find_names
from entpas.reading.blocks import Block, Edit, Kind, Name, Prose, Style
from entpas.reading.lines import Line
from entpas.reading.paragraphs import Break, Language, read_paragraphs
from entpas.reading.wrapping import ENDS_SENTENCE, NARROW, width

# These are read, but open a paragraph all the same.
_OPENS_PARAGRAPH = re.compile(
    r"　|\s*(?:[①-⑳※○]|[（(][0-9０-９一-十]{1,2}[）)]|\d{1,2}　|第.{1,4}[条章節][\s（(]|【.*】\s*$)"
)
# No sentence ends with the first, and none starts with the second.
_GOES_ON = re.compile(r"[^\sぁ-ん][をがのはや]$|[「『（っ]$")
_CANNOT_START = re.compile(
    r"[ぁぃぅぇぉっゃゅょんをァィゥェォッャュョンー、。，」』）]|[たるすてだ][。、]|[がはにのもで][^\sぁ-ん]"
)
# A particle shows that the stop of モーニング娘。の or 君の名は。を ends only a name.
_STOP_IN_A_NAME = re.compile(
    r"(?<=[ァ-ヶー一-鿿])。(?=(?:[のがはに]|も(?![少一])|[とでにへ][のは]|と|から)[^\Wぁ-んーッｗw笑]|のこと|がい[たるま])|(?<=\w)。(?=を)"
)
STAND_IN, _INVISIBLE = "Ｘ", "\u2060"


class _Japanese(Language):
    def find_marks(self, text: str) -> Iterable[Edit]:
        return find_marks(text)

    def find_names(self, lines: Sequence[Line], style: Style) -> list[tuple[Name, ...]]:
        return find_names(lines, style)

    def is_cut(self, line: str, following: str) -> bool:
        return bool(_GOES_ON.search(line[-2:]) or _CANNOT_START.match(following))

    def join(self, line: Line, following: str, end: Break, opens_paragraph: bool) -> str | None:
        if _OPENS_PARAGRAPH.match(following) or (end is not Break.MARGIN and ENDS_SENTENCE.search(line.text[-2:])):
            return None
        if end is Break.HARD and not (self.is_cut(line.text, following) and width(line.marks + line.text) >= NARROW):
            return None
        if end in (Break.SOFT, Break.PAUSE) and not runs_on(line.text, following, has_stops=end is Break.SOFT):
            return None
        neighbours = line.text[-1] + following.lstrip()[0]  # Two Latin words keep a space between them.
        return " " if neighbours.isascii() and neighbours.isalpha() else ""

    def ends_turn(self, line: Line) -> bool:
        return line.text.lstrip().startswith("「") and line.text.endswith("」")


class Page:
    """`text` is what is read: the user's text with no marks, and with its wrapped lines joined."""

    def __init__(self, given: Prose, as_it_stands: bool = False) -> None:
        self.prose = given if as_it_stands else read_paragraphs(given, _Japanese())
        self.text, self.origin = self.prose.text, self.prose.origin
        self.masked = self.text if as_it_stands else _mask(self.prose)
        """The same for the parser, with the same offsets. Each literal is one letter, and a name has no stop."""
        self.stretches = _find_stretches(self.prose.blocks)
        """What no sentence runs out of: a heading, a list item, a speaker's turn, or a run of prose."""
        self._starts = [block.names[0].span[0] if block.names else block.start for block in self.prose.blocks]

    def place_of(self, offset: int) -> tuple[int, int]:
        """The numbers of its paragraph and its section."""
        paragraph = max(bisect_right(self._starts, offset) - 1, 0)
        return paragraph, self.prose.blocks[paragraph].section


def _find_stretches(blocks: Sequence[Block]) -> list[Block]:
    stretches: list[Block] = []
    for block in blocks:
        last = stretches[-1] if stretches else None
        is_alike = last and last.kind is not Kind.HEADING and (last.turn, last.section) == (block.turn, block.section)
        if last and is_alike and block.kind is Kind.PARAGRAPH:
            stretches[-1] = last._replace(end=block.end)
        else:
            stretches.append(block)
    return stretches


def _mask(prose: Prose) -> str:
    """An invisible character counts as part of the one before it."""
    pieces, done = [], 0
    for start, end in prose.literals:
        meant = html.unescape(prose.text[start:end])  # &amp; stands for its character.
        stand_in = meant if len(meant) == 1 < end - start and not meant.isspace() else STAND_IN
        pieces += [prose.text[done:start], stand_in.ljust(end - start, _INVISIBLE)]
        done = end
    return _STOP_IN_A_NAME.sub(_INVISIBLE, "".join(pieces) + prose.text[done:])
