"""Tables with a document in each row, and CSV and TSV files as spreadsheets, pandas and databases save them."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, starmap, tee
from typing import NamedTuple

from entpas.errors import InputError
from entpas.io.json_lines import Record, list_names, make_record
from entpas.io.limits import MAX_LINE, check_line
from entpas.io.sources import Line, Source, check_decoded, without_byte_order_mark

# A spreadsheet that is set to Spanish saves CSV with semicolons.
_DELIMITERS = {"csv": (",", ";", "\t"), "tsv": ("\t",)}
_UNUSED_DELIMITER = "\x1f"
_TEXT_COLUMNS = ("text", "本文", "texto")
_MOST_TITLE_ROWS = 10


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(source: Source, file_format: str) -> Iterator[Record | InputError]:
    """`file_format` is csv or tsv. A faulty row gives its error in place of a record."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    unread: Iterator[Line] = starmap(Line, enumerate(source.raw_lines(), start=1))
    seen: list[Row | InputError] = []
    for delimiter in _DELIMITERS[file_format]:
        unread, tried = tee(unread)
        lines = _Lines(tried, source.name)
        first_rows, again = tee(lines.rows(delimiter))
        if header := find_header(first_rows, source):
            del unread  # It would keep every line for another try.
            columns = len(header.cells) if delimiter == "\t" else None
            # With one column there is nothing to part, and a text's commas may be unquoted.
            rows = lines.rows(delimiter if len(header.cells) > 1 else _UNUSED_DELIMITER, columns)
            yield from read_rows(header, rows, source, f"; quote a cell that has {delimiter!r} or a line break")
            return
        seen += islice(again, _MOST_TITLE_ROWS + 1)
    if seen:
        raise missing_header(seen, source)


def find_header(rows: Iterable[Row | InputError], source: Source) -> Row | None:
    """The row that names the text's column. Only a title may stand above it, which has fewer cells, or one."""
    most = 0
    for row in islice(rows, _MOST_TITLE_ROWS + 1):
        if isinstance(row, Row):
            header = Row(row.line, [cell.strip() for cell in row.cells])
            filled = sum(map(bool, header.cells))
            if most < max(filled, 2) and _text_column(header, source) is not None:
                return header
            most = max(most, filled)
    return None


def missing_header(rows: Iterable[Row | InputError], source: Source) -> InputError:
    """Lists the cells of the row that looks most like a header, unless a fault in the first row is the cause."""
    seen = list(islice(rows, 3 * (_MOST_TITLE_ROWS + 1)))
    sound = [row for row in seen if isinstance(row, Row)]
    if isinstance(seen[0], InputError) and all(row.line != seen[0].line for row in sound):
        return seen[0]
    likeliest = max(sound, key=lambda row: (min(sum(map(bool, row.cells)), 2), -row.line, len(row.cells)))
    return _missing_column(source.text_column or "text", "--text-column", likeliest, source)


def read_rows(
    header: Row, rows: Iterable[Row | InputError], source: Source, advice: str = ""
) -> Iterator[Record | InputError]:
    """`advice` says how to mend a row that has too many cells or too few."""
    columns, text_column = header.cells, _text_column(header, source)
    id_column = find_column(columns, [source.id_column or "id"], source, header.line)
    if source.id_column is not None and id_column is None:
        raise _missing_column(source.id_column, "--id-column", header, source)
    needed = 1 + max(columns.index(column) for column in (text_column, id_column) if column is not None)
    keys = _unique_keys(columns)
    source = replace(source, text_column=text_column, id_column=id_column)
    for position, row in enumerate(rows, start=1):
        if isinstance(row, InputError):
            yield row
        elif len(row.cells) < needed or any(cell.strip() for cell in row.cells[len(columns) :]):
            problem = f"the header has {len(columns)} cells and this row {len(row.cells)}{advice}"
            yield InputError(source.name, row.line, problem)
        else:
            cells = row.cells + [""] * (len(columns) - len(row.cells))
            fields = {key: cell for column, key, cell in zip(columns, keys, cells, strict=False) if column or cell}
            yield make_record(fields, source, row.line, position)


def _text_column(header: Row, source: Source) -> str | None:
    return find_column(header.cells, [source.text_column] if source.text_column else _TEXT_COLUMNS, source, header.line)


def find_column(columns: Sequence[str], names: Iterable[str], source: Source, line: int | None) -> str | None:
    """That of the first of the `names` that is there. Letter case matters only where it tells two columns apart."""
    for wanted in names:
        found = [column for column in columns if column == wanted]
        found = found or [column for column in columns if column.casefold() == wanted.strip().casefold()]
        if len(found) > 1:
            raise InputError(source.name, line, f'{len(found)} columns are named "{wanted}"; rename all but one')
        if found:
            return found[0]
    return None


def _missing_column(wanted: str, option: str, header: Row, source: Source) -> InputError:
    problem = f'there is no column "{wanted}"; this row names {list_names(map(str.strip, header.cells))}'
    return InputError(source.name, header.line, f"{problem}. Choose one with {option}")


def _unique_keys(columns: Sequence[str]) -> list[str]:
    """A column with no name, or with that of an earlier one, is named after its number too, so that none is lost."""
    keys: dict[str, None] = {}
    names = set(columns)
    for number, column in enumerate(columns, start=1):
        key = column
        while not key or key in keys or (key != column and key in names):
            key = f"{key or 'column'}_{number}"
        keys[key] = None
    return list(keys)


class _Lines:
    """Reads a row at a time, and can put lines back, so that a stray quote does not swallow the rows after it."""

    def __init__(self, unread: Iterator[Line], file_name: str) -> None:
        self._unread, self._file_name = unread, file_name
        self._put_back: deque[Line] = deque()
        self._taken: list[Line] = []

    def rows(self, delimiter: str, tabbed_columns: int | None = None) -> Iterator[Row | InputError]:
        """Those that are not blank. A TSV file gives its number of columns."""
        while True:
            self._taken = []
            try:
                cells = self._read_cells(delimiter, tabbed_columns)
                for number, text in self._taken:
                    check_line(text, self._file_name, number)
                    check_decoded(text, self._file_name, number)
            except InputError as error:
                yield error
                continue
            if cells is None:
                return
            # A lone "" is how a table of one column holds an empty text.
            if any(cell.strip() for cell in cells) or (len(cells) == 1 and '"' in self._taken[0].text):
                yield Row(self._taken[0].number, cells)

    def _read_cells(self, delimiter: str, tabbed_columns: int | None) -> list[str] | None:
        try:
            cells = next(csv.reader(self._take_lines(), delimiter=delimiter, strict=True), None)
            if not (tabbed_columns and self._are_whole_rows(tabbed_columns)):
                return cells
            problem = None
        except csv.Error as error:
            problem = f"malformed CSV ({error}); close each quoted cell, and double the quotes inside it"
        self._put_back.extendleft(reversed(self._taken[1:]))
        [(number, text)] = self._taken = self._taken[:1]
        # Files with tabs or one column often have no quoting, so there a quote is part of the text.
        if problem and delimiter not in ("\t", _UNUSED_DELIMITER):
            check_line(check_decoded(text, self._file_name, number), self._file_name, number)
            raise InputError(self._file_name, number, problem)
        return text.rstrip("\r\n").split(delimiter)

    def _take_lines(self) -> Iterator[str]:
        while line := self._put_back.popleft() if self._put_back else next(self._unread, None):
            self._taken.append(line if self._taken else Line(line.number, without_byte_order_mark(line.text)))
            yield self._taken[-1].text

    def _are_whole_rows(self, columns: int) -> bool:
        """Whether a quote that seems to hold several lines only opens one row of a TSV file, and ends another."""
        lines = [line.text for line in self._taken]
        if len(lines) <= 1 or any('""' in line for line in lines):  # Only a writer that quotes doubles them.
            return False
        # Excel ends a line with LF inside a cell, and with CRLF after a row.
        if lines[-1].endswith("\r\n") and not lines[0].endswith("\r\n"):
            return False
        return lines[0].count("\t") == lines[-1].count("\t") == columns - 1
