"""Cuts a long document into excerpts of bounded size, so that time and memory are linear in its length.

An excerpt answers for its last few sentences. Before them stand the sentences that precede them, and before those some
bunsetsus recalled from further back.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain as concatenate
from typing import NamedTuple

from entpas.japanese.analysis import Analysis, Argument, Exophor, Link, Predicate, Referent, chain, classify_argument
from entpas.japanese.annotation import COREFERENCE, Annotation, GoldAntecedents, GoldArguments
from entpas.japanese.document import Document, Phrase
from entpas.japanese.recall import Memory


@dataclass(frozen=True)
class Bounds:
    """Each is a number of phrases. A sentence has seven or so."""

    whole: int = 100
    """A document up to this long is not cut."""
    sentence: int = 80
    """A longer one is read as several."""
    answered: int = 30
    context: int = 30
    recalled: int = 30
    ahead: int = 0
    """What follows is read too, for a model whose arguments may stand in a later sentence."""


class Excerpt(NamedTuple):
    document: Document
    origins: Sequence[int]
    """The index in the whole document of each phrase."""
    answered: range
    """The phrases of `document` that it answers for."""


def cut(document: Document, bounds: Bounds) -> Iterator[Excerpt]:
    if len(document.phrases) <= bounds.whole:
        yield Excerpt(document, range(len(document.phrases)), range(len(document.phrases)))
        return
    pieces = list(_pieces(document, bounds.sentence))
    memory = Memory(document)
    start = 0
    while start < len(pieces):
        answered = _take(pieces, range(start, len(pieces)), bounds.answered)
        context = _take(pieces, range(start - 1, -1, -1), bounds.context)[::-1]
        near = context + answered
        recalled = memory.recall(near[0].start, range(answered[0].start, answered[-1].stop), bounds.recalled)
        start += len(answered)
        ahead = _take(pieces, range(start, len(pieces)), bounds.ahead) if bounds.ahead else []
        first = sum(map(len, recalled + context))
        yield _excerpt(document, recalled + near + ahead, range(first, first + sum(map(len, answered))))


def _pieces(document: Document, longest: int) -> Iterator[range]:
    """The sentences. A long one is cut where the fewest dependencies cross."""
    phrases = document.phrases
    start = 0
    for sentence in document.sentences:
        stop = start + len(sentence)
        while stop - start > longest:
            crossings = {
                end: sum(phrase.head is not None and phrase.head >= end for phrase in phrases[start:end])
                for end in range(start + longest, start + longest // 2, -1)
            }
            end = min(crossings, key=lambda place: (not phrases[place].opens_bunsetsu, crossings[place]))
            yield range(start, end)
            start = end
        yield range(start, stop)
        start = stop


def _take(pieces: Sequence[range], order: Iterable[int], budget: int) -> list[range]:
    """As many as fit, and at least one."""
    taken: list[range] = []
    for index in order:
        budget -= len(pieces[index])
        if taken and budget < 0:
            break
        taken.append(pieces[index])
    return taken


def _excerpt(whole: Document, pieces: list[range], answered: range) -> Excerpt:
    phrases: list[Phrase] = []
    for number, piece in enumerate(pieces):
        shift = len(phrases) - piece.start
        for index in piece:
            phrase = whole.phrases[index]
            head = phrase.head + shift if phrase.head is not None and phrase.head in piece else None
            opens_bunsetsu = phrase.opens_bunsetsu or index == piece.start
            phrases.append(replace(phrase, sentence=number, head=head, opens_bunsetsu=opens_bunsetsu))
    return Excerpt(replace(whole, phrases=tuple(phrases)), list(concatenate(*pieces)), answered)


def annotate(excerpt: Excerpt, annotation: Annotation) -> Annotation:
    """The answers of the whole document, for an excerpt. A question whose answers all lie outside it is left open."""
    origins = excerpt.origins
    places: dict[Referent, Referent] = {exophor: exophor for exophor in Exophor}
    places.update({origin: index for index, origin in enumerate(origins)})

    def move(arguments: Iterable[Argument]) -> tuple[Argument, ...]:
        return tuple(replace(one, referent=places[one.referent]) for one in arguments if one.referent in places)

    def place(referents: Iterable[Referent]) -> frozenset[Referent]:
        return frozenset(places[referent] for referent in referents if referent in places)

    arguments, antecedents, unknown = {}, {}, set()
    for index, origin in enumerate(origins):
        for question in (COREFERENCE, *annotation.cases):
            if index not in excerpt.answered or (origin, question) in annotation.unknown:
                unknown.add((index, question))
            elif question == COREFERENCE and (earlier := annotation.antecedents.get(origin)):
                antecedents[index] = GoldAntecedents(place(earlier.identical), place(earlier.accepted))
                if earlier.identical and not antecedents[index].identical:
                    unknown.add((index, question))
            elif gold := annotation.arguments.get((origin, question)):
                if accepted := move(gold.accepted):
                    tagged = (move(gold.tagged) or accepted[:1]) if gold.tagged else ()
                    arguments[index, question] = GoldArguments(tagged, accepted)
                elif gold.tagged:
                    unknown.add((index, question))
    entities = []
    for entity in annotation.entities:
        mentions = tuple(index for index, origin in enumerate(origins) if origin in entity.phrases)
        if len(mentions) > (0 if entity.exophor else 1):
            entities.append(replace(entity, phrases=mentions))
    return Annotation(
        annotation.cases, arguments, antecedents, tuple(entities), annotation.is_tagged, frozenset(unknown)
    )


class Merger:
    """Collects the analyses of one document's excerpts, in order."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._structures: list[Predicate] = []
        self._links: list[Link] = []

    def add(self, excerpt: Excerpt, analysis: Analysis) -> Analysis | None:
        """After the last excerpt, returns the analysis of the whole."""
        if excerpt.document is self._document:
            return analysis
        origins = excerpt.origins

        def place(referent: Referent) -> Referent:
            return referent if isinstance(referent, Exophor) else origins[referent]

        def move(predicate: int, argument: Argument) -> Argument:
            kind = classify_argument(self._document, origins[predicate], argument.case, place(argument.referent))
            return Argument(argument.case, place(argument.referent), kind, argument.probability)

        self._structures += [
            Predicate(
                origins[predicate.phrase],
                tuple(move(predicate.phrase, one) for one in predicate.arguments),
                predicate.nominal,
            )
            for predicate in analysis.structures
            if predicate.phrase in excerpt.answered
        ]
        self._links += [
            Link(origins[mention], place(antecedent), probability)
            for mention, antecedent, probability in analysis.links
            if mention in excerpt.answered
        ]
        if origins[excerpt.answered[-1]] + 1 < len(self._document.phrases):
            return None
        return Analysis(self._document, tuple(self._structures), chain(self._links), tuple(self._links))
