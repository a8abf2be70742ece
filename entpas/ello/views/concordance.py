"""Occurrences as a CSV file for a spreadsheet, one to a row."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from entpas.ello.document import Document, Occurrence

_CONTEXT = 80  # characters on each side
_FIELDS = ("antecedent", "connective", "relation", "antecedent_type")
_HEADER = ("id", "offset", "before", "pronoun", "after", *_FIELDS, *(f"{name}_percent" for name in _FIELDS))


def concordance_header(delimiter: str = ",") -> str:
    """Excel needs the byte-order mark to read UTF-8."""
    return "\ufeff" + _format([_HEADER], delimiter)


def concordance_rows(document: Document, delimiter: str = ",") -> str:
    """Whole percentages read the same with a decimal comma."""
    return _format((_row(document, each) for each in document.occurrences), delimiter)


def _format(rows: Iterable[Iterable[str | int]], delimiter: str) -> str:
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
    return file.getvalue()


def _row(document: Document, occurrence: Occurrence) -> list[str | int]:
    text, (start, end) = document.text, occurrence.pronoun
    cells = [
        text[max(start - _CONTEXT, 0) : start],
        text[start:end],
        text[end : end + _CONTEXT],
        *(span.of(text) if span else "" for span in (occurrence.antecedent, occurrence.connective)),
        *(label.value if label else "" for label in (occurrence.relation, occurrence.antecedent_type)),
    ]
    confidence = occurrence.confidence
    percentages: list[str | int] = [round(100 * confidence[name]) if name in confidence else "" for name in _FIELDS]
    return [_as_text(document.id), start, *map(_as_text, cells), *percentages]


def _as_text(cell: str) -> str:
    """One line, which no spreadsheet runs as a formula."""
    cell = " ".join(cell.replace("\0", " ").split())
    return "'" + cell if unicodedata.normalize("NFKC", cell).startswith(tuple("=+-@")) else cell
