"""Tables 2 and 3: what a corpus holds."""

from collections import Counter
from collections.abc import Iterable

from entpas.ello.clean_text import clean_words
from entpas.ello.document import AntecedentType, Document, Relation


def count_labels(documents: Iterable[Document]) -> dict[str, dict[str, int]]:
    """A markable that several pronouns share counts once. Connectives are in lower case, the commonest first."""
    tags = Counter(ANTECEDENT=0, CONNECTIVE_PHRASE=0, ELLO=0)
    labels: Counter[Relation | AntecedentType | None] = Counter()
    phrases: Counter[str] = Counter()
    for document in documents:
        occurrences = document.occurrences
        antecedents = {occurrence.antecedent for occurrence in occurrences if occurrence.antecedent}
        connectives = sorted({occurrence.connective for occurrence in occurrences if occurrence.connective})
        tags.update(ANTECEDENT=len(antecedents), CONNECTIVE_PHRASE=len(connectives), ELLO=len(occurrences))
        labels.update(
            label for occurrence in occurrences for label in (occurrence.relation, occurrence.antecedent_type)
        )
        phrases.update(clean_words(span.of(document.text)).lower() for span in connectives)
    return {
        "tags": dict(tags),
        "relations": {label.value: labels[label] for label in Relation},
        "antecedent_types": {label.value: labels[label] for label in AntecedentType},
        "connectives": dict(phrases.most_common()),
    }
