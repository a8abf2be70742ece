"""What a corpus is for either language: a file or a folder, and perhaps a list of ids."""

import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Protocol, TypeVar

from entpas.errors import InputError
from entpas.io.folders import Listing
from entpas.io.sources import read_lines

IDS_SEPARATOR = "::"
_logger = logging.getLogger(__name__)


class _Located(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def source(self) -> str: ...
    @property
    def line(self) -> int | None: ...


_Document = TypeVar("_Document", bound=_Located)


def read_documents(
    location: Path | str, ids: Path | str | None, suffix: str, read_file: Callable[[Path], Iterable[_Document]]
) -> Iterator[_Document]:
    """Yields a folder's documents in the order of their files' names, or those of `ids` in its order.

    AllenNLP passes a reader one string, so `FOLDER::IDS` is the same as giving `ids`.
    """
    path, _, ids_in_location = str(location).partition(IDS_SEPARATOR)
    documents = (document for file in find_files(Path(path), suffix) for document in read_file(file))
    ids = ids or ids_in_location
    return _select(documents, Path(ids), path) if ids else documents


def find_files(path: Path, *endings: str) -> list[Path]:
    """The files of a corpus. It is scored or trained on whole, so a folder that cannot be read is an error."""
    if not path.is_dir():
        return [path]
    listing = Listing.of_folder(path, endings)
    if listing.faults:
        raise listing.faults[0]
    listing.check_not_empty()
    if note := listing.note():
        _logger.warning(note)
    return [path / file for file in listing.files]


def _select(documents: Iterator[_Document], ids: Path, corpus: str) -> Iterator[_Document]:
    wanted = {line.text.strip(): line.number for line in read_lines(ids)}
    if not wanted:
        raise InputError(str(ids), None, "this list has no document id")
    found: dict[str, _Document] = {}
    for document in documents:
        if document.id in found:
            problem = f"document {document.id} is also in {found[document.id].source}"
            raise InputError(document.source, document.line, problem)
        if document.id in wanted:
            found[document.id] = document
    for document_id, line_number in wanted.items():
        if document_id not in found:
            raise InputError(str(ids), line_number, f"document {document_id} is not in {corpus}")
    return (found[document_id] for document_id in wanted)
