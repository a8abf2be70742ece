"""Occurrences as a CSV file for a spreadsheet, one to a row."""

from entpas.ello.document import Document, Occurrence, Span
from entpas.views.csv import Cell, csv_header, csv_rows

_CONTEXT = 80  # characters on each side
_FIELDS = ("antecedent", "connective", "relation", "antecedent_type")
_PERCENTS = tuple(f"{name}_percent" for name in _FIELDS)
_HEADER = ("id", "offset", "before", "pronoun", "after", *_FIELDS, *_PERCENTS, "connective_form")


def concordance_header(delimiter: str = ",") -> str:
    return csv_header(_HEADER, delimiter)


def concordance_rows(document: Document, delimiter: str = ",") -> str:
    return csv_rows((_row(document, occurrence) for occurrence in document.occurrences), delimiter)


def _row(document: Document, occurrence: Occurrence) -> list[Cell]:
    start, end = occurrence.pronoun
    before, after = document.shown(Span(start, start), before=_CONTEXT), document.shown(Span(end, end), after=_CONTEXT)
    row: list[Cell] = [document.id, start, before, document.shown(occurrence.pronoun), after]
    row += [document.shown(span) if span else "" for span in (occurrence.antecedent, occurrence.connective)]
    row += [label.value if label else "" for label in (occurrence.relation, occurrence.antecedent_type)]
    # Whole percentages read the same with a decimal comma.
    confidence = occurrence.confidence
    row += [round(100 * confidence[name]) if name in confidence else "" for name in _FIELDS]
    return [*row, occurrence.connective_form or ""]
