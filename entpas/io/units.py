"""A document that has been found but not yet parsed, so that its faults stay its own."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, NoReturn

from entpas.errors import InputError

TYPED_LINES = "typed lines"
"""The format of text that is typed at a terminal, where each line is a document."""


class Unit(NamedTuple):
    id: str | None
    size: int
    """Roughly the characters of its text, to keep a batch small."""
    load: "partial[Any]"
    """Parses it, or raises an InputError. Its arguments hold all that was read, and can be pickled."""
    columns: tuple[str, ...] = ()
    """The other keys of its JSON line or its row, beside the text's."""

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
