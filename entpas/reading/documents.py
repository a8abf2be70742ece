"""The one table of readers: finds the documents of a file, in any format that both languages read."""

import importlib
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from entpas.errors import InputError
from entpas.io.json_arrays import read_json_array
from entpas.io.json_lines import Record, read_json_lines
from entpas.io.limits import MAX_CHARACTERS, check_size
from entpas.io.sources import Source, check_decoded, ending_of, without_gz
from entpas.io.tables import read_table
from entpas.io.units import TYPED_LINES, Unit
from entpas.reading.blocks import Prose
from entpas.reading.formats import transcript
from entpas.reading.formats.packed import content_of, refusing_damage

Build = Callable[[Record, str, Prose | None], Any]
"""Makes a language's document of a record, its file's name, and what is read of its text where that is not plain."""

RECORD_FORMATS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json", ".csv": "csv", ".tsv": "tsv"}
"""The formats that hold many documents, each with fields of its own."""
FORMATS = {
    **{".txt": "text", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".xhtml": "html"},
    **{".srt": "srt", ".vtt": "vtt", ".ass": "ass", ".ssa": "ass"},
    **{".docx": "docx", ".epub": "epub", ".pdf": "pdf", ".eml": "eml", ".xlsx": "xlsx", **RECORD_FORMATS},
}
"""The format of each ending."""
# These are known not to be plain prose. Where a language has a reader for one, that comes first.
_NOT_PROSE = (
    ".mhtml .xml .rtf .tex .yaml .yml .toml .ipynb .mbox .tmx .xlf .xliff .knp .juman .jumanpp .conll .conllu .doc .odt"
    " .pages .xls .ods .ppt .pptx .odp .msg .parquet .arrow .feather .sqlite .db .pkl .zip .tar .tgz .bz2 .xz .zst .7z"
    " .png .jpg .jpeg"
)
_MARKUP = re.compile(r'\s*(# S-ID:|\* -?\d+[DPAI]\s|\{\s*"|<\?xml |%PDF-|PK\x03\x04)|.*\nEOS\s*\Z', re.DOTALL)


def _late(module: str, function: str = "read") -> Callable[[Any], Any]:
    """A reader that is imported when it is first called."""
    return lambda given: getattr(importlib.import_module(f"entpas.reading.formats.{module}"), function)(given)


# These take a file's text, those take its Source, and the last give its records.
_TEXTS = {name: _late(name) for name in ("markdown", "html")}
_TEXTS |= {name: _late("subtitles", f"read_{name}") for name in ("srt", "vtt", "ass")}
_EXTRACTED = {"docx": _late("docx"), "epub": _late("epub"), "pdf": _late("pdf"), "eml": _late("mail")}
_RECORDS = {"jsonl": read_json_lines, "json": read_json_array, "xlsx": _late("xlsx")}
_RECORDS |= {name: partial(read_table, file_format=name) for name in ("csv", "tsv")}


def format_of(file_name: str, formats: Mapping[str, str]) -> str | None:
    """`formats` has the format of each ending that can be read. None is an ending that says nothing."""
    ending = ending_of(file_name)
    if ending in _NOT_PROSE.split() and ending not in formats:
        problem = f"this command has no reader for {ending} files yet; save it as plain text"
        raise InputError(file_name, None, f"{problem}, or add --input text to read it as it is anyway")
    return formats.get(ending)


def find_units(source: Source, file_format: str | None, build: Build) -> Iterator[Unit]:
    """With no format, neither the user nor an ending said that it is plain text."""
    name, document_id = source.name, source.default_id
    if file_format in _RECORDS:
        records = _RECORDS[file_format](source)
        for found in transcript.gather(records, source) if source.speaker_column else records:
            if isinstance(found, InputError):
                yield Unit.failing(found)
            elif isinstance(found, Record):
                columns = tuple(key for key in found.fields if key != found.text_key)
                yield Unit(found.id, _size_of(found), partial(build, found, name, None), columns)
            else:
                own_id, turns = found
                size = sum(len(text) for _, text in turns)
                yield Unit(own_id, size, partial(_load_transcript, own_id, turns, name, build=build))
    elif file_format == TYPED_LINES:
        for number, text in source.lines():
            own_id = f"{document_id}-{number}"
            yield Unit(own_id, len(text), partial(_load_text, own_id, text, None, name, number, build=build))
    elif file_format in _EXTRACTED:
        content = content_of(source)
        held = Source(str(without_gz(name)), source.encoding, content)
        yield Unit(document_id, len(content), partial(_load_extracted, document_id, held, file_format, build=build))
    else:
        text = source.head(MAX_CHARACTERS)
        if file_format is None and _MARKUP.match(text):
            raise InputError(name, None, "this does not look like plain text; name its format with --input")
        check_size(len(text), name)
        yield Unit(document_id, len(text), partial(_load_text, document_id, text, file_format, name, 1, build=build))


def _load_text(document_id: str, text: str, file_format: str | None, file_name: str, line: int, build: Build) -> Any:
    check_decoded(text, file_name, line)
    try:
        prose = _TEXTS[file_format](text) if file_format in _TEXTS else None
    except InputError as error:  # A reader of text knows the line, but not the file.
        raise InputError(file_name, error.line, error.problem) from error
    return build(Record(document_id, {"text": text}, None), file_name, prose)


def _load_extracted(document_id: str, source: Source, file_format: str, build: Build) -> Any:
    with refusing_damage(source, file_format):
        prose = _EXTRACTED[file_format](source)
    return build(Record(document_id, {"text": prose.text}, None), source.name, prose)


def _load_transcript(document_id: str, turns: list[transcript.Turn], file_name: str, build: Build) -> Any:
    prose = transcript.read(turns)
    return build(Record(document_id, {"text": prose.text}, None), file_name, prose)


def _size_of(record: Record) -> int:
    """Other strings count for less. They take memory, and KNP is some thirty times as long as its text."""
    size = 0
    for key, value in record.fields.items():
        if isinstance(value, str):
            size += len(value) if key == record.text_key else len(value) // 30
    return size
