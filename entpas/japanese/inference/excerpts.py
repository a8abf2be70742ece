"""Cuts a long document into excerpts of bounded size, so that time and memory are linear in its length.

An excerpt answers for its last few sentences. Before them stand the sentences that precede them, and before those some
bunsetsus recalled from further back.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain as concatenate
from typing import NamedTuple

import numpy as np

from entpas.japanese.analysis import Argument, Exophor, Link, Referent
from entpas.japanese.corpora.annotation import COREFERENCE, Annotation, GoldAntecedents, GoldArguments, GoldQuote
from entpas.japanese.document import Document, Phrase
from entpas.japanese.inference.candidates import FIRST_PHRASE, column_of
from entpas.japanese.inference.draft import Answer, Draft
from entpas.japanese.inference.memory import Memory
from entpas.japanese.inference.utterances import find_quotes


@dataclass(frozen=True)
class Bounds:
    """Each but `subjects` is a number of phrases. A sentence has seven or so."""

    whole: int = 100
    """A document up to this long is not cut."""
    sentence: int = 80
    """A longer one is read as several."""
    answered: int = 30
    context: int = 30
    recalled: int = 30
    ahead: int = 0
    """What follows is read too, for a model whose arguments may stand in a later sentence."""
    subjects: int = 0
    """How many of the narration's latest subjects are recalled for a quote, since one of them may be speaking."""


class Excerpt(NamedTuple):
    document: Document
    origins: Sequence[int]
    """The index in the whole document of each phrase."""
    answered: range
    """The phrases of `document` that it answers for."""

    @classmethod
    def of_whole(cls, document: Document) -> "Excerpt":
        return cls(document, range(len(document.phrases)), range(len(document.phrases)))


def cut(document: Document, bounds: Bounds) -> Iterator[Excerpt]:
    if len(document.phrases) <= bounds.whole:
        yield Excerpt.of_whole(document)
        return
    pieces = list(_pieces(document, bounds.sentence))
    memory = Memory(document, bounds.subjects)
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


def without_labels(transcript: Document, keep_turns: bool) -> Excerpt:
    """A transcript as subtitles with no names have it or, without `keep_turns`, as plain lines."""
    phrases = []
    for phrase in transcript.phrases:
        setting = phrase.setting._replace(
            turn=phrase.setting.turn if keep_turns else None, speaker=None, addressee=None
        )
        phrases.append(replace(phrase, setting=setting))
    said = [piece[phrases[piece.start].is_label :] for piece in _pieces(transcript, len(phrases))]
    return _excerpt(replace(transcript, phrases=tuple(phrases)), list(filter(None, said)), range(sum(map(len, said))))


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
    moved = replace(annotation, arguments=arguments, antecedents=antecedents, entities=tuple(entities))
    return replace(moved, unknown=frozenset(unknown), quotes=_move_quotes(excerpt, annotation, places))


def _move_quotes(excerpt: Excerpt, whole: Annotation, places: dict[Referent, Referent]) -> tuple[GoldQuote, ...] | None:
    """To a model, a person whom the excerpt never mentions is an unspecified one."""
    if whole.quotes is None:
        return None

    def place(referent: Referent | None) -> Referent | None:
        if referent is None:
            return None
        mentions: list[Referent | None] = [referent]
        for entity in whole.entities:
            if referent in entity.phrases:
                mentions += [*entity.phrases, entity.exophor]
        return next((places[mention] for mention in mentions if mention in places), Exophor.UNSPECIFIED)

    quotes = []
    for phrases in find_quotes(excerpt.document):
        for quote in whole.quotes:
            if excerpt.origins[phrases.start] in quote.phrases:
                quotes.append(GoldQuote(phrases, place(quote.speaker), place(quote.addressee), quote.is_for_nobody))
    return tuple(quotes)


class Merger:
    """Collects the drafts of one document's excerpts, in order."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._whole = Draft([], [], [])

    def add(self, excerpt: Excerpt, draft: Draft) -> Draft | None:
        """After the last excerpt, returns the draft of the whole."""
        if excerpt.document is self.document:
            return draft
        origins, answered = excerpt.origins, excerpt.answered
        columns = np.array([*range(FIRST_PHRASE), *map(column_of, origins)])

        def place(referent: Referent) -> Referent:
            return referent if isinstance(referent, Exophor) else origins[referent]

        for phrase, case, referent, probability in draft.answers:
            if phrase in answered:
                self._whole.answers.append(Answer(origins[phrase], case, place(referent), probability))
        for mention, antecedent, probability in draft.links:
            if mention in answered:
                self._whole.links.append(Link(origins[mention], place(antecedent), probability))
        for quote in draft.quotes:
            if quote.first in answered:
                self._whole.quotes.append(quote._replace(first=origins[quote.first], candidates=columns))
        return self._whole if origins[answered[-1]] + 1 == len(self.document.phrases) else None
