"""Finds the documents of a corpus: a file, a folder, or either with a list of ids."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from entpas.errors import InputError
from entpas.japanese.analysis import CASES
from entpas.japanese.annotation import Annotation
from entpas.japanese.document import Document
from entpas.japanese.knp.parsing import parse_annotated
from entpas.japanese.knp.splitting import KnpDocument, split_documents
from entpas.text_files import read_lines

IDS_SEPARATOR = "::"


def read_corpus(location: Path | str, ids: Path | str | None = None) -> Iterator[KnpDocument]:
    """Yields a folder's documents in the order of their files' names, or those of `ids` in its order.

    AllenNLP passes a reader one string, so `FOLDER::IDS` is the same as giving `ids`.
    """
    path, _, ids_in_location = str(location).partition(IDS_SEPARATOR)
    documents = (
        document for file in _knp_files(Path(path)) for document in split_documents(read_lines(file), str(file))
    )
    ids = ids or ids_in_location
    return _select(documents, Path(ids), path) if ids else documents


def load_annotated(location: Path | str, cases: Sequence[str] = CASES) -> tuple[tuple[Document, Annotation], ...]:
    """A whole corpus, parsed. The last one is kept, since several parts of a model are built from it."""
    return _parse_all(tuple(read_corpus(location)), tuple(cases))


@lru_cache(maxsize=1)
def _parse_all(documents: tuple[KnpDocument, ...], cases: tuple[str, ...]) -> tuple[tuple[Document, Annotation], ...]:
    return tuple(parse_annotated(document, cases) for document in documents)


def _knp_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(
        file for file in path.rglob("*") if file.suffix.lower() == ".knp" and file.is_file() and file.name[0] != "."
    )
    if not files:
        raise InputError(str(path), None, "this folder has no .knp file")
    return files


def _select(documents: Iterator[KnpDocument], ids: Path, corpus: str) -> Iterator[KnpDocument]:
    wanted = {line.text.strip(): line.number for line in read_lines(ids)}
    if not wanted:
        raise InputError(str(ids), None, "this list has no document id")
    found: dict[str, KnpDocument] = {}
    for document in documents:
        if document.id in found:
            problem = f"document {document.id} is also in {found[document.id].source}"
            raise InputError(document.source, document.sentences[0].lines[0].number, problem)
        if document.id in wanted:
            found[document.id] = document
    for document_id, line_number in wanted.items():
        if document_id not in found:
            raise InputError(str(ids), line_number, f"document {document_id} is not in {corpus}")
    return (found[document_id] for document_id in wanted)
