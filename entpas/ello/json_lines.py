"""Documents as JSON lines: `{"id", "text"}`, perhaps with labels."""

from typing import Any

from entpas.ello.clean_text import CleanText
from entpas.ello.document import AntecedentType, Document, Occurrence, Relation, Span
from entpas.ello.pronouns import NEUTER_PRONOUNS, find_pronouns
from entpas.errors import InputError
from entpas.io.json_lines import Record, text_of


def document_of_record(record: Record, source: str) -> Document:
    """Labels are a list of `occurrences`, as entpas writes them, or the keys of one occurrence beside `text`."""
    text, fields = text_of(record, source), record.fields
    try:
        labels = fields.get("occurrences", [fields] if "pronoun" in fields else [])
        if not isinstance(labels, list) or not all(isinstance(each, dict) for each in labels):
            raise ValueError('"occurrences" must be a list of objects')
        occurrences = tuple(_occurrence(each, text) for each in labels)
    except ValueError as error:
        raise InputError(source, record.line, str(error)) from error
    return Document(record.id, text, occurrences, source=source, line=record.line, fields=fields)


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
