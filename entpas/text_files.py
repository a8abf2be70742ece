"""The one place where a user's bytes become text."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from entpas.errors import InputError

_NOT_UTF8 = "is not UTF-8 text; save it as UTF-8"


class Line(NamedTuple):
    number: int
    text: str


def number_lines(lines: Iterable[str], source: str) -> Iterator[Line]:
    """Yields the lines that are not blank, without trailing spaces or line ends."""
    try:
        for number, line in enumerate(lines, start=1):
            # Files joined with `cat` have a byte-order mark at the start of each.
            text = line.removeprefix("\ufeff").rstrip(" \t\r\n")
            if text.strip():
                yield Line(number, text)
    except UnicodeDecodeError as error:
        raise InputError(source, None, _NOT_UTF8) from error


def split_lines(text: str, source: str) -> Iterator[Line]:
    return number_lines(io.StringIO(text, newline=None), source)


def read_lines(path: Path | str) -> Iterator[Line]:
    try:
        with open(path, encoding="utf-8") as file:
            yield from number_lines(file, str(path))
    except OSError as error:
        raise InputError(str(path), None, error.strerror or str(error)) from error


def read_cells(path: Path | str) -> Iterator[tuple[int, list[str]]]:
    """Yields the number and the cells of each line of a tab-separated file, quoted or not."""
    for number, text in read_lines(path):
        try:
            yield number, [cell.strip(" ") for cell in next(csv.reader([text], delimiter="\t"))]
        except csv.Error as error:
            raise InputError(str(path), number, str(error)) from error


def read_bytes(path: Path | str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(str(path), None, error.strerror or str(error)) from error


def decode(content: bytes, source: str) -> str:
    """Line ends stay as they are, so that offsets index the user's text."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(source, error.object.count(b"\n", 0, error.start) + 1, _NOT_UTF8) from error
