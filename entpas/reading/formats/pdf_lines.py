"""The lines of each page of a PDF file, in the order in which they are drawn, without ruby and footnote marks."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_high, median_low
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from entpas.errors import InputError
from entpas.io.limits import check_size
from entpas.io.sources import Source
from entpas.reading.formats.packed import content_of
from entpas.reading.wrapping import is_wide

_PDFIUM = threading.Lock()  # No two threads may be in the library at once.
_KANA = re.compile("[ぁ-ヿ﹅﹆]")
_NOTE_MARK = re.compile(r"[\d*†‡※()（）注]")
_GLYPH_FORMS = re.compile("[\u2f00-\u2fd5\ufb00-\ufb06\ufe10-\ufe19\ufe35-\ufe48]")  # radicals, ligatures, ﹁


class PdfLine(NamedTuple):
    """Places are in points, along the page's lines and across them, and grow in the order of reading."""

    text: str
    start: float
    end: float
    across: float
    size: float
    is_crosswise: bool
    """Whether it runs the other way, as the head of a vertical page does."""


class PdfPage(NamedTuple):
    lines: list[PdfLine]
    is_vertical: bool
    note_marks: tuple[str, ...]


class _Character(NamedTuple):
    text: str
    along: float
    across: float
    size: float
    follows_space: bool


def read_pages(source: Source) -> list[PdfPage]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(content_of(source))
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise InputError(source.name, None, "this file is encrypted; save it again with no password") from error
            raise
        try:
            pages, length = [], 0
            for page in document:
                text = page.get_textpage()
                check_size(length := length + text.count_chars(), source.name)
                pages.append(_read_page(list(_characters(text))))
                page.close()
            return pages
        finally:
            document.close()


def _characters(page: pypdfium2.PdfTextPage) -> Iterator[_Character]:
    """Each at its centre, as on a horizontal page."""
    handle, box, matrix, follows_space = page.raw, pdfium.FS_RECTF(), pdfium.FS_MATRIX(), False
    for index in range(page.count_chars()):
        text = chr(pdfium.FPDFText_GetUnicode(handle, index))
        if text in " \t\r\n\0":
            follows_space = follows_space or text == " "
            continue
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        pdfium.FPDFText_GetMatrix(handle, index, matrix)
        size = pdfium.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.c, matrix.d)
        if text.isdigit() and not matrix.b and page.get_charbox(index)[1] > _baseline(page, index) + 0.25 * size:
            size /= 2  # A font may have raised digits of its own, in its usual size.
        text = "-" if text in "\x02\xad\ufffe" else text  # PDFium marks a hyphen at the end of a line so.
        yield _Character(text, (box.left + box.right) / 2, -(box.top + box.bottom) / 2, round(size, 1), follows_space)
        follows_space = False


def _baseline(page: pypdfium2.PdfTextPage, index: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(page.raw, index, x, y)
    return y.value


def _read_page(characters: list[_Character]) -> PdfPage:
    sizes = Counter(character.size for character in characters if not _KANA.match(character.text))
    usual = max(sizes, key=sizes.__getitem__, default=0.0)
    characters = [one for one in characters if not (one.size < 0.66 * usual and _KANA.match(one.text))]
    steps = [(abs(after.along - one.along), abs(after.across - one.across)) for one, after in pairwise(characters)]
    is_vertical = 2 * sum(down > sideways for sideways, down in steps) > len(steps)
    if is_vertical:
        characters = [one._replace(along=one.across, across=-one.along) for one in characters]

    runs: list[list[_Character]] = []
    crosswise: set[int] = set()  # the numbers of runs, from 1
    marks: list[str] = []
    is_in_mark = False
    for one in characters:
        last = runs[-1][-1] if runs else None
        if last is None:
            runs.append([one])
            continue
        along, across, size = one.along - last.along, abs(one.across - last.across), max(one.size, last.size)
        if len(runs) in crosswise or (len(runs[-1]) == 1 and is_vertical and across > abs(along)):
            if abs(along) < 0.5 * size:
                crosswise.add(len(runs))
                runs[-1].append(one)
            else:
                runs.append([one])
        elif one.size < 0.8 * last.size and _NOTE_MARK.match(one.text) and across < size and abs(along) < 3 * size:
            marks.append(marks.pop() + one.text if is_in_mark else one.text)
            is_in_mark = True
            continue
        elif across < 0.75 * size and -size < along < (2.6 if is_vertical else 6) * size:
            runs[-1].append(one)
        else:
            runs.append([one])
        is_in_mark = False
    lines = [_line(run, number in crosswise) for number, run in enumerate(runs, start=1)]
    return PdfPage([line for line in lines if line.text.strip()], is_vertical, tuple(marks))


def _line(run: Sequence[_Character], is_crosswise: bool) -> PdfLine:
    pieces = [run[0].text]
    for last, one in pairwise(run):
        # PDFium takes any gap for a space, such as one that justifies a Japanese line or makes room for ruby.
        is_tight = (is_wide(last.text) or is_wide(one.text)) and one.along - last.along < 1.9 * one.size
        pieces.append(" " + one.text if one.follows_space and not is_tight else one.text)
    # A character beyond 16 bits may come as two halves.
    text = "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _GLYPH_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    size, across = median_high(one.size for one in run), median_low(one.across for one in run)
    return PdfLine(text, run[0].along - size / 2, run[-1].along + size / 2, across, size, is_crosswise)
