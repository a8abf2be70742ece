"""The columns of every score and label tensor: none, the three exophors, then the document's phrases."""

from entpas.japanese.analysis import Exophor, Referent

NONE, AUTHOR, READER, UNSPECIFIED, FIRST_PHRASE = range(5)

_EXOPHOR_COLUMNS = {Exophor.AUTHOR: AUTHOR, Exophor.READER: READER, Exophor.UNSPECIFIED: UNSPECIFIED}
_COLUMN_EXOPHORS = {column: exophor for exophor, column in _EXOPHOR_COLUMNS.items()}


def column_of(referent: Referent) -> int:
    return _EXOPHOR_COLUMNS[referent] if isinstance(referent, Exophor) else FIRST_PHRASE + referent


def referent_of(column: int) -> Referent:
    """Of any column but NONE."""
    return column - FIRST_PHRASE if column >= FIRST_PHRASE else _COLUMN_EXOPHORS[column]
