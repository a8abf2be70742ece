"""The one place where a user's bytes become text."""

import csv
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from entpas.errors import InputError
from entpas.io.limits import MAX_CHARACTERS, MAX_LINE, check_size

BYTE_ORDER_MARK = "\ufeff"
_UNDECODED = re.compile("[\udc80-\udcff]")
_ADVICE = "save the file as UTF-8, or give its encoding with --encoding"


class Line(NamedTuple):
    number: int
    text: str


def without_gz(path: Path | str) -> Path:
    return Path(path).with_suffix("") if Path(path).suffix.lower() == ".gz" else Path(path)


@dataclass(frozen=True)
class Source:
    """A file, perhaps gzipped, or standard input, or bytes at hand."""

    name: str
    encoding: str | None = None
    """By default UTF-8, or what an XML file declares."""
    content: bytes | None = None
    is_stdin: bool = False

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self._opener() as file:
                yield file
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(self.name, None, getattr(error, "strerror", None) or str(error)) from error
        except UnicodeError as error:
            raise InputError(self.name, None, f"cannot decode this; {_ADVICE}") from error

    def _opener(self) -> Any:
        if self.content is not None:
            return io.BytesIO(self.content)
        if self.is_stdin:
            return nullcontext(sys.stdin.buffer)
        return open(self.name, "rb") if without_gz(self.name) == Path(self.name) else gzip.open(self.name)  # noqa: SIM115

    @contextmanager
    def open_text(self, newline: str | None = "") -> Iterator[IO[str]]:
        """Bytes that do not decode are escaped, for `check_decoded` to find. So they spoil only their own document."""
        with self.open() as file:
            text = io.TextIOWrapper(file, self.encoding or "utf-8", "surrogateescape", newline)
            try:
                yield text
            finally:
                text.detach()

    def lines(self) -> Iterator[Line]:
        with self.open_text(newline=None) as file:
            yield from number_lines(iter(partial(file.readline, MAX_LINE + 1), ""), self.name)

    def head(self) -> str:
        """The text, or enough of it to be past the limit. Line ends stay, so that offsets index the user's text."""
        with self.open_text() as file:
            return file.read(MAX_CHARACTERS + 2).removeprefix("\ufeff")


def check_decoded(text: str, source: str, line: int = 1) -> str:
    if undecoded := _UNDECODED.search(text):
        raise InputError(source, line + text.count("\n", 0, undecoded.start()), f"cannot decode this line; {_ADVICE}")
    return text


def check_text(text: str, source: str) -> str:
    check_size(len(text), source)
    return check_decoded(text, source)


def number_lines(lines: Iterable[str], source: str) -> Iterator[Line]:
    """Yields the lines that are not blank, without trailing spaces or line ends."""
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE:
            raise InputError(source, number, f"this line is past the limit of {MAX_LINE:,} characters")
        # Files joined with `cat` have a byte-order mark at the start of each.
        text = line.removeprefix("\ufeff").rstrip(" \t\r\n")
        if text and not text.isspace():
            yield Line(number, text)


def split_lines(text: str, source: str) -> Iterator[Line]:
    return number_lines(io.StringIO(text, newline=None), source)


def read_lines(path: Path | str) -> Iterator[Line]:
    for number, text in Source(str(path)).lines():
        if _UNDECODED.search(text):
            raise InputError(str(path), number, "this is not UTF-8 text; save the file as UTF-8")
        yield Line(number, text)


def read_cells(path: Path | str) -> Iterator[tuple[int, list[str]]]:
    """Yields the number and the cells of each line of a tab-separated file, quoted or not."""
    for number, text in read_lines(path):
        try:
            yield number, [cell.strip(" ") for cell in next(csv.reader([text], delimiter="\t"))]
        except csv.Error as error:
            raise InputError(str(path), number, str(error)) from error
