"""Finds and reads Spanish documents, in any of their formats."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from entpas.ello.document import Document
from entpas.ello.json_lines import document_of_record, labelled_document
from entpas.ello.palinka.markup import read_markup
from entpas.ello.palinka.reading import document_of_markup, read_palinka
from entpas.io.corpora import IDS_SEPARATOR, read_documents
from entpas.io.folders import Listing
from entpas.io.sources import Source, ending_of
from entpas.io.units import Unit
from entpas.reading import documents

FORMATS = {**documents.FORMATS, ".xml": "xml"}


def read_corpus(location: Path | str, ids: Path | str | None = None, encoding: str | None = None) -> Iterator[Document]:
    """A labelled corpus: an XML or JSON file, a folder of XML files, or `FOLDER::IDS`."""

    def read_file(file: Path) -> Iterator[Document]:
        source = Source(str(file), encoding)
        if file_format := documents.RECORD_FORMATS.get(ending_of(file)):
            return (unit.load() for unit in documents.find_units(source, file_format, labelled_document))
        return read_palinka(source)

    return read_documents(location, ids, ".xml", read_file)


def is_spanish(location: Path | str, encoding: str | None = None) -> bool:
    """Whether a labelled corpus is XML, or has the keys of Spanish labels. Either language may have JSON lines."""
    path = Path(str(location).partition(IDS_SEPARATOR)[0])
    if path.is_dir():
        endings = {ending_of(file.name) for file in Listing.of_folder(path, (".xml", ".knp", ".jsonl", ".txt")).files}
        return endings == {".xml"}
    file_format = documents.RECORD_FORMATS.get(ending_of(path))
    if file_format is None or not path.is_file():
        return ending_of(path) == ".xml"
    units = documents.find_units(Source(str(path), encoding), file_format, labelled_document)
    return any({"occurrences", "pronoun"}.intersection(unit.columns) for unit in islice(units, 100))


def split_source(source: Source, file_format: str | None) -> Iterator[Unit]:
    """Each loads as a Document. With no format, it is text."""
    if file_format == "xml":
        for markup in read_markup(source):
            document_id = None if markup.is_stray else markup.id
            yield Unit(document_id, markup.length, partial(document_of_markup, markup, source.name))
    else:
        yield from documents.find_units(source, file_format, document_of_record)
