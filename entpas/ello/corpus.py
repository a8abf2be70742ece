"""Finds and reads Spanish documents, in any of their formats."""

from collections.abc import Iterator
from pathlib import Path

from entpas.corpora import read_documents
from entpas.ello.document import Document
from entpas.ello.json_lines import parse_json_lines
from entpas.ello.palinka import parse_palinka
from entpas.text_files import decode, read_bytes, split_lines

FORMATS = {".txt": "text", ".jsonl": "jsonl", ".xml": "xml"}


def read_corpus(location: Path | str, ids: Path | str | None = None) -> Iterator[Document]:
    """A labelled corpus: an XML or JSON lines file, a folder of XML files, or `FOLDER::IDS`."""

    def read_file(file: Path) -> Iterator[Document]:
        return parse(read_bytes(file), str(file), "jsonl" if file.suffix.lower() == ".jsonl" else "xml")

    return read_documents(location, ids, ".xml", read_file)


def parse(content: bytes, source: str, file_format: str) -> Iterator[Document]:
    if file_format == "xml":
        return parse_palinka(content, source)
    text = decode(content, source)
    if file_format == "jsonl":
        return parse_json_lines(split_lines(text, source), source)
    return iter([Document(Path(source).stem, text, source=source)])
