"""Finds the paragraphs and headings of plain text, whether or not its lines are wrapped."""

import re
from typing import NamedTuple

_LINE = re.compile(r"\S[^\n]*")
_ENDS_SENTENCE = re.compile(r"""[.!?…:][)\]»”"]*$""")
_OPENS_SENTENCE = re.compile(r"[\W\d]*(\w?)")
_WIDEST_WRAP = 130  # characters; a longer line is a paragraph on one line
_LONGEST_HEADING = 90


class Paragraph(NamedTuple):
    start: int
    is_heading: bool


class _Line(NamedTuple):
    start: int
    text: str
    follows_blank: bool


def find_paragraphs(text: str) -> list[Paragraph]:
    """A blank line ends one. So does a line that stops short, after a stop or as a heading."""
    lines: list[_Line] = []
    done = 0
    for match in _LINE.finditer(text):
        lines.append(_Line(match.start(), match[0].rstrip(), text.count("\n", done, match.start()) > 1))
        done = match.end()

    paragraphs = []
    opens_paragraph = True
    for number, line in enumerate(lines):
        following = lines[number + 1] if number + 1 < len(lines) else None
        width = max(len(near.text) for near in lines[max(number - 2, 0) : number + 3])
        is_wrapped = 0.75 * width < len(line.text) and width <= _WIDEST_WRAP
        may_end = following is not None and (
            following.follows_blank or (not is_wrapped and not _opens_in_lower_case(following.text))
        )
        is_heading = opens_paragraph and may_end and _reads_as_heading(line.text)
        if opens_paragraph:
            paragraphs.append(Paragraph(line.start, is_heading))
        if following:
            ends_here = may_end and bool(_ENDS_SENTENCE.search(line.text[-10:]))
            opens_paragraph = following.follows_blank or is_heading or ends_here
    return paragraphs


def _opens_in_lower_case(line: str) -> bool:
    return _OPENS_SENTENCE.match(line)[1].islower()  # type: ignore[index]


def _reads_as_heading(line: str) -> bool:
    if len(line) > _LONGEST_HEADING or _opens_in_lower_case(line):
        return False
    return line.startswith("#") or not (_ENDS_SENTENCE.search(line) or line.endswith((",", ";")))
