"""The one place where a user's bytes become text."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from entpas.errors import InputError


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
        raise InputError(source, None, "is not UTF-8 text; save it as UTF-8") from error


def read_lines(path: Path | str) -> Iterator[Line]:
    try:
        with open(path, encoding="utf-8") as file:
            yield from number_lines(file, str(path))
    except OSError as error:
        raise InputError(str(path), None, error.strerror or str(error)) from error
