"""Japanese documents from any of the formats that `entpas analyze` reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from entpas.errors import InputError
from entpas.io.json_lines import Record, text_of
from entpas.io.sources import Source
from entpas.io.units import Unit
from entpas.japanese.document import Document
from entpas.japanese.knp import KnpDocument, split_documents, split_text
from entpas.japanese.knp.jumanpp import parse_jumanpp, parse_knp_input
from entpas.japanese.raw_text import RawText
from entpas.reading import documents
from entpas.reading.blocks import Prose

FORMATS = {**documents.FORMATS, ".knp": "knp", ".jumanpp": "jumanpp", ".juman": "jumanpp"}


@dataclass(frozen=True)
class Input:
    """A document to analyse, with what its output must keep of its input."""

    document: Document | RawText
    knp: KnpDocument | None = None
    """The lines that it was read from, which KNP output keeps."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Those of its JSON line, which JSON output keeps."""


def split_source(source: Source, file_format: str | None, group: str = "id") -> Iterator[Unit]:
    """Each loads as an Input. With no format, it is text."""
    if file_format in ("knp", "jumanpp"):
        load = _input_of_knp if file_format == "knp" else _input_of_jumanpp
        for knp in split_documents(source.lines(), source.name, group):
            if group == "file" or (group == "id" and not knp.sentences[0].document_id):
                knp = replace(knp, id=source.default_id)
            yield Unit(knp.id, sum(len(sentence.lines) for sentence in knp.sentences), partial(load, knp))
    else:
        yield from documents.find_units(source, file_format, input_of_record)


def _input_of_knp(knp: KnpDocument) -> Input:
    document = parse_knp_input(knp)
    return Input(document, knp if isinstance(document, Document) else None)


def _input_of_jumanpp(knp: KnpDocument) -> Input:
    return Input(parse_jumanpp(knp))


def input_of_record(record: Record, file_name: str, prose: Prose | None = None) -> Input:
    """`knp` holds one document in KNP format, and comes before `text`."""
    knp = record.fields.get("knp")
    if not isinstance(knp, str) or (not knp.strip() and record.text_key in record.fields):
        return Input(RawText(record.id, text_of(record, file_name), prose=prose), fields=record.fields)
    fields = {key: value for key, value in record.fields.items() if key != "knp"}
    found = list(split_text(knp, record.id))
    if len(found) > 1:
        raise InputError(file_name, record.line, f'"knp" holds {len(found)} documents; give each its own line')
    if not found:
        return Input(Document(record.id, "", (), ()), fields=fields)
    loaded = _input_of_knp(found[0])
    return Input(replace(loaded.document, id=record.id) if "id" in fields else loaded.document, loaded.knp, fields)
