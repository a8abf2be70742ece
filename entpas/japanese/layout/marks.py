"""What stands on a page but is not read aloud: ruby, notes, footnote marks, and the marks of Markdown and HTML."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Edit(NamedTuple):
    """A span of a text, and what is read in its place."""

    start: int
    end: int
    read: str = ""


class Reading:
    """A text with some edits made, and the way back to its offsets. The edits are in order, and do not overlap."""

    def __init__(self, text: str, edits: Iterable[Edit] = ()) -> None:
        pieces = []
        self._read_starts: list[int] = []
        self._origins: list[tuple[int, int, bool]] = []  # each piece's span, and whether it is read as it stands
        done = length = 0
        for start, end, read in [*edits, Edit(len(text), len(text))]:
            for piece, origin in ((text[done:start], (done, start, True)), (read, (start, end, False))):
                if piece:
                    pieces.append(piece)
                    self._read_starts.append(length)
                    self._origins.append(origin)
                    length += len(piece)
            done = end
        self.text = "".join(pieces)
        self.is_unchanged = self.text == text

    def origin(self, start: int, end: int) -> tuple[int, int]:
        """The span in the given text of a span in `text`."""
        return self._origin_of(start)[0], self._origin_of(end - 1)[1]

    def _origin_of(self, offset: int) -> tuple[int, int]:
        piece = bisect_right(self._read_starts, offset) - 1
        start, end, is_verbatim = self._origins[piece]
        if not is_verbatim:
            return start, end
        start += offset - self._read_starts[piece]
        return start, start + 1


_BLOCK_TAGS = (
    "address|article|aside|blockquote|body|caption|center|dd|div|dl|dt|figcaption|figure|footer|form|h[1-6]|header|hr"
    "|html|li|main|nav|ol|p|pre|section|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
_INLINE_TAGS = (
    "a|abbr|b|big|button|cite|code|del|em|font|head|i|img|input|ins|kbd|label|link|mark|meta|picture|q|rb|ruby|s|small"
    "|source|span|strong|sub|sup|time|tt|u|wbr"
)
_ATTRIBUTES = r"(?:\s[^<>]{0,5000})?/?>"
# Every repeat is bounded, or stops at the next mark of its kind, so that time is linear.
_MARK = re.compile(
    rf"""
    (?=[<&《｜［\[※＊*†¹²³⁴-⁹`~_!|])  # a quick test that spares most characters the rest
    (?: <!--(?:(?!<!--).)*?--> | <[!?][a-z][^<>]{{0,500}}>
      | <(?P<element>script|style|svg|noscript|template|rt|rp){_ATTRIBUTES}(?:(?!<(?P=element)\b).)*?</(?P=element)>
      | (?P<line_break><br{_ATTRIBUTES}(?:\r?\n)?)
      | (?P<block></?(?:{_BLOCK_TAGS}){_ATTRIBUTES})
      | (?:</|<(?-i:(?![A-Z]>)))(?:{_INLINE_TAGS}){_ATTRIBUTES}  # the <B> of A<B>C is no tag
      | (?P<entity>&(?:[a-z]{{2,8}}|\#[0-9]{{1,7}}|\#x[0-9a-f]{{1,6}});)
      # Aozora Bunko's notes and ruby
      | ［＃[^［］\n]{{0,300}}］
      | (?P<based>[｜|](?P<base>[^｜|《\n]{{1,30}})《[^《》\n]{{1,40}}》)
      | (?<=[^\W\d_ぁ-ん])《(?:[ぁ-んゝゞー・ ]{{1,40}}|(?P<katakana>[ぁ-んァ-ヶー・ ]{{1,40}}))》
      # Markdown
      | ^(?P<fence>```|~~~).*?^(?P=fence)
      | !\[[^\[\]\n]{{0,300}}\]\([^()\s]{{1,2000}}(?:\ "[^"\n]{{0,300}}")?\)
      | (?P<link>\[(?P<anchor>[^\[\]\n]{{1,300}})\]\((?:[a-z]+:|[./\#]|[a-z0-9_-]+[./])[^()\n]{{0,2000}}\))
      | (?<![0-9a-z*_(（])(?P<sign>\*{{1,3}}|__|~~|`)(?=[^\s*])(?P<stressed>[^\n]{{0,300}}?[^\s*])(?P=sign)
      | (?P<row>^\|[^\n]{{1,5000}}\|(?=[ \t]*\r?$))
      # footnote marks
      | [\[［](?:(?:注釈|脚注|注記|注|※|\*|†|note)\ ?)?[0-9０-９]{{1,3}}(?:[,，、–-]\ ?[0-9０-９]{{1,3}}){{0,9}}[\]］]
      | \[(?:\^[\w-]{{1,20}}|要出典|編集)\]
      | (?<=[ぁ-ヿ一-鿿。」）］\]])(?:[※＊*†][0-9０-９]{{1,2}}(?![0-9０-９])|[¹²³⁴-⁹][⁰¹²³⁴-⁹]?)
    )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_AOZORA = re.compile("［＃|《[ぁ-んー]{1,40}》")
_CELL_EDGE = re.compile(r"\|(?:[ :]*-+[ :]*(?=\|))?")


def drop_marks(text: str) -> Reading:
    return Reading(text, _find_marks(text, 0, len(text), has_ruby=bool(_AOZORA.search(text))))


def _find_marks(text: str, start: int, end: int, has_ruby: bool) -> Iterator[Edit]:
    for mark in _MARK.finditer(text, start, end):
        if inner := next((name for name in ("base", "anchor", "stressed") if mark[name]), None):
            yield Edit(mark.start(), mark.start(inner))
            yield from _find_marks(text, *mark.span(inner), has_ruby)
            yield Edit(mark.end(inner), mark.end())
        elif mark["row"]:  # each cell of a table is read as a paragraph
            done = mark.start()
            for edge in _CELL_EDGE.finditer(text, *mark.span()):
                yield from _find_marks(text, done, edge.start(), has_ruby)
                yield Edit(*edge.span(), "\n\n")
                done = edge.end()
        elif mark["entity"]:
            if (character := html.unescape(mark[0])) != mark[0]:
                yield Edit(*mark.span(), character)
        elif mark["line_break"]:
            yield Edit(*mark.span(), "\n")
        elif mark["block"]:
            yield Edit(*mark.span(), "\n\n")
        elif has_ruby or not mark["katakana"]:  # in a text with no ruby, 絵画《モナリザ》 has a title
            yield Edit(*mark.span())
