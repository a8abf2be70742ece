"""Japanese documents from any of the formats that `entpas analyze` reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from entpas.errors import InputError
from entpas.japanese.document import Document
from entpas.japanese.jumanpp import parse_jumanpp
from entpas.japanese.knp import KnpDocument, parse_document, split_text
from entpas.japanese.raw_text import RawText
from entpas.json_lines import Record, parse_records
from entpas.text_files import decode, split_lines

FORMATS = {".txt": "text", ".jsonl": "jsonl", ".knp": "knp", ".jumanpp": "jumanpp", ".juman": "jumanpp"}

MAX_CHARACTERS = 8000
"""Of one document. Every phrase is a candidate for every predicate, so memory grows with the square of the length."""


@dataclass(frozen=True)
class Input:
    document: Document | RawText
    knp: KnpDocument | None = None
    """The lines that it was read from, which KNP output keeps."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Those of its JSON line, which JSON output keeps."""


def parse_inputs(content: bytes, source: str, file_format: str) -> Iterator[Input]:
    text = decode(content, source)
    if file_format == "jsonl":
        yield from (input_of_record(record, source) for record in parse_records(split_lines(text, source), source))
    elif file_format == "knp":
        for knp in split_text(text, source):
            yield Input(check_length(parse_document(knp), source, knp.line), knp)
    elif file_format == "jumanpp":
        yield from (Input(check_length(parse_jumanpp(knp), source, knp.line)) for knp in split_text(text, source))
    else:
        yield Input(check_length(RawText(Path(source).stem, text), source))


def input_of_record(record: Record, source: str) -> Input:
    """`knp` holds one document in KNP format, and comes before `text`."""
    fields = {key: value for key, value in record.fields.items() if key != "knp"}
    if isinstance(knp := record.fields.get("knp"), str):
        found = list(split_text(knp, record.id))
        if len(found) > 1:
            raise InputError(source, record.line, f'"knp" holds {len(found)} documents; give each its own line')
        document = parse_document(found[0]) if found else Document(record.id, "", (), ())
        document = replace(document, id=record.id) if "id" in fields else document
        return Input(check_length(document, source, record.line), next(iter(found), None), fields)
    if not isinstance(text := fields.get("text"), str):
        raise InputError(source, record.line, 'expected an object with a string as its "text"')
    return Input(check_length(RawText(record.id, text), source, record.line), fields=fields)


def check_length(document: Document | RawText, source: str, line: int | None = None) -> Document | RawText:
    if (length := len("".join(document.text.split()))) > MAX_CHARACTERS:
        problem = f"this document has {length:,} characters, and the limit is {MAX_CHARACTERS:,}; split it into parts"
        raise InputError(source, line, problem)
    return document
