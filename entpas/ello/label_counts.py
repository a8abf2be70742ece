"""Tables 2 and 3: what a corpus holds, in all or by group."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from entpas.ello.clean_text import clean_words
from entpas.ello.document import AntecedentType, Document, Relation
from entpas.ello.pronouns import form_of
from entpas.errors import SettingError
from entpas.io.json_lines import list_names

Tables = dict[str, dict[str, int]]
PRONOUN = "pronoun"
"""To group by this is to group by the pronoun's form, and not by a column."""


class _Counts:
    """A markable that several pronouns share counts once."""

    def __init__(self) -> None:
        self._tags = Counter(ANTECEDENT=0, CONNECTIVE_PHRASE=0, ELLO=0)
        self._labels: Counter[Relation | AntecedentType | None] = Counter()
        self._connectives: Counter[str] = Counter()

    def add(self, document: Document) -> None:
        occurrences = document.occurrences
        antecedents = {occurrence.antecedent for occurrence in occurrences if occurrence.antecedent}
        connectives = sorted({occurrence.connective for occurrence in occurrences if occurrence.connective})
        self._tags.update(ANTECEDENT=len(antecedents), CONNECTIVE_PHRASE=len(connectives), ELLO=len(occurrences))
        for occurrence in occurrences:
            self._labels.update([occurrence.relation, occurrence.antecedent_type])
        self._connectives.update(form_of(span.of(document.text)) for span in connectives)

    def tables(self) -> Tables:
        return {
            "tags": dict(self._tags),
            "relations": {label.value: self._labels[label] for label in Relation},
            "antecedent_types": {label.value: self._labels[label] for label in AntecedentType},
            "connectives": dict(self._connectives.most_common()),
        }


def count_labels(documents: Iterable[Document]) -> Tables:
    """Connectives are in lower case, the commonest first."""
    counts = _Counts()
    for document in documents:
        counts.add(document)
    return counts.tables()


def count_by(documents: Iterable[Document], columns: Sequence[str]) -> list[tuple[dict[str, str], int, Tables]]:
    """Each group's values, its number of words, and its counts. A pronoun's words are those of the whole texts."""
    counts: defaultdict[tuple[str, ...], _Counts] = defaultdict(_Counts)
    words: Counter[tuple[str, ...]] = Counter()
    known = {"id": None, PRONOUN: None}
    others = [column for column in columns if column.casefold() != PRONOUN]
    for document in documents:
        fields = {key.casefold(): value for key, value in document.fields.items()} | {"id": document.id}
        known |= dict.fromkeys(fields)
        values = tuple(_as_text(fields.get(column.casefold())) for column in others)
        words[values] += len(re.findall(r"\w+", clean_words(document.text)))
        if len(others) == len(columns):
            counts[values].add(document)
            continue
        by_form = defaultdict(list)
        for occurrence in document.occurrences:
            by_form[form_of(occurrence.pronoun.of(document.text))].append(occurrence)
        for form, occurrences in by_form.items():
            counts[(*values, form)].add(replace(document, occurrences=tuple(occurrences)))
    for column in others:
        if column.casefold() not in known:
            raise SettingError(f'no document has "{column}" to group by; there are {list_names(known)}')
    return [
        (dict(zip([*others, PRONOUN], values, strict=False)), words[values[: len(others)]], counts[values].tables())
        for values in sorted(counts)
    ]


def _as_text(value: Any) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
