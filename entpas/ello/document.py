"""A text with its occurrences of ello, gold or predicted."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, NamedTuple

from entpas.reading.blocks import Prose


class Span(NamedTuple):
    """Characters of the user's own text, the end excluded."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Relation(Enum):
    """How what follows the pronoun relates to its antecedent."""

    ADDITIVE = "ADDITIVE"
    """además de ello"""
    ADVERSATIVE = "ADVERSATIVE"
    """a pesar de ello"""
    CAUSAL = "CAUSAL"
    """por ello"""


class AntecedentType(Enum):
    NP = "NP"
    """A noun phrase, or a phrase with no finite verb."""
    CLAUSE = "CLAUSE"
    CLAUSE_COMPLEX = "CLAUSE_COMPLEX"
    """Two or three clauses."""
    TEXT_PORTION = "TEXT_PORTION"
    """Four clauses or more."""


@dataclass(frozen=True)
class Occurrence:
    pronoun: Span
    antecedent: Span | None = None
    connective: Span | None = None
    relation: Relation | None = None
    antecedent_type: AntecedentType | None = None
    confidence: Mapping[str, float] = field(default_factory=dict, compare=False)
    """A model's probability for each of the four fields above, by name."""
    connective_form: str | None = field(default=None, compare=False)
    """A predicted connective in lower case and with single spaces, so that Por, POR and por count as one."""
    sentence: int | None = field(default=None, compare=False)
    """The number of a predicted pronoun's sentence, from 1."""

    def at_least(self, probability: float) -> "Occurrence":
        """Leaves out each answer that is less likely, with its confidence. A type goes with its antecedent."""
        dropped = {name for name, confidence in self.confidence.items() if confidence < probability}
        if "antecedent" in dropped:
            dropped.add("antecedent_type")
        if "connective" in dropped:
            dropped.add("connective_form")
        kept = {name: confidence for name, confidence in self.confidence.items() if name not in dropped}
        return replace(self, confidence=kept, **dict.fromkeys(dropped))  # type: ignore[arg-type]

    def to_json(self) -> dict[str, Any]:
        return {
            "pronoun": list(self.pronoun),
            "antecedent": self.antecedent and list(self.antecedent),
            "connective": self.connective and list(self.connective),
            "connective_form": self.connective_form,
            "relation": self.relation and self.relation.value,
            "antecedent_type": self.antecedent_type and self.antecedent_type.value,
            "confidence": {name: round(probability, 4) for name, probability in self.confidence.items()},
        }


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    occurrences: tuple[Occurrence, ...] = ()
    separators: frozenset[int] = frozenset()
    """Where `text` has a space or line break that its XML file gave only as the edge of a token wrapper."""
    source: str = field(default="<text>", compare=False)
    line: int | None = field(default=None, compare=False)
    fields: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """Those of its JSON line, which JSON output keeps."""
    prose: Prose | None = field(default=None, compare=False, repr=False)
    """What its format says is to be read, where it is not plain text."""

    def shown(self, span: Span, before: int = 0, after: int = 0) -> str:
        """A span as its format shows it, with no tags or times, and with so many more characters on each side."""
        return (self.prose or Prose.plain(self.text)).shown(*span, before, after)

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "text": self.text,
            "occurrences": [occurrence.to_json() for occurrence in self.occurrences],
        }
