"""The rows of one sheet of an Excel workbook."""

import datetime
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from entpas.errors import InputError
from entpas.io.json_lines import Record, list_names
from entpas.io.sources import Source
from entpas.io.tables import Row, find_header, missing_header, read_rows
from entpas.reading.formats.packed import checked_archive, refusing_damage


def read(source: Source) -> Iterator[Record | InputError]:
    with refusing_damage(source, "xlsx"):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # It warns of styles and the like, which are not read.
            workbook = openpyxl.load_workbook(checked_archive(source), read_only=True, data_only=True, keep_links=False)
        sheet = _choose_sheet(workbook.worksheets, source)
        if sheet is None:
            return
        rows = _rows(sheet)
        if (header := find_header(rows, source)) is None:
            raise missing_header(_rows(sheet), source)
        width = len(header.cells)
        padded = (Row(row.line, row.cells + [""] * (width - len(row.cells))) for row in rows)
        yield from read_rows(header, padded, source)


def _choose_sheet(sheets: list[Any], source: Source) -> Any:
    """A sheet that is empty or hidden needs no choice."""
    if source.sheet is None:
        found = [sheet for sheet in sheets if sheet.sheet_state == "visible" and any(_rows(sheet))]
        if len(found) <= 1:
            return found[0] if found else None
        problem = f"this workbook has the sheets {list_names(sheet.title for sheet in found)}; choose one with --sheet"
        raise InputError(source.name, None, problem)
    for sheet in sheets:
        if sheet.title.strip().casefold() == source.sheet.strip().casefold():
            return sheet
    problem = f'there is no sheet "{source.sheet}"; the sheets are {list_names(sheet.title for sheet in sheets)}'
    raise InputError(source.name, None, problem)


def _rows(sheet: Any) -> Iterator[Row]:
    """Those that are not blank."""
    sheet.reset_dimensions()  # Some programs state a wrong size.
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        cells = [_as_text(value) for value in values]
        if any(cell.strip() for cell in cells):
            yield Row(number, cells)


def _as_text(value: Any) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unescape(str(value))
