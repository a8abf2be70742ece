"""Page numbers and running heads, in text that was copied from a PDF or read by OCR."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from entpas.reading.lines import Line
from entpas.reading.wrapping import ENDS_SENTENCE, NARROWEST, width

_NUMBER = r"(?:\d{1,4}|[ivx]{1,6})"
_PLAINLY_A_PAGE = re.compile(
    rf"""\s*(?: [-–—―－‐]\s*{_NUMBER}\s*[-–—―－‐] | \d{{1,4}}\s?(?:ページ|頁)
    | (?:page|página|pág\.|p\.)\s?\d{{1,4}}(?:\s?(?:/|of|de)\s?\d{{1,4}})? )\s*""",
    re.VERBOSE | re.IGNORECASE,
)
PAGE_NUMBER = re.compile(
    rf"{_PLAINLY_A_PAGE.pattern}|\s*[(（]?{_NUMBER}(?:\s?[/／]\s?\d{{1,4}})?[)）]?\s*", _PLAINLY_A_PAGE.flags
)
_NUMBERED_HEAD = re.compile(r"\s*\d{1,4}\s.*|.*\s\d{1,4}")
_PUNCTUATION = re.compile(r"[。、，．]|[.,] ")
_MOST_LINES = 4
_LONGEST_HEAD = 100


def drop_furniture(lines: Sequence[Line], is_cut: Callable[[str, str], bool]) -> list[Line]:
    """`is_cut` says whether the language shows that one line must go on in another."""
    at_breaks = [_is_at_page_break(lines, index) for index in range(len(lines))]
    heads = Counter(
        without_numbers(line.text) for line, is_at_break in zip(lines, at_breaks, strict=True) if is_at_break
    )
    kept: list[Line] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        if kept and (count := _count_in_sentence(lines, index, kept, is_cut)) is not None:
            index += count
            kept[-1].goes_on, lines[index].follows_blank = True, False
            line = lines[index]
        elif _PLAINLY_A_PAGE.fullmatch(line.marks + line.text) or (
            at_breaks[index] and (PAGE_NUMBER.fullmatch(line.text) or heads[without_numbers(line.text)] > 1)
        ):
            if index + 1 < len(lines):
                lines[index + 1].follows_blank |= line.follows_blank
            index += 1
            continue
        kept.append(line)
        index += 1
    return kept


def without_numbers(head: str) -> str:
    return re.sub(r"[\d\s]+", "", head)


def _may_be_furniture(line: Line) -> bool:
    is_bare = not line.names and len(line.text) < _LONGEST_HEAD and not ENDS_SENTENCE.search(line.text)
    return is_bare or PAGE_NUMBER.fullmatch(line.marks + line.text) is not None


def _is_at_page_break(lines: Sequence[Line], index: int) -> bool:
    """Whether a line with no stop is next to a form feed, to a number there, or to what is plainly a page number."""
    if not _may_be_furniture(lines[index]):
        return False
    near = lines[max(index - 1, 0) : index + 2]
    numbers = [at for at in (index - 1, index + 1) if 0 <= at < len(lines) and PAGE_NUMBER.fullmatch(lines[at].text)]
    is_at_form_feed = any(line.opens_page for at in (index, *numbers) for line in lines[at : at + 2])
    return is_at_form_feed or any(_PLAINLY_A_PAGE.fullmatch(line.marks + line.text) for line in near)


def _count_in_sentence(
    lines: Sequence[Line], first: int, kept: Sequence[Line], is_cut: Callable[[str, str], bool]
) -> int | None:
    """How many lines from `first` on are those of a page break in the middle of a sentence, if one is there."""
    before = kept[-1]
    if (
        ENDS_SENTENCE.search(before.text)
        or before.is_timed
        or not (lines[first].opens_page or _may_be_furniture(lines[first]))
    ):
        return None
    margin, is_page_break, last = width(before.text), False, first
    while last < min(first + _MOST_LINES, len(lines) - 1) and _may_be_furniture(line := lines[last]):
        is_number = PAGE_NUMBER.fullmatch(line.marks + line.text) is not None
        stands_alone = lines[last + 1].follows_blank and (line.follows_blank or last > first)
        is_short = width(line.text) < 0.8 * margin and "、" not in line.text
        if not (is_number or stands_alone or is_short):
            break
        is_numbered = stands_alone and _NUMBERED_HEAD.fullmatch(line.text) is not None
        is_page_break = is_page_break or is_number or is_numbered or line.opens_page
        last += 1
    after = lines[last]
    if not (is_page_break or after.opens_page) or margin < NARROWEST or after.marks or after.turn != before.turn:
        return None
    if after.text[0] == "　" or "。" in before.text[-2:]:  # One paragraph has ended, or another opens.
        return None
    # A title above a chapter's number has no stop either, so the lines on both sides must look like prose.
    is_wrapped = len(kept) > 1 and not before.follows_blank and width(kept[-2].text) < 1.3 * margin
    is_prose = is_wrapped or _PUNCTUATION.search(before.text) or is_cut(before.text, after.text)
    has_stop = any(re.search("[。．.]", line.text) for line in lines[last : last + _MOST_LINES])
    return last - first if is_prose and has_stop else None
