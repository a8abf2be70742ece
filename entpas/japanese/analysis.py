"""What a model finds in a document."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

import rhoknp
from rhoknp.cohesion.argument import HIRA2KATA

from entpas.japanese.document import Document

CASES = ("ガ", "ヲ", "ニ", "ガ２")
"""Nominative, accusative, dative, and the outer nominative (象 in 象は鼻が長い)."""


class Exophor(Enum):
    """A referent outside the text."""

    AUTHOR = "著者"
    READER = "読者"
    UNSPECIFIED = "不特定:人"


Referent = int | Exophor
"""The index of a phrase in its document, or an exophor."""


class ArgumentKind(Enum):
    """Where an argument stands. The examples are from 太郎はパンを買って食べた。"""

    OVERT = "overt"
    """It depends on the predicate and ends in the case's particle: パン for 買って."""
    CASE = "case"
    """A dependency joins the two, but no final particle gives the case: 太郎 for 食べた."""
    INTRA = "intra"
    """Omitted, and elsewhere in the sentence: 太郎 for 買って."""
    INTER = "inter"
    """Omitted, and in an earlier sentence."""
    EXOPHORA = "exophora"
    """Omitted, and outside the text."""

    @property
    def is_zero(self) -> bool:
        return self not in (ArgumentKind.OVERT, ArgumentKind.CASE)


def classify_argument(document: Document, predicate: int, case: str, referent: Referent) -> ArgumentKind:
    """Draws the same lines between the kinds as rhoknp, so that figures compare with published ones."""
    if isinstance(referent, Exophor):
        return ArgumentKind.EXOPHORA
    governor, argument = document.phrases[predicate], document.phrases[referent]
    if argument.head == predicate:
        last = argument.morphemes[-1]
        marked = last.subpos == "格助詞" and last.text.translate(HIRA2KATA) == case
        return ArgumentKind.OVERT if marked else ArgumentKind.CASE
    if governor.head == referent:
        return ArgumentKind.CASE
    return ArgumentKind.INTRA if argument.sentence == governor.sentence else ArgumentKind.INTER


def name_referent(document: Document, referent: Referent) -> str:
    return referent.value if isinstance(referent, Exophor) else document.name(referent)


@dataclass(frozen=True)
class Argument:
    case: str
    referent: Referent
    kind: ArgumentKind
    probability: float = 1.0

    def to_json(self) -> dict[str, Any]:
        return {
            "case": self.case,
            "phrase": None if isinstance(self.referent, Exophor) else self.referent,
            "exophor": self.referent.value if isinstance(self.referent, Exophor) else None,
            "kind": self.kind.value,
            "probability": round(self.probability, 4),
        }


@dataclass(frozen=True)
class Predicate:
    phrase: int
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Entity:
    """A coreference chain: two phrases or more, or any phrases that mention the author or the reader."""

    phrases: tuple[int, ...]
    exophor: Exophor | None = None

    def to_json(self) -> dict[str, Any]:
        return {"phrases": list(self.phrases), "exophor": self.exophor.value if self.exophor else None}


@dataclass(frozen=True)
class Analysis:
    document: Document
    predicates: tuple[Predicate, ...]
    entities: tuple[Entity, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            **self.document.to_json(),
            "predicates": [
                {"phrase": predicate.phrase, "arguments": [argument.to_json() for argument in predicate.arguments]}
                for predicate in self.predicates
            ],
            "entities": [entity.to_json() for entity in self.entities],
        }

    # The writers import this module, so the methods below import them late.

    def to_knp(self) -> str:
        from entpas.japanese.knp.formatting import format_document
        from entpas.japanese.knp.writing import write_knp

        return write_knp(format_document(self.document), self)

    def to_rhoknp(self) -> rhoknp.Document:
        """Its text has no white space."""
        return rhoknp.Document.from_knp(self.to_knp())

    def restored(self) -> str:
        """The text with the omitted arguments written in."""
        from entpas.rendering.restored import render_restored

        return render_restored(self)

    def _repr_html_(self) -> str:
        from entpas.rendering.html import japanese_section, notebook_view

        return notebook_view(japanese_section(self))
