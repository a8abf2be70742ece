"""A document that has been found but not yet parsed, so that its faults stay its own."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, NoReturn

from entpas.errors import InputError
from entpas.io.json_arrays import read_json_array
from entpas.io.json_lines import Record, read_json_lines
from entpas.io.limits import MAX_CHARACTERS, check_size
from entpas.io.sources import Source, check_decoded
from entpas.io.tables import read_table

TYPED_LINES = "typed lines"
"""The format of text that is typed at a terminal, where each line is a document."""
_MARKUP = re.compile(r'\s*(# S-ID:|\* -?\d+[DPAI]\s|\{\s*"|<\?xml )|.*\nEOS\s*\Z', re.DOTALL)


class Unit(NamedTuple):
    id: str | None
    size: int
    """Roughly the characters of its text, to keep a batch small."""
    load: "partial[Any]"
    """Parses it, or raises an InputError. Its arguments hold all that was read, and can be pickled."""

    @classmethod
    def failing(cls, error: InputError, document_id: str | None = None) -> "Unit":
        return cls(document_id, 0, partial(_raise, error))

    def content(self) -> bytes:
        """Differs between any two units that were read from different input."""
        return repr((self.id, self.load.args)).encode("utf-8")


def _raise(error: InputError) -> NoReturn:
    raise error


def to_the_fault(units: Iterable[Unit]) -> Iterator[Unit]:
    """A fault that stops the reading of a file becomes the file's last unit."""
    try:
        yield from units
    except InputError as error:
        yield Unit.failing(error)


def text_units(source: Source, file_format: str | None, build: Callable[[str, str], Any]) -> Iterator[Unit]:
    """`build` takes an id and a text. With no format, neither the user nor an ending said that it is plain text."""
    if file_format == TYPED_LINES:
        yield from _typed_units(source, build)
        return
    text = source.head(MAX_CHARACTERS)
    if file_format is None and _MARKUP.match(text):
        raise InputError(source.name, None, "this does not look like plain text; name its format with --input")
    check_size(len(text), source.name)
    yield Unit(source.default_id, len(text), partial(build, source.default_id, check_decoded(text, source.name)))


def _typed_units(source: Source, build: Callable[[str, str], Any]) -> Iterator[Unit]:
    for number, text in source.lines():
        text_id = f"{source.default_id}-{number}"
        try:
            yield Unit(text_id, len(text), partial(build, text_id, check_decoded(text, source.name, number)))
        except InputError as error:
            yield Unit.failing(error)


def record_units(source: Source, file_format: str, build: Callable[[Record, str], Any]) -> Iterator[Unit]:
    """`file_format` is one of RECORD_FORMATS, and `build` takes a record and its file's name."""
    if file_format == "jsonl":
        records = read_json_lines(source)
    elif file_format == "json":
        records = read_json_array(source)
    else:
        records = read_table(source, file_format)
    for record in records:
        if isinstance(record, InputError):
            yield Unit.failing(record)
        else:
            yield Unit(record.id, _size_of(record), partial(build, record, source.name))


def _size_of(record: Record) -> int:
    """Other strings count for less. They take memory, and KNP is some thirty times as long as its text."""
    size = 0
    for key, value in record.fields.items():
        if isinstance(value, str):
            size += len(value) if key == record.text_key else len(value) // 30
    return size
