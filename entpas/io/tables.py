"""CSV and TSV files with a document in each row, as spreadsheets, pandas and databases save them."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from entpas.errors import InputError
from entpas.io.json_lines import Record, list_names, make_record
from entpas.io.limits import MAX_LINE, check_line
from entpas.io.sources import Line, Source, check_decoded, without_byte_order_mark

# A spreadsheet that is set to Spanish saves CSV with semicolons.
_DELIMITERS = {"csv": (",", ";", "\t"), "tsv": ("\t",)}
_UNUSED_DELIMITER = "\x1f"


def read_table(source: Source, file_format: str) -> Iterator[Record | InputError]:
    """`file_format` is csv or tsv. A faulty row gives its error in place of a record."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    rows = _Rows(source)
    if not (header := _read_header(rows, source, _DELIMITERS[file_format])):
        return
    columns, delimiter = header
    text_column = _find_column(columns, source.text_column or "text", source, rows.line)
    id_column = _find_column(columns, source.id_column or "id", source, rows.line)
    if source.id_column is not None and id_column is None:
        raise _missing_column(source.id_column, "--id-column", columns, source, rows.line)
    needed = 1 + max(columns.index(column) for column in (text_column, id_column) if column is not None)
    keys = _unique_keys(columns)
    source = replace(source, text_column=text_column, id_column=id_column)

    position = 0
    while True:
        try:
            cells = rows.read(delimiter, len(columns) if file_format == "tsv" or delimiter == "\t" else None)
            if cells is None:
                return
            if len(cells) < needed or any(cell.strip() for cell in cells[len(columns) :]):
                problem = f"the header has {len(columns)} cells and this row {len(cells)}"
                raise InputError(
                    source.name, rows.line, f"{problem}; quote a cell that has {delimiter!r} or a line break"
                )
            cells += [""] * (len(columns) - len(cells))
            fields = {key: cell for column, key, cell in zip(columns, keys, cells, strict=False) if column or cell}
            yield make_record(fields, source, rows.line, position + 1)
        except InputError as error:
            yield error
        position += 1


def _read_header(rows: "_Rows", source: Source, delimiters: Sequence[str]) -> tuple[list[str], str] | None:
    """The columns, and the delimiter by which the first row names the text's column. None for an empty file."""
    wanted = source.text_column or "text"
    most_columns: list[str] = []
    fault = None
    for delimiter in delimiters:
        try:
            cells = rows.read(delimiter)
        except InputError as error:
            fault = fault or error
        else:
            if cells is None:
                return None
            columns = [cell.strip() for cell in cells]
            if _find_column(columns, wanted, source, rows.line) is not None:
                # With one column there is nothing to part, and a text's commas may be unquoted.
                return columns, (delimiter if len(columns) > 1 else _UNUSED_DELIMITER)
            most_columns = max(most_columns, columns, key=len)
        rows.unread()
    if fault and not most_columns:
        raise fault
    raise _missing_column(wanted, "--text-column", most_columns, source, rows.line)


def _find_column(columns: Sequence[str], wanted: str, source: Source, line: int) -> str | None:
    """Letter case matters only where it tells two columns apart."""
    found = [column for column in columns if column == wanted]
    found = found or [column for column in columns if column.casefold() == wanted.strip().casefold()]
    if len(found) > 1:
        raise InputError(source.name, line, f'{len(found)} columns are named "{wanted}"; rename all but one')
    return found[0] if found else None


def _missing_column(wanted: str, option: str, columns: Sequence[str], source: Source, line: int) -> InputError:
    problem = f'there is no column "{wanted}"; the first row names {list_names(columns)}'
    return InputError(source.name, line, f"{problem}. Choose one with {option}, or delete any rows above the header")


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


class _Rows:
    """Reads a row at a time, and can put lines back, so that a stray quote does not swallow the rows after it."""

    def __init__(self, source: Source) -> None:
        self._file_name = source.name
        self._unread = enumerate(source.raw_lines(), start=1)
        self._put_back: deque[Line] = deque()
        self._taken: list[Line] = []
        self.line = 1
        """Where the last row began."""

    def read(self, delimiter: str, tabbed_columns: int | None = None) -> list[str] | None:
        """The cells of the next row that is not blank, or None at the end. A TSV file gives its `tabbed_columns`."""
        while True:
            self._taken = []
            try:
                cells = next(csv.reader(self._take_lines(), delimiter=delimiter, strict=True), None)
            except csv.Error as error:
                cells = self._read_misquoted(delimiter, error)
            if cells is None:
                return None
            if tabbed_columns and self._are_whole_rows(tabbed_columns):
                cells = self._read_first_line(delimiter)
            self._check_lines()
            # A lone "" is how a table of one column holds an empty text.
            if any(cell.strip() for cell in cells) or (len(cells) == 1 and '"' in self._taken[0].text):
                return cells

    def unread(self, keep: int = 0) -> None:
        """Puts back the lines of the last row, but for the first `keep`."""
        self._put_back.extendleft(reversed(self._taken[keep:]))
        del self._taken[keep:]

    def _take_lines(self) -> Iterator[str]:
        while line := self._put_back.popleft() if self._put_back else next(self._unread, None):
            number, text = line
            if not self._taken:
                self.line, text = number, without_byte_order_mark(text)
            self._taken.append(Line(number, text))
            yield text

    def _are_whole_rows(self, columns: int) -> bool:
        """Whether a quote that seems to hold several lines only opens one row of a TSV file, and ends another."""
        lines = [line.text for line in self._taken]
        if len(lines) == 1 or any('""' in line for line in lines):  # Only a writer that quotes doubles them.
            return False
        # Excel ends a line with LF inside a cell, and with CRLF after a row.
        if lines[-1].endswith("\r\n") and not lines[0].endswith("\r\n"):
            return False
        return lines[0].count("\t") == lines[-1].count("\t") == columns - 1

    def _read_first_line(self, delimiter: str) -> list[str]:
        self.unread(keep=1)
        self._check_lines()
        return self._taken[0].text.rstrip("\r\n").split(delimiter)

    def _read_misquoted(self, delimiter: str, error: csv.Error) -> list[str]:
        cells = self._read_first_line(delimiter)
        if delimiter in ("\t", _UNUSED_DELIMITER):  # Such files often have no quoting, so a quote is part of the text.
            return cells
        problem = f"malformed CSV ({error}); close each quoted cell, and double the quotes inside it"
        raise InputError(self._file_name, self.line, problem)

    def _check_lines(self) -> None:
        for number, text in self._taken:
            check_line(text, self._file_name, number)
            check_decoded(text, self._file_name, number)
