"""Japanese documents from any of the formats that `entpas analyze` reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from entpas.errors import InputError
from entpas.io.json_lines import Record, text_of
from entpas.io.sources import Source
from entpas.io.units import Unit, record_units, text_unit
from entpas.japanese.document import Document
from entpas.japanese.jumanpp import parse_jumanpp
from entpas.japanese.knp import KnpDocument, parse_document, split_documents, split_text
from entpas.japanese.raw_text import RawText

FORMATS = {".txt": "text", ".jsonl": "jsonl", ".knp": "knp", ".jumanpp": "jumanpp", ".juman": "jumanpp"}


@dataclass(frozen=True)
class Input:
    document: Document | RawText
    knp: KnpDocument | None = None
    """The lines that it was read from, which KNP output keeps."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Those of its JSON line, which JSON output keeps."""


def split_source(source: Source, file_format: str | None, group: str = "id") -> Iterator[Unit]:
    """Each loads as an Input. With no format, it is text."""
    if file_format == "jsonl":
        yield from record_units(source, input_of_record)
    elif file_format in ("knp", "jumanpp"):
        load = _input_of_knp if file_format == "knp" else _input_of_jumanpp
        for knp in split_documents(source.lines(), source.name, group):
            yield Unit(knp.id, sum(len(each.lines) for each in knp.sentences), partial(load, knp))
    else:
        yield text_unit(source, _input_of_text, guessed=file_format is None)


def _input_of_knp(knp: KnpDocument) -> Input:
    return Input(parse_document(knp), knp)


def _input_of_jumanpp(knp: KnpDocument) -> Input:
    return Input(parse_jumanpp(knp))


def _input_of_text(document_id: str, text: str) -> Input:
    return Input(RawText(document_id, text))


def input_of_record(record: Record, source: str) -> Input:
    """`knp` holds one document in KNP format, and comes before `text`."""
    fields = {key: value for key, value in record.fields.items() if key != "knp"}
    if isinstance(knp := record.fields.get("knp"), str):
        found = list(split_text(knp, record.id))
        if len(found) > 1:
            raise InputError(source, record.line, f'"knp" holds {len(found)} documents; give each its own line')
        document = parse_document(found[0]) if found else Document(record.id, "", (), ())
        document = replace(document, id=record.id) if "id" in fields else document
        return Input(document, next(iter(found), None), fields)
    return Input(RawText(record.id, text_of(record, source)), fields=fields)
