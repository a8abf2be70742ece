"""Finds the documents of a corpus: a file, a folder, or either with a list of ids."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from entpas.errors import InputError
from entpas.io.corpora import IDS_SEPARATOR, read_documents
from entpas.io.sources import Source
from entpas.japanese.analysis import CASES
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.document import Document
from entpas.japanese.knp.parsing import parse_annotated
from entpas.japanese.knp.splitting import KnpDocument, split_documents


def read_corpus(
    location: Path | str, ids: Path | str | None = None, encoding: str | None = None, group: str = "id"
) -> Iterator[KnpDocument]:
    """`location` is a file, a folder, or `FOLDER::IDS`."""

    def read_file(file: Path) -> Iterator[KnpDocument]:
        return split_documents(Source(str(file), encoding).lines(), str(file), group)

    folder, _, ids_in_location = str(location).partition(IDS_SEPARATOR)
    if ids := ids or ids_in_location:
        location, ids = _follow_kyoto_checkout(Path(folder), Path(ids))
    return read_documents(location, ids, ".knp", read_file)


def _follow_kyoto_checkout(folder: Path, ids: Path) -> tuple[Path, Path]:
    """The corpora keep `knp/` and `id/NAME` side by side, but a checkout of the Kyoto Corpus has them elsewhere.

    A config cannot look at the disk, so it names the usual places. That checkout's own `id/train.id` is for parsing,
    and lists documents that have no relations.
    """
    root = folder.parent
    if folder.name == "knp" and not folder.exists() and (root / "id/full").is_dir():
        if not (root / "dat/rel").is_dir():
            raise InputError(str(root), None, "this checkout of the Kyoto Corpus has no dat/rel; run its auto_conv")
        return root / "dat/rel", root / "id/full" / ids.name if ids.parent == root / "id" else ids
    return folder, ids


def load_annotated(location: Path | str, cases: Sequence[str] = CASES) -> tuple[tuple[Document, Annotation], ...]:
    """A whole corpus, parsed. The last one is kept, since several parts of a model are built from it."""
    return _parse_all(tuple(read_corpus(location)), tuple(cases))


@lru_cache(maxsize=1)
def _parse_all(documents: tuple[KnpDocument, ...], cases: tuple[str, ...]) -> tuple[tuple[Document, Annotation], ...]:
    return tuple(parse_annotated(document, cases) for document in documents)
