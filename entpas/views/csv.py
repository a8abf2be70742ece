"""CSV that a spreadsheet opens as it is: as UTF-8, with one line a row, and with no cell that runs as a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from entpas.io.sources import BYTE_ORDER_MARK
from entpas.views.terminal import printable

Cell = str | int | float | None
_FORMULA_SIGNS = ("=", "+", "-", "@")


def csv_header(columns: Iterable[str], delimiter: str = ",") -> str:
    """The start of a file. Excel needs the byte-order mark to read UTF-8."""
    return BYTE_ORDER_MARK + csv_rows([columns], delimiter)


def csv_rows(rows: Iterable[Iterable[Cell]], delimiter: str = ",") -> str:
    """Strings are quoted and made safe, numbers and booleans are written bare, and None is an empty cell."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    for row in rows:
        writer.writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in row])
    return file.getvalue()


def _as_text(cell: str) -> str:
    cell = printable(" ".join(cell.replace("\0", " ").split()))
    return "'" + cell if unicodedata.normalize("NFKC", cell).startswith(_FORMULA_SIGNS) else cell
