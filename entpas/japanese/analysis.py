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


def _referent_json(referent: Referent) -> dict[str, Any]:
    if isinstance(referent, Exophor):
        return {"phrase": None, "exophor": referent.value}
    return {"phrase": referent, "exophor": None}


@dataclass(frozen=True)
class Argument:
    case: str
    referent: Referent
    kind: ArgumentKind
    probability: float = 1.0
    person: int | None = None
    """1 for the speaker of its utterance, or the writer outside any; 2 for the addressee or the reader; 3 for anyone
    else; None if unspecified."""
    person_probability: float | None = None
    """It does not depend on who the speaker is, so it may be higher than `probability`."""

    def to_json(self) -> dict[str, Any]:
        return {
            "case": self.case,
            **_referent_json(self.referent),
            "kind": self.kind.value,
            "probability": round(self.probability, 4),
            "person": self.person,
            "person_probability": self.person_probability and round(self.person_probability, 4),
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


class Voice(NamedTuple):
    """The speaker or the addressee of an utterance."""

    referent: Referent
    probability: float = 1.0

    def to_json(self) -> dict[str, Any]:
        return {**_referent_json(self.referent), "probability": round(self.probability, 4)}


@dataclass(frozen=True)
class Utterance:
    """A quote of speech or thought, a turn of a transcript, a subtitle or a quoted mail."""

    phrases: range
    span: tuple[int, int]
    speaker: Voice | None
    addressee: Voice | None

    def voice_of(self, person: int) -> Voice | None:
        """The speaker for the first person, and the addressee for the second."""
        return (self.speaker, self.addressee)[person - 1]

    def to_json(self) -> dict[str, Any]:
        return {
            "span": list(self.span),
            "speaker": self.speaker and self.speaker.to_json(),
            "addressee": self.addressee and self.addressee.to_json(),
        }


class Link(NamedTuple):
    """One decision of coreference. The antecedent of "I" or "you" may stand later, as a speaker's name may."""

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


class Chains:
    """Each mention has at most one link, and the links of an entity all lead to its root."""

    def __init__(self, links: Iterable[Link] = ()) -> None:
        self._links: dict[int, Link] = {}
        self._shortcuts: dict[Referent, Referent] = {}
        for link in links:
            self.add(link)

    def add(self, link: Link) -> None:
        """Its mention must be the root of another chain than its antecedent's."""
        self._links[link.mention] = link
        self._shortcuts[link.mention] = link.antecedent

    def join(self, mention: int, antecedent: Referent, probability: float) -> None:
        """Makes one chain of two, unless they are the author's and the reader's."""
        root, other = self.root(mention), self.root(antecedent)
        if root != other and isinstance(root, int):
            self.add(Link(root, antecedent, probability))
        elif root != other and isinstance(other, int):
            self.add(Link(other, mention, probability))

    def root(self, referent: Referent) -> Referent:
        path = []
        while referent in self._shortcuts:
            path.append(referent)
            referent = self._shortcuts[referent]
        for step in path:
            self._shortcuts[step] = referent
        return referent

    def links(self) -> tuple[Link, ...]:
        """In the order of their mentions."""
        return tuple(self._links[mention] for mention in sorted(self._links))

    def entities(self) -> tuple[Entity, ...]:
        members: dict[Referent, list[int]] = {}
        for mention in self._links:
            root = self.root(mention)
            members.setdefault(root, [] if isinstance(root, Exophor) else [root]).append(mention)
        entities = []
        for root, mentions in members.items():
            entities.append(Entity(tuple(sorted(mentions)), root if isinstance(root, Exophor) else None))
        return tuple(sorted(entities, key=lambda entity: entity.phrases))


def chain(links: Iterable[Link]) -> tuple[Entity, ...]:
    """Joins links into entities."""
    return Chains(links).entities()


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
    """The arguments, the chains and the utterances of one document."""

    document: Document
    structures: tuple[Predicate, ...]
    """Both `predicates` and `bridging`, as the corpora have them: an anchor is an argument of the case ノ."""
    entities: tuple[Entity, ...]
    links: tuple[Link, ...] = field(default=(), compare=False)
    """What `entities` were chained from."""
    utterances: tuple[Utterance, ...] = ()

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
        """Without the arguments, anchors, links, speakers and addressees that are less likely than that."""
        if not min_probability:
            return self
        structures = _keep_arguments(self.structures, lambda argument: argument.probability >= min_probability)
        links = tuple(link for link in self.links if link.probability >= min_probability)

        def if_sure(voice: Voice | None) -> Voice | None:
            return voice if voice and voice.probability >= min_probability else None

        utterances = tuple(
            replace(utterance, speaker=if_sure(utterance.speaker), addressee=if_sure(utterance.addressee))
            for utterance in self.utterances
        )
        return replace(self, structures=structures, entities=chain(links), links=links, utterances=utterances)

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
            "utterances": [utterance.to_json() for utterance in self.utterances],
        }
