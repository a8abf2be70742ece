"""What a model finds in a document."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from rhoknp.cohesion.argument import HIRA2KATA

from entpas.japanese.document import Document, Phrase

CASES = ("ガ", "ヲ", "ニ", "ガ２")
"""Nominative, accusative, dative, and the outer nominative (象 in 象は鼻が長い)."""
BRIDGING = "ノ"
"""Joins a noun to what it belongs to, as 屋根 to 家. With this among its cases, a model analyses nouns too."""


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
    """Omitted, and in another sentence: an earlier one, or a later one, as when the speaker follows a quote."""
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


def takes_arguments(phrase: Phrase, cases: Iterable[str]) -> bool:
    return phrase.is_predicate or (phrase.is_mention and BRIDGING in cases)


@dataclass(frozen=True)
class Argument:
    case: str
    referent: Referent
    kind: ArgumentKind
    probability: float = 1.0

    def to_json(self) -> dict[str, Any]:
        phrase, exophor = (None, self.referent.value) if isinstance(self.referent, Exophor) else (self.referent, None)
        return {
            "case": self.case,
            "phrase": phrase,
            "exophor": exophor,
            "kind": self.kind.value,
            "probability": round(self.probability, 4),
        }


@dataclass(frozen=True)
class Predicate:
    phrase: int
    arguments: tuple[Argument, ...]
    nominal: bool = False
    """Whether it is a noun, such as 開発, with no verb or copula."""

    def to_json(self) -> dict[str, Any]:
        arguments = [argument.to_json() for argument in self.arguments]
        return {"phrase": self.phrase, "nominal": self.nominal, "arguments": arguments}


class Bridge(NamedTuple):
    """A bridging reference: a noun, and what it belongs to."""

    phrase: int
    anchor: Argument


class Link(NamedTuple):
    """One decision of coreference."""

    mention: int
    antecedent: Referent
    probability: float


@dataclass(frozen=True)
class Entity:
    """A coreference chain: two phrases or more, or any phrases that mention the author or the reader."""

    phrases: tuple[int, ...]
    exophor: Exophor | None = None

    def to_json(self) -> dict[str, Any]:
        return {"phrases": list(self.phrases), "exophor": self.exophor.value if self.exophor else None}


def chain(links: Iterable[Link]) -> tuple[Entity, ...]:
    """Joins links, in the order of the text, into entities."""
    firsts: dict[Referent, Referent] = {}
    chains: dict[Referent, list[int]] = {}
    for mention, antecedent, _ in links:
        first = firsts[mention] = firsts.get(antecedent, antecedent)
        chains.setdefault(first, [] if isinstance(first, Exophor) else [first]).append(mention)
    entities = []
    for first, mentions in chains.items():
        entities.append(Entity(tuple(mentions), first if isinstance(first, Exophor) else None))
    return tuple(sorted(entities, key=lambda entity: entity.phrases))


def _keep_arguments(structures: Iterable[Predicate], keeps: Callable[[Argument], bool]) -> tuple[Predicate, ...]:
    """A noun that is left with no argument is no predicate."""
    kept = []
    for predicate in structures:
        arguments = tuple(filter(keeps, predicate.arguments))
        if arguments or not predicate.nominal:
            is_whole = len(arguments) == len(predicate.arguments)
            kept.append(predicate if is_whole else Predicate(predicate.phrase, arguments, predicate.nominal))
    return tuple(kept)


_SomeAnalysis = TypeVar("_SomeAnalysis", bound="Analysis")


@dataclass(frozen=True)
class Analysis:
    """The arguments and the chains of one document."""

    document: Document
    structures: tuple[Predicate, ...]
    """Both `predicates` and `bridging`, as the corpora have them: an anchor is an argument of the case ノ."""
    entities: tuple[Entity, ...]
    links: tuple[Link, ...] = field(default=(), compare=False)
    """What `entities` were chained from."""

    @cached_property
    def predicates(self) -> tuple[Predicate, ...]:
        """Every verb, adjective and copula, and each noun that has an argument."""
        return _keep_arguments(self.structures, lambda argument: argument.case != BRIDGING)

    @cached_property
    def bridging(self) -> tuple[Bridge, ...]:
        bridges = []
        for noun in self.structures:
            for argument in noun.arguments:
                if argument.case == BRIDGING:
                    bridges.append(Bridge(noun.phrase, argument))
        return tuple(bridges)

    def confident(self: _SomeAnalysis, min_probability: float) -> _SomeAnalysis:
        """Without the arguments, anchors and links that are less likely than that."""
        if not min_probability:
            return self
        structures = _keep_arguments(self.structures, lambda argument: argument.probability >= min_probability)
        links = tuple(link for link in self.links if link.probability >= min_probability)
        return replace(self, structures=structures, entities=chain(links), links=links)

    def to_json(self) -> dict[str, Any]:
        """The answers alone. A `Result` adds the names, the predicates' forms and the resolved text."""
        probabilities = {link.mention: round(link.probability, 4) for link in self.links}
        return {
            **self.document.to_json(),
            "predicates": [predicate.to_json() for predicate in self.predicates],
            "bridging": [{"phrase": bridge.phrase, "anchor": bridge.anchor.to_json()} for bridge in self.bridging],
            "entities": [
                {**entity.to_json(), "probabilities": [probabilities.get(phrase) for phrase in entity.phrases]}
                for entity in self.entities
            ],
        }
