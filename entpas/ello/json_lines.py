"""Documents as JSON lines: `{"id", "text"}`, perhaps with labels."""

from typing import Any

from entpas.ello.clean_text import clean_words
from entpas.ello.document import AntecedentType, Document, Occurrence, Relation, Span
from entpas.ello.lexicon import NEUTER_PRONOUNS, RELATIVES
from entpas.ello.pronouns import find_pronouns, form_of
from entpas.errors import InputError
from entpas.io.json_lines import Record, text_of
from entpas.reading.blocks import Prose


def document_of_record(record: Record, file_name: str, prose: Prose | None = None) -> Document:
    """A text to resolve. Its `occurrences` or `pronoun` are labels if they have that form, or else the user's own."""
    labels = _labels_in(record.fields)
    if isinstance(labels, list) and all(_is_label(label) for label in labels):
        return labelled_document(record, file_name, prose)
    return Document(record.id, text_of(record, file_name), source=file_name, line=record.line, fields=record.fields)


def labelled_document(record: Record, file_name: str, prose: Prose | None = None) -> Document:
    """A document of a labelled corpus, where labels of another form are a fault."""
    text, labels = text_of(record, file_name), _labels_in(record.fields)
    try:
        if not isinstance(labels, list) or not all(isinstance(label, dict) for label in labels):
            raise ValueError('"occurrences" must be a list of objects')
        occurrences = tuple(_occurrence(label, text) for label in labels)
    except ValueError as error:
        raise InputError(file_name, record.line, str(error)) from error
    return Document(record.id, text, occurrences, source=file_name, line=record.line, fields=record.fields, prose=prose)


def _labels_in(fields: dict[str, Any]) -> Any:
    """Labels are a list of `occurrences`, as entpas writes them, or the keys of one occurrence beside `text`."""
    return fields.get("occurrences", [fields] if "pronoun" in fields else [])


def _is_label(label: Any) -> bool:
    return isinstance(label, dict) and isinstance(label.get("pronoun"), list)


def _occurrence(label: dict[str, Any], text: str) -> Occurrence:
    def span(key: str) -> Span:
        match label.get(key):
            case [int(start), int(end)] if 0 <= start < end <= len(text) and clean_words(text[start:end]):
                return Span(start, end)
        raise ValueError(f'"{key}" must be [start, end] of some words in the text')

    found = span("pronoun").of(text)
    if form_of(found) not in RELATIVES and not find_pronouns(found, NEUTER_PRONOUNS):
        raise ValueError(f'"pronoun" points at {found[:30]!r}; was the text changed after it was labelled?')
    antecedent, connective = (None if label.get(key) is None else span(key) for key in ("antecedent", "connective"))
    relation, antecedent_type = (str(label.get(key) or "").upper() for key in ("relation", "antecedent_type"))
    return Occurrence(
        span("pronoun"),
        antecedent,
        connective,
        Relation(relation) if relation else None,
        AntecedentType(antecedent_type) if antecedent_type else None,
    )
