"""The body of a PDF file, set across or down the page, with its lines joined into paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low

from entpas.errors import InputError
from entpas.io.sources import Source
from entpas.reading.blocks import Kind, Prose
from entpas.reading.formats.building import ProseBuilder
from entpas.reading.formats.pdf_lines import PdfLine, PdfPage, read_pages
from entpas.reading.furniture import PAGE_NUMBER, without_numbers
from entpas.reading.wrapping import BROKEN_WORD, ENDS_SENTENCE

_FIRST_WORD = re.compile(r"[!-ɏ]*")
_NEIGHBOURS = 6  # lines on each side, which show where a column ends


def read(source: Source) -> Prose:
    pages = [page for page in read_pages(source) if page.lines]
    if not pages:
        raise InputError(source.name, None, "this PDF file has no text, as a scan has none; run OCR on it first")
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[line.size] += len(line.text)
    [(body_size, _)] = sizes.most_common(1)
    heads = Counter(key for page in pages for key in {_key(line) for line in _outermost(page)})

    bodies: list[list[PdfLine]] = []
    notes: list[list[PdfLine]] = []
    for page in pages:
        furniture = _find_furniture(_outermost(page), heads)
        for column in _columns([line for line in page.lines if line not in furniture]):
            if bodies and _is_head_in_a_sentence(column, bodies[-1]):
                notes.append([column.pop(0)])
            first_note = _first_note(column, page, body_size)
            bodies.append(column[:first_note])
            notes.append(column[first_note:])
    builder = ProseBuilder()
    for part in (bodies, notes):  # Footnotes go to the end, where they cut no sentence.
        builder.start_block(opens_section=True)
        for text, size in _paragraphs(part):
            is_heading = size > 1.1 * body_size and not ENDS_SENTENCE.search(text)
            builder.start_block(Kind.HEADING if is_heading else Kind.PARAGRAPH, opens_section=is_heading)
            builder.add(text)
    return builder.extracted()


def _outermost(page: PdfPage) -> list[PdfLine]:
    """The lines that may be heads: those at the very top and foot, or all that cross a vertical page's direction."""
    if page.is_vertical:
        return [line for line in page.lines if line.is_crosswise or PAGE_NUMBER.fullmatch(line.text)]
    top, foot = min(line.across for line in page.lines), max(line.across for line in page.lines)
    return [line for line in page.lines if min(line.across - top, foot - line.across) < 1.5 * line.size]


def _key(line: PdfLine) -> tuple[str, int]:
    return without_numbers(line.text), 0 if line.is_crosswise else round(line.across / 4)


def _find_furniture(lines: Sequence[PdfLine], heads: Counter[tuple[str, int]]) -> set[PdfLine]:
    """Page numbers, what stands beside one, and what other pages have in the same place."""
    numbers = {line for line in lines if PAGE_NUMBER.fullmatch(line.text)}
    numbered = {round(line.across) + near for line in numbers for near in range(-2, 3)}
    return numbers | {
        line
        for line in lines
        if line.is_crosswise or heads[_key(line)] > 1 or round(line.across) in numbered
        if not ENDS_SENTENCE.search(line.text)
    }


def _columns(lines: Sequence[PdfLine]) -> list[list[PdfLine]]:
    """A new one opens where the text goes back up the page."""
    columns: list[list[PdfLine]] = []
    for line in lines:
        if not columns or line.across < columns[-1][-1].across - 2 * line.size:
            columns.append([])
        columns[-1].append(line)
    return columns


def _is_head_in_a_sentence(column: Sequence[PdfLine], before: Sequence[PdfLine]) -> bool:
    """Whether a column opens with a short line that has no stop, though the one before it ended at its margin."""
    if len(column) < 2 or ENDS_SENTENCE.search(before[-1].text) or re.search("[。.]", column[0].text):
        return False
    return _room(before, len(before) - 1) < 2 * before[-1].size and _room(column, 0) > 3 * column[0].size


def _first_note(lines: Sequence[PdfLine], page: PdfPage, body_size: float) -> int:
    """Footnotes are a column's last lines. They are in small type, or open with a mark that its text has raised."""
    first = len(lines)
    while first and lines[first - 1].size < 0.96 * body_size:
        first -= 1
    pitch = _pitch(lines)
    for index in range(1, first):
        if (
            lines[index].text.startswith(page.note_marks)
            and lines[index].across - lines[index - 1].across > 1.3 * pitch
        ):
            return index
    return first or len(lines)


def _pitch(lines: Sequence[PdfLine]) -> float:
    """The usual distance from one line to the next."""
    steps = [after.across - line.across for line, after in zip(lines, lines[1:], strict=False)]
    return median_low([step for step in steps if step > 1] or [0.0])


def _paragraphs(columns: Sequence[Sequence[PdfLine]]) -> Iterator[tuple[str, float]]:
    """Each with the size of its type."""
    pieces: list[str] = []
    before, room = None, 0.0
    for lines in columns:
        pitch = _pitch(lines)
        for index, line in enumerate(lines):
            indent = line.start - min(other.start for other in _neighbours(lines, index))
            if before and _goes_on(before, room, line, indent, pitch if index else None):
                if BROKEN_WORD.fullmatch(before.text[-2:] + line.text[0]):
                    pieces[-1] = pieces[-1][:-1]
                elif max(before.text[-1], line.text[0]) < "、":  # Japanese has no spaces between its words.
                    pieces.append(" ")
            elif before:
                yield "".join(pieces), before.size
                pieces = []
            pieces.append(line.text)
            before, room = line, _room(lines, index)
    if before:
        yield "".join(pieces), before.size


def _neighbours(lines: Sequence[PdfLine], index: int) -> Sequence[PdfLine]:
    return lines[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]


def _room(lines: Sequence[PdfLine], index: int) -> float:
    """How far short of its column's edge a line stops. The longest of some short lines marks no edge."""
    line, neighbours = lines[index], _neighbours(lines, index)
    edge = max(other.end for other in neighbours)
    is_prose = sum(edge - other.end < 2 * other.size for other in neighbours) > 1 or re.search("[、。，,]", line.text)
    return edge - line.end if edge - line.start > (8 if is_prose else 20) * line.size else float("inf")


def _goes_on(before: PdfLine, room: float, line: PdfLine, indent: float, pitch: float | None) -> bool:
    """`room` is that of the line before. With no `pitch`, that line is in another column."""
    word = _FIRST_WORD.match(line.text)[0]  # type: ignore[index]
    if abs(before.size - line.size) > 0.1 * line.size:
        return False
    if not ENDS_SENTENCE.search(before.text) and word[:1].islower():
        return True
    widest_step = 1.3 if ENDS_SENTENCE.search(before.text) else 1.8  # Ruby may push two lines apart.
    if room > (1.5 + 0.55 * len(word)) * line.size or (pitch and line.across - before.across > widest_step * pitch):
        return False
    is_indented = line.text[0] in "　「" or indent > 0.7 * line.size
    return not (is_indented and ENDS_SENTENCE.search(before.text))
