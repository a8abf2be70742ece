"""The one place where a user's bytes become text."""

import csv
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple, cast

from entpas.errors import InputError
from entpas.io.limits import MAX_LINE, check_line

BYTE_ORDER_MARK = "\ufeff"
USUAL_ENCODINGS = "cp932 (Shift_JIS as Windows saves it), utf-16, utf-16-le, euc-jp, iso-2022-jp or cp1252"
_UNDECODED = re.compile("[\udc80-\udcff]")
# UTF-16 with no byte-order mark and ISO-2022-JP can be valid UTF-8, but then they have these control characters.
_MISREAD = re.compile(r"[\udc80-\udcff\x00-\x06]|\x1b(?:\$[@B(]|\([IJ])")
_ADVICE = f"save the file as UTF-8, or give its encoding with --encoding, such as {USUAL_ENCODINGS}"


class Line(NamedTuple):
    number: int
    text: str


def is_gzipped(path: Path | str) -> bool:
    return Path(path).suffix.lower() == ".gz"


def without_gz(path: Path | str) -> Path:
    return Path(path).with_suffix("") if is_gzipped(path) else Path(path)


def ending_of(path: Path | str) -> str:
    """Such as `.txt`, for `notes.TXT.gz` too."""
    return without_gz(path).suffix.lower()


def without_byte_order_mark(text: str) -> str:
    return text.removeprefix(BYTE_ORDER_MARK)


@dataclass(frozen=True)
class Source:
    """A file, perhaps gzipped, or standard input, or bytes at hand, with what the user said of how to read it."""

    name: str
    encoding: str | None = None
    """By default UTF-8, or what an XML file declares."""
    content: bytes | None = None
    is_stdin: bool = False
    unique_name: str | None = None
    """Tells it from the other files of a run, such as `2023/a`."""
    text_column: str | None = None
    id_column: str | None = None
    speaker_column: str | None = None
    sheet: str | None = None

    @property
    def default_id(self) -> str:
        """What its documents are named after, where they have no id of their own."""
        return self.unique_name or without_gz(self.name).stem

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self._open_stored_bytes() as file:
                if is_gzipped(self.name):
                    with gzip.open(file) as unpacked:
                        yield cast(IO[bytes], unpacked)
                else:
                    yield file
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(self.name, None, getattr(error, "strerror", None) or str(error)) from error
        except UnicodeError as error:
            raise undecodable(self.name, self.encoding) from error

    def _open_stored_bytes(self) -> AbstractContextManager[IO[bytes]]:
        if self.content is not None:
            return io.BytesIO(self.content)
        if self.is_stdin:
            return nullcontext(sys.stdin.buffer)
        return open(self.name, "rb")

    @contextmanager
    def open_text(self, newline: str | None = "") -> Iterator[IO[str]]:
        """Bytes that do not decode are escaped, for `check_decoded` to find. So they spoil only their own document."""
        with self.open() as file:
            text = io.TextIOWrapper(file, self.encoding or "utf-8", "surrogateescape", newline)
            try:
                yield text
            finally:
                text.detach()

    def raw_lines(self, newline: str | None = "") -> Iterator[str]:
        """Every line, with its line end. One past MAX_LINE is cut just after it, for its reader to refuse."""
        with self.open_text(newline) as file:
            while line := file.readline(MAX_LINE + 1):
                rest = line
                while len(rest) > MAX_LINE and not rest.endswith(("\n", "\r")):
                    rest = file.readline(MAX_LINE + 1)
                yield line

    def lines(self) -> Iterator[Line]:
        return number_lines(self.raw_lines(newline=None))

    def head(self, limit: int) -> str:
        """The text, or enough of it to be past `limit`. Line ends stay, so that offsets index the user's text."""
        with self.open_text() as file:
            return without_byte_order_mark(file.read(limit + 2))


def check_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise ValueError(f"there is no encoding {name!r}; try {USUAL_ENCODINGS}") from error
    return name


def undecodable(file_name: str, encoding: str | None) -> InputError:
    return InputError(file_name, None, f"cannot decode this as {encoding}; {_ADVICE}")


def check_decoded(text: str, file_name: str, line: int = 1) -> str:
    """`line` is the number of the text's first line."""
    if found := _MISREAD.search(text):
        line += text.count("\n", 0, found.start())
        cause = "" if _UNDECODED.match(found[0]) else f", which has the control character {found[0][0]!r}"
        raise InputError(file_name, line, f"cannot decode this line{cause}; {_ADVICE}")
    return text


def number_lines(lines: Iterable[str]) -> Iterator[Line]:
    """Yields the lines that are not blank, without trailing spaces or line ends."""
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE:
            yield Line(number, line)  # It was cut, and trimming could make it pass for a whole line.
            continue
        # Files joined with `cat` have a byte-order mark at the start of each.
        text = without_byte_order_mark(line).rstrip(" \t\r\n")
        if text and not text.isspace():
            yield Line(number, text)


def split_lines(text: str, file_name: str) -> Iterator[Line]:
    for line in number_lines(io.StringIO(text, newline=None)):
        check_line(line.text, file_name, line.number)
        yield line


def read_lines(path: Path | str) -> Iterator[Line]:
    """The lines of a list or a table that goes with a corpus, which is always UTF-8."""
    for line in Source(str(path)).lines():
        check_line(line.text, str(path), line.number)
        if _MISREAD.search(line.text):
            raise InputError(str(path), line.number, "this is not UTF-8 text; save the file as UTF-8")
        yield line


def read_cells(path: Path | str) -> Iterator[tuple[int, list[str]]]:
    """Yields the number and the cells of each line of a tab-separated file, quoted or not."""
    for number, text in read_lines(path):
        try:
            yield number, [cell.strip(" ") for cell in next(csv.reader([text], delimiter="\t"))]
        except csv.Error as error:
            raise InputError(str(path), number, str(error)) from error
