"""Documents as JSON lines: `{"id", "text"}`, perhaps with labels."""

from collections.abc import Iterable, Iterator
from typing import Any

from entpas.ello.clean_text import CleanText
from entpas.ello.document import AntecedentType, Document, Occurrence, Relation, Span
from entpas.ello.pronouns import NEUTER_PRONOUNS, find_pronouns
from entpas.errors import InputError
from entpas.json_lines import parse_records
from entpas.text_files import Line


def parse_json_lines(lines: Iterable[Line], source: str) -> Iterator[Document]:
    """Labels are a list of `occurrences`, as entpas writes them, or the keys of one occurrence beside `text`."""
    for document_id, record, number in parse_records(lines, source):
        try:
            if not isinstance(text := record.get("text"), str):
                raise ValueError('expected an object with a string as its "text"')
            labels = record.get("occurrences", [record] if "pronoun" in record else [])
            if not isinstance(labels, list) or not all(isinstance(each, dict) for each in labels):
                raise ValueError('"occurrences" must be a list of objects')
            occurrences = tuple(_occurrence(each, text) for each in labels)
        except ValueError as error:
            raise InputError(source, number, str(error)) from error
        yield Document(document_id, text, occurrences, source=source, line=number, fields=record)


def _occurrence(record: dict[str, Any], text: str) -> Occurrence:
    def span(key: str) -> Span:
        match record.get(key):
            case [int(start), int(end)] if 0 <= start < end <= len(text) and CleanText(text[start:end]).text.strip():
                return Span(start, end)
        raise ValueError(f'"{key}" must be [start, end] of some words in the text')

    if not find_pronouns(found := span("pronoun").of(text), NEUTER_PRONOUNS):
        raise ValueError(f'"pronoun" points at {found[:30]!r}; was the text changed after it was labelled?')
    antecedent, connective = (None if record.get(key) is None else span(key) for key in ("antecedent", "connective"))
    relation, antecedent_type = (str(record.get(key) or "").upper() for key in ("relation", "antecedent_type"))
    return Occurrence(
        span("pronoun"),
        antecedent,
        connective,
        Relation(relation) if relation else None,
        AntecedentType(antecedent_type) if antecedent_type else None,
    )
