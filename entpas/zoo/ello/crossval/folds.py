"""Which documents each fold tests on."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from sklearn.model_selection import GroupKFold

from entpas.ello.document import Document
from entpas.errors import EntpasError, InputError
from entpas.io.sources import read_cells

Folds = dict[int, list[str]]


def find_folds_file(corpus: Path) -> Path | None:
    """folds.tsv, in the corpus's folder or beside it."""
    return next((file for folder in (corpus, corpus.parent) if (file := folder / "folds.tsv").is_file()), None)


def group_folds(documents: Sequence[Document], count: int) -> Folds:
    """Keeps each document whole, and evens out the numbers of occurrences."""
    ids = [document.id for document in documents for _ in document.occurrences]
    if not 2 <= count <= len(set(ids)):
        raise EntpasError(f"cannot make {count} folds of {len(set(ids))} labelled documents; set --num-folds")
    splits = GroupKFold(count).split(ids, groups=ids)
    return {fold: sorted({ids[row] for row in rows}) for fold, (_, rows) in enumerate(splits)}


def read_folds(path: Path, documents: Sequence[Document]) -> Folds:
    """A tab-separated file, whose header names the columns `id` and `fold`."""
    rows = list(read_cells(path))
    header_line, header = rows[0] if rows else (None, [])
    header = [name.lower() for name in header]
    if not {"id", "fold"} <= set(header):
        raise InputError(str(path), header_line, "expected a header with the columns id and fold, separated by tabs")

    known = {document.id for document in documents}
    fold_of: dict[str, int] = {}
    for number, cells in rows[1:]:
        row = defaultdict(str, zip(header, cells, strict=False))
        if not row["fold"].isdecimal():
            raise InputError(str(path), number, f"the fold must be a whole number, not {row['fold']!r}")
        if row["id"] not in known or row["id"] in fold_of:
            problem = "is listed twice" if row["id"] in known else "is not in the corpus"
            raise InputError(str(path), number, f"document {row['id']!r} {problem}")
        fold_of[row["id"]] = int(row["fold"])
    if missing := [document.id for document in documents if document.occurrences and document.id not in fold_of]:
        raise InputError(str(path), None, f"{len(missing)} documents have no fold, the first being {missing[0]}")
    if len(numbers := sorted(set(fold_of.values()))) < 2:
        raise InputError(str(path), None, "there must be two folds at least")
    return {fold: sorted(document_id for document_id in fold_of if fold_of[document_id] == fold) for fold in numbers}
