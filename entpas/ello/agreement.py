"""Table 4: Cohen's κ between annotations of the same text."""

from collections import Counter
from collections.abc import Iterable
from statistics import mean
from typing import NamedTuple

from entpas.ello.document import Document, Span
from entpas.ello.windows import ANTECEDENT, CONNECTIVE, Window, cut_windows
from entpas.errors import EntpasError

MEASURES = ("TYPE_REF_EXTENT", "CONNECTIVE_PHRASE", "SEMANTIC_RELATION", "ANTECEDENT")


class Labelling:
    """One person's labels. Occurrences are matched by their text and place, so file names and ids may differ."""

    def __init__(self, name: str, documents: Iterable[Document]) -> None:
        self.name = name
        self.windows: dict[tuple[str, Span], Window] = {
            (document.text, occurrence.pronoun): window
            for document in documents
            for occurrence, window in zip(document.occurrences, cut_windows(document), strict=True)
        }


class Agreement(NamedTuple):
    kappas: dict[str, float | None]
    """None where κ is undefined: both gave one and the same label throughout."""
    shared: int
    unshared: int
    """Occurrences that only one of the two tagged. They are left out."""


def measure_agreement(first: Labelling, second: Labelling) -> Agreement:
    """The two attributes are compared for each occurrence, and the two markables for each word of its window."""
    shared = [key for key in first.windows if key in second.windows]
    if not shared:
        raise EntpasError(f"{first.name} and {second.name} tag no ello in common; their text must be the same")
    columns: dict[str, list[tuple[str, str]]] = {measure: [] for measure in MEASURES}
    for key in shared:
        one, other = first.windows[key], second.windows[key]
        columns["TYPE_REF_EXTENT"].append((str(one.antecedent_type), str(other.antecedent_type)))
        columns["SEMANTIC_RELATION"].append((str(one.relation), str(other.relation)))
        classes = dict(zip(one.words, one.tagging().classes, strict=True))
        for word, label in zip(other.words, other.tagging().classes, strict=True):
            for markable in (CONNECTIVE, ANTECEDENT) if word in classes else ():
                columns[markable].append((str(classes[word] == markable), str(label == markable)))
    unshared = len(first.windows) + len(second.windows) - 2 * len(shared)
    return Agreement({measure: _kappa(pairs) for measure, pairs in columns.items()}, len(shared), unshared)


def mean_kappas(agreements: list[Agreement]) -> dict[str, float | None]:
    defined = {m: [kappa for pair in agreements if (kappa := pair.kappas[m]) is not None] for m in MEASURES}
    return {measure: mean(kappas) if kappas else None for measure, kappas in defined.items()}


def _kappa(pairs: list[tuple[str, str]]) -> float | None:
    if len({label for pair in pairs for label in pair}) < 2:
        return None
    # This is short enough to spare a plain install scikit-learn.
    firsts, seconds = map(Counter, zip(*pairs, strict=True))
    observed = mean(first == second for first, second in pairs)
    by_chance = sum(firsts[label] * seconds[label] for label in firsts) / len(pairs) ** 2
    return (observed - by_chance) / (1 - by_chance)
