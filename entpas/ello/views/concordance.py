"""Occurrences as a CSV file for a spreadsheet, one to a row."""

import json
from collections.abc import Sequence
from typing import Any

from entpas.ello.document import Document, Occurrence, Span
from entpas.views.csv import Cell, csv_header, csv_rows

_CONTEXT = 80  # The most characters on each side.
_FIELDS = ("antecedent", "connective", "relation", "antecedent_type")
_PERCENTS = tuple(f"{name}_percent" for name in _FIELDS)
_HEADER = (
    *("id", "offset", "before", "pronoun", "after", *_FIELDS, *_PERCENTS, "connective_form"),
    *("sentence", "antecedent_start", "antecedent_end", "other_fields"),
)
_NOT_KEPT = ("id", "occurrences")


def concordance_header(delimiter: str = ",", columns: Sequence[str] = ()) -> str:
    """`columns` are the input's own. One with a name of ours is told apart."""
    own = [f"input_{column}" if column in _HEADER else column for column in columns if column not in _NOT_KEPT]
    return csv_header([*_HEADER, *own], delimiter)


def concordance_rows(document: Document, delimiter: str = ",", columns: Sequence[str] = ()) -> str:
    """A field of the input that is not among `columns` goes under `other_fields`, as JSON."""
    fields = {key: value for key, value in document.fields.items() if key not in _NOT_KEPT}
    own = [_cell(fields.pop(column, None)) for column in columns if column not in _NOT_KEPT]
    others = {key: value for key, value in fields.items() if value is not document.text}
    ending = [_cell(others or None), *own]
    return csv_rows((_row(document, occurrence) + ending for occurrence in document.occurrences), delimiter)


def _cell(value: Any) -> Cell:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


def _row(document: Document, occurrence: Occurrence) -> list[Cell]:
    start, end = occurrence.pronoun
    before = document.shown(Span(start, start), before=_CONTEXT + 1)
    after = document.shown(Span(end, end), after=_CONTEXT + 1)
    row: list[Cell] = [document.id, start, _whole_words(before[::-1])[::-1], document.shown(occurrence.pronoun)]
    row.append(_whole_words(after))
    row += [document.shown(span) if span else "" for span in (occurrence.antecedent, occurrence.connective)]
    row += [label.value if label else "" for label in (occurrence.relation, occurrence.antecedent_type)]
    # Whole percentages read the same with a decimal comma.
    confidence = occurrence.confidence
    row += [round(100 * confidence[name]) if name in confidence else "" for name in _FIELDS]
    return [*row, occurrence.connective_form or "", occurrence.sentence, *(occurrence.antecedent or (None, None))]


def _whole_words(context: str) -> str:
    """`context` has one character more than fits, which shows whether its last word is whole."""
    if len(context) <= _CONTEXT:
        return context
    while context and not context[-1].isspace():
        context = context[:-1]
    return context
