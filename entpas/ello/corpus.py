"""Finds and reads Spanish documents, in any of their formats."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from entpas.ello.document import Document
from entpas.ello.json_lines import document_of_record
from entpas.ello.palinka.markup import read_markup
from entpas.ello.palinka.reading import document_of_markup
from entpas.io.corpora import ending_of, read_documents
from entpas.io.sources import Source
from entpas.io.units import Unit, record_units, text_unit

FORMATS = {".txt": "text", ".jsonl": "jsonl", ".xml": "xml"}


def read_corpus(location: Path | str, ids: Path | str | None = None, encoding: str | None = None) -> Iterator[Document]:
    """A labelled corpus: an XML or JSON lines file, a folder of XML files, or `FOLDER::IDS`."""

    def read_file(file: Path) -> Iterator[Document]:
        units = split_source(Source(str(file), encoding), "jsonl" if ending_of(file) == ".jsonl" else "xml")
        return (unit.load() for unit in units)

    return read_documents(location, ids, ".xml", read_file)


def split_source(source: Source, file_format: str | None) -> Iterator[Unit]:
    """Each loads as a Document. With no format, it is text."""
    if file_format == "xml":
        for markup in read_markup(source):
            yield Unit(markup.id, markup.length, partial(document_of_markup, markup, source.name))
    elif file_format == "jsonl":
        yield from record_units(source, document_of_record)
    else:
        yield text_unit(source, partial(Document, source=source.name), guessed=file_format is None)
