"""The file format that synonyms and preferences share: tab-separated words, a count and a document id."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from entpas.errors import InputError
from entpas.io.sources import read_cells


class Row(NamedTuple):
    words: tuple[str, ...]
    times: int = 1
    document: str = ""
    """Where it was seen. A model that analyses that document in training does not count the row."""


def count_rows(entries: Iterable[tuple[str, ...]], document: str) -> Iterator[Row]:
    return (Row(words, times, document) for words, times in Counter(entries).items())


def read_table(path: Path | str, columns: tuple[str, ...]) -> Iterator[Row]:
    """`columns` names the words of a row. The count and the document that follow them are optional."""
    width = len(columns)
    for number, cells in read_cells(path):
        if cells[0].startswith("# "):
            continue
        times, document = (cells[width:] + ["", ""])[:2]
        if not width <= len(cells) <= width + 2 or not all(cells[:width]):
            expected = ", ".join(columns)
            raise InputError(str(path), number, f"expected {expected}, [count, [document]], separated by tabs")
        if times and not times.isdecimal():
            raise InputError(str(path), number, f"the count must be a whole number, not {times!r}")
        yield Row(tuple(cells[:width]), int(times or 1), document)


def format_table(rows: Iterable[Row], columns: tuple[str, ...]) -> Iterator[str]:
    yield "# " + "\t".join([*columns, "count", "document"]) + "\n"
    for row in rows:
        # A word of white space could not be read back, and is no clue.
        if all(word.strip() and "\t" not in word for word in row.words):
            words = ('"' + word.replace('"', '""') + '"' if '"' in word else word for word in row.words)
            yield "\t".join([*words, str(row.times), row.document]).rstrip("\t") + "\n"
