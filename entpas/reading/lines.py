"""Cuts prose into lines, and takes off the marks that open them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from entpas.reading.blocks import Kind, Name, Prose, Style
from entpas.reading.plain import CLOCK

_BREAKS = r"\n\r\v\f\x1c-\x1e\x85\u2028\u2029"
_LINE = re.compile(rf"[^{_BREAKS}]*(?:\r\n|.)|.+", re.DOTALL)
_RULE = re.compile(r"\s*(?:[-=_*＊─━＝~〜☆★◇◆]\s*){3,}")
_QUOTE_MARKS = re.compile(r"(?!>>\d)(?: {0,3}> ?)*")
_TIMES = rf"{CLOCK}(?:[ ]?(?:-->|[-–〜~])[ ]?{CLOCK})?"
_OPENING = re.compile(
    rf"""(?: (?P<heading>\s*(?:\#{{1,6}}\s+|[■□◆◇▼▽][ 　]?))
      | (?P<item>\s*(?:[-*+]\s+(?:\[[ x]\]\s+)?|[・•●](?![・•●])\s*
        |\d{{1,3}}[.)]\s+|[0-9０-９]{{1,2}}[．）](?!\d)\s*)) )?
    (?P<time>\s*(?:[\[［(（]{_TIMES}[\]］)）]|{_TIMES}(?=\s|$)(?!\s(?:から|まで|[にはのを頃]\s?[^ぁ-ん])))\s*(?:-\s+)?)?""",
    re.VERBOSE,
)
_OLD_MAIL = re.compile(
    r"\s*-{3,} ?(?:original message|forwarded message|元の.{3,6}|転送.{3,9}|mensaje \w+) ?-{3,}", re.I
)
_DASH = re.compile(r"\s*[-－‐–](?=[^\d-])")  # It opens another speaker's line of a cue.


@dataclass
class Line:
    """`text` is without its opening marks, and without white space at its end."""

    start: int
    text: str
    marks: str = ""
    kind: Kind = Kind.PARAGRAPH
    turn: tuple[str, int] | None = None
    """Tells apart the turns that the format gives, and the runs of quoted lines."""
    names: tuple[Name, ...] = ()
    opens_block: bool = False
    is_timed: bool = False
    follows_blank: bool = False
    opens_page: bool = False
    goes_on: bool = False
    """Whether a page break has cut it in the middle of a sentence."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_lines(prose: Prose) -> Iterator[Line]:
    """Those with text. A rule, such as -----, counts as blank, and a line of times alone counts as none."""
    done = 0
    is_blank = is_timed = opens_page = is_old_mail = False
    for block in prose.blocks:
        is_blank = is_blank or prose.text.startswith("\n\n", done)
        turn = None if block.turn is None else ("given", block.turn)
        names, is_first, done, quoted = block.names, True, block.end, ""
        for match in _LINE.finditer(prose.text, block.start, block.end):
            whole, indent = match[0].rstrip(), 0
            if prose.style is Style.PLAIN:
                indent = _QUOTE_MARKS.match(whole).end()  # type: ignore[union-attr]
                is_rule = _OLD_MAIL.fullmatch(whole, indent) is not None  # All below it is another writer's.
                is_old_mail, whole = is_old_mail or is_rule, whole[:indent] if is_rule else whole
                if block.turn is None and (quoted != (quoted := whole[:indent].replace(" ", "")) or is_rule):
                    turn = ("quoted", match.start()) if quoted or is_old_mail else None
            marks = _OPENING.match(whole, indent)
            assert marks is not None
            dash = _DASH.match(whole) if prose.style is Style.CUES and not marks[0] else None
            body = (dash or marks).end()
            is_timed = is_timed or bool(marks["time"])
            if whole[body:].strip() and not _RULE.fullmatch(whole, indent):
                kind = Kind.HEADING if marks["heading"] else Kind.ITEM if marks["item"] or dash else block.kind
                if kind is Kind.ITEM and not (is_first or marks["item"] or dash):
                    kind = Kind.PARAGRAPH
                flags = is_first, is_timed, is_blank, opens_page
                yield Line(match.start() + body, whole[body:], whole[:body], kind, turn, names, *flags)
                names, is_first, is_blank, is_timed, opens_page = (), False, False, False, False
            elif not marks["time"]:
                is_blank = True
            opens_page = opens_page or match[0].endswith("\f")
