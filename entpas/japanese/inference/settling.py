"""A whole document's Draft to its Analysis: finds who speaks, and so whom each "I" and "you" stands for."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from entpas.japanese.analysis import (
    Analysis,
    Argument,
    Chains,
    Exophor,
    Predicate,
    Referent,
    Utterance,
    Voice,
    classify_argument,
)
from entpas.japanese.document import Document
from entpas.japanese.inference.aliases import join_aliases
from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE, column_of, referent_of
from entpas.japanese.inference.draft import Answer, Draft, QuoteScores
from entpas.japanese.inference.turn_taking import choose_voices
from entpas.japanese.inference.utterances import find_quotes, find_turns, span_of
from entpas.japanese.lexicon import ADDRESSEE, SPEAKER, THIRD_PERSON

_PERSONS: dict[Referent, int] = {Exophor.AUTHOR: SPEAKER, Exophor.READER: ADDRESSEE}


class _Bound(NamedTuple):
    """A mention that is "I" or "you" in an utterance."""

    person: int
    probability: float


def settle(
    document: Document, draft: Draft, knows_speakers: bool, calibration: Sequence[float] = (1.0, 0.0)
) -> Analysis:
    """Only where the model `knows_speakers` do the author and the reader in an utterance stand for its voices."""
    turns = list(_turns(document))
    starts = {quote.first for quote in draft.quotes}
    quotes = [quote for quote in find_quotes(document) if quote.start in starts]
    spoken = {index for phrases in (*quotes, *(turn.phrases for turn in turns)) for index in phrases}
    chains, bound = Chains(), {}
    for link in draft.links:
        if knows_speakers and link.mention in spoken and link.antecedent in _PERSONS:
            bound[link.mention] = _Bound(_PERSONS[link.antecedent], link.probability)
        else:
            chains.add(link)
    if knows_speakers:
        join_aliases(document, chains)
    _bind(turns, bound, chains)
    attributed = list(_attribute(document, quotes, draft.quotes, chains, calibration))
    _bind(attributed, bound, chains)

    utterances = tuple(sorted([*turns, *attributed], key=lambda utterance: utterance.span))
    arguments = _Arguments(document, utterances, chains, bound, knows_speakers)
    return Analysis(document, arguments.structures(draft.answers), chains.entities(), chains.links(), utterances)


def _turns(document: Document) -> Iterator[Utterance]:
    turns = find_turns(document)
    others = len({document.phrases[turn.phrases.start].setting.speaker for turn in turns} - {None}) - 1
    for phrases, speaker, addressee, names_addressee in turns:
        # The last to speak is only one of those who may be meant.
        certainty = 1.0 if names_addressee or others < 2 else 0.5
        yield Utterance(
            phrases,
            span_of(document, phrases),
            None if speaker is None else Voice(speaker, 1.0),
            None if addressee is None else Voice(addressee, certainty),
        )


def _attribute(
    document: Document,
    quotes: Sequence[range],
    scores: Sequence[QuoteScores],
    chains: Chains,
    calibration: Sequence[float],
) -> Iterator[Utterance]:
    if not quotes:
        return
    entities = np.arange(FIRST_PHRASE + len(document.phrases))
    for link in chains.links():
        entities[column_of(link.mention)] = column_of(chains.root(link.mention))
    starts = {quote.start for quote in quotes}
    choices = choose_voices([quote for quote in scores if quote.first in starts], entities)
    for quote, pair in zip(quotes, choices, strict=True):
        voices = [
            None if column == NONE else Voice(referent_of(column), calibrate(chance, *calibration))
            for column, chance in pair
        ]
        yield Utterance(quote, span_of(document, quote), *voices)


def calibrate(probability: float, slope: float, offset: float) -> float:
    """Platt's scaling. The chain of turns is too sure of itself, since it takes the model's entities as true."""
    odds_for, odds_against = probability**slope * math.exp(offset), (1 - probability) ** slope
    return odds_for / (odds_for + odds_against)


def _bind(utterances: Iterable[Utterance], bound: dict[int, _Bound], chains: Chains) -> None:
    """Links "I" and "you" to whom they stand for. Where that is nobody in the text, they join only each other."""
    for utterance in utterances:
        voices = {person: utterance.voice_of(person) for person in (SPEAKER, ADDRESSEE)}
        for mention in utterance.phrases:
            if mention in bound:
                person, probability = bound[mention]
                voice = voices[person]
                if voice is None or voice.referent is Exophor.UNSPECIFIED:
                    voices[person] = Voice(mention, 1.0)
                else:
                    chains.join(mention, voice.referent, probability * voice.probability)


class _Arguments:
    """Gives each answer its referent and its person."""

    def __init__(
        self,
        document: Document,
        utterances: Sequence[Utterance],
        chains: Chains,
        bound: dict[int, _Bound],
        knows_speakers: bool,
    ) -> None:
        self._document, self._chains, self._bound, self._knows_speakers = document, chains, bound, knows_speakers
        self._utterances = {index: utterance for utterance in utterances for index in utterance.phrases}
        self._own_words: dict[tuple[range, int], int] = {}  # The first "I" and the first "you" of each utterance.
        for index, (person, _) in bound.items():
            self._own_words.setdefault((self._utterances[index].phrases, person), index)

    def structures(self, answers: Iterable[Answer]) -> tuple[Predicate, ...]:
        phrases = self._document.phrases
        found: dict[int, list[Argument]] = {index: [] for index, phrase in enumerate(phrases) if phrase.is_predicate}
        for answer in answers:
            found.setdefault(answer.phrase, []).append(self._argument(answer))
        return tuple(Predicate(index, tuple(found[index]), not phrases[index].is_predicate) for index in sorted(found))

    def _argument(self, answer: Answer) -> Argument:
        predicate, case, referent, probability = answer
        utterance = self._utterances.get(predicate)
        if utterance and self._knows_speakers and referent in _PERSONS:
            person: int | None = _PERSONS[referent]
            referent, certainty = self._referent(predicate, utterance, _PERSONS[referent])
            person_probability, probability = probability, probability * certainty
        else:
            person, certainty = self._person(predicate, utterance, referent)
            person_probability = probability * certainty
        kind = classify_argument(self._document, predicate, case, referent)
        return Argument(case, referent, kind, probability, person, None if person is None else person_probability)

    def _referent(self, predicate: int, utterance: Utterance, person: int) -> tuple[Referent, float]:
        """Who has that person in an utterance, and how surely."""
        voice = utterance.voice_of(person)
        if voice and voice.referent is not Exophor.UNSPECIFIED and voice.referent != predicate:
            is_turn = self._document.phrases[predicate].setting.turn is not None
            # In a turn, a model has learnt the column for just this addressee, so its probability has that doubt.
            return voice.referent, 1.0 if is_turn else voice.probability
        own_word = self._own_words.get((utterance.phrases, person))
        if own_word is not None and own_word != predicate:
            return own_word, self._bound[own_word].probability
        return Exophor.UNSPECIFIED, voice.probability if voice else 1.0

    def _person(self, predicate: int, utterance: Utterance | None, referent: Referent) -> tuple[int | None, float]:
        """The person of a referent that the model has named, and how sure that is."""
        if referent is Exophor.UNSPECIFIED:
            return None, 1.0
        root = self._chains.root(referent)
        if utterance is None:
            is_unattributed = not self._knows_speakers and self._document.phrases[predicate].setting.quote_depth
            return None if is_unattributed else _PERSONS.get(root, THIRD_PERSON), 1.0
        if isinstance(referent, int) and referent in self._bound and referent in utterance.phrases:
            return self._bound[referent]
        for person in (SPEAKER, ADDRESSEE):
            if (voice := utterance.voice_of(person)) and self._chains.root(voice.referent) == root:
                return person, voice.probability
        return None if isinstance(referent, Exophor) else THIRD_PERSON, 1.0
