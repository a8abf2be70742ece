"""A document that has been found but not yet parsed, so that its faults stay its own."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, NoReturn

from entpas.errors import InputError
from entpas.io.json_lines import Record, parse_record
from entpas.io.sources import Source, check_text, without_gz

_MARKUP = re.compile(r'\s*(# S-ID:|\* -?\d+[DPAI]\s|\{\s*"|<\?xml )|.*\nEOS\s*\Z', re.DOTALL)


class Unit(NamedTuple):
    id: str | None
    size: int
    """Roughly its characters, to keep a batch small."""
    load: Callable[[], Any]
    """Parses it, or raises an InputError. It can be pickled."""

    @classmethod
    def failing(cls, error: InputError, document_id: str | None = None) -> "Unit":
        return cls(document_id, 0, partial(_raise, error))


def _raise(error: InputError) -> NoReturn:
    raise error


def to_the_fault(units: Iterable[Unit]) -> Iterator[Unit]:
    """A fault that stops the reading of a file becomes the file's last unit."""
    try:
        yield from units
    except InputError as error:
        yield Unit.failing(error)


def text_unit(source: Source, build: Callable[[str, str], Any], guessed: bool = False) -> Unit:
    """`build` takes an id and a text. With `guessed`, neither the user nor an ending said that it is plain text."""
    text, document_id = source.head(), without_gz(source.name).stem
    if guessed and _MARKUP.match(text):
        raise InputError(source.name, None, "this does not look like plain text; name its format with --input")
    return Unit(document_id, len(text), partial(build, document_id, check_text(text, source.name)))


def record_units(source: Source, build: Callable[[Record, str], Any]) -> Iterator[Unit]:
    """`build` takes a JSON line and the source's name."""
    for line in source.lines():
        try:
            record = parse_record(line, source.name)
        except InputError as error:
            yield Unit.failing(error)
        else:
            yield Unit(record.id, len(line.text), partial(build, record, source.name))
