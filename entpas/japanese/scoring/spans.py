"""Scores an analysis of raw text against labelled text, by character offsets, so the two may be parsed differently.

A phrase of ours stands for the labelled phrase that it overlaps most. Only verbal predicates and the four cases count.
Precision is over the answers to which we give a kind, and recall over those to which the labels give it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from entpas.japanese.analysis import (
    CASES,
    Analysis,
    Argument,
    ArgumentKind,
    Entity,
    Exophor,
    Predicate,
    Referent,
    Utterance,
)
from entpas.japanese.corpora.labelled import LabelledText, LabelledUtterance, match_spans
from entpas.japanese.lexicon import ADDRESSEE, SPEAKER
from entpas.japanese.scoring.measures import ARGUMENT_MEASURES
from entpas.tally import Tally

_KINDS = ARGUMENT_MEASURES | {"zar_in_text": [ArgumentKind.INTRA, ArgumentKind.INTER]}
MEASURES = ("coreference", "pronoun", *_KINDS)
"""`pronoun` is coreference for pronouns alone, and `zar_in_text` leaves out the exophors."""
SPEECH_MEASURES = ("zar_in_quotes", "person", "speaker", "addressee")
"""Of labels with utterances. `person` is for the omitted arguments there that are the speaker or the addressee."""

_PERSONAL = "彼|かれ(?!る)|私|わたし|あたし|僕|ぼく|俺|おれ|わし|あなた|君|きみ|お前|おまえ|自分"
_PRONOUN = re.compile(rf"\W*(?:{_PERSONAL}|[そこ]れ[はがをにもの])")

_Place = Referent | None
"""A labelled phrase, an exophor, or None for a phrase of ours that overlaps no labelled one."""


class Verdict(NamedTuple):
    """On one argument, labelled or ours."""

    predicate: _Place
    referent: _Place
    kind: ArgumentKind
    tally: Tally


class Matching:
    """Our phrases on the labelled ones."""

    def __init__(self, analysis: Analysis, labelled: LabelledText) -> None:
        self._places = match_spans([phrase.span for phrase in analysis.document.phrases], labelled.spans)
        self._entities: dict[_Place, _Place] = {}
        # Corrected text says nothing of coreference, so there our own chains stand in.
        self.is_partial = bool(labelled.unknown)
        for entity in analysis.entities if self.is_partial else ():
            places = list(map(self.place, entity.phrases))
            self._entities.update(dict.fromkeys(places, entity.exophor or places[0]))
        for entity in labelled.entities:
            self._entities.update(dict.fromkeys(entity.phrases, entity.exophor or entity.phrases[0]))

    def place(self, referent: Referent) -> _Place:
        return referent if isinstance(referent, Exophor) else self._places[referent]

    def corefer(self, first: _Place, second: _Place) -> bool:
        return self._entities.get(first, first) == self._entities.get(second, second)


def judge_spans(analysis: Analysis, labelled: LabelledText) -> dict[str, Tally]:
    """A tally for each measure. Of corrected text, which shows nothing else, only zero anaphora is judged."""
    matching = Matching(analysis, labelled)
    if matching.is_partial:
        return {"zar": Tally.total(Tally(), *_judge_insertions(analysis, labelled, matching))}
    found: dict[str, list[Tally]] = {measure: [Tally()] for measure in (*MEASURES, *SPEECH_MEASURES)}
    for verdict in judge_arguments(analysis, labelled, matching):
        for measure, kinds in _KINDS.items():
            if verdict.kind in kinds:
                found[measure].append(verdict.tally)
        if verdict.kind.is_zero and _utterance_of(verdict.predicate, labelled):
            found["zar_in_quotes"].append(verdict.tally)
    found["person"] += _judge_persons(analysis, labelled, matching)
    for person, role in ((SPEAKER, "speaker"), (ADDRESSEE, "addressee")) if labelled.utterances is not None else ():
        found[role] += _judge_voices(analysis, labelled, matching, person)
    for mention, tally in _judge_links(analysis, labelled, matching):
        found["coreference"].append(tally)
        if isinstance(mention, int) and _PRONOUN.match(labelled.text[slice(*labelled.spans[mention])]):
            found["pronoun"].append(tally)
    return {measure: Tally.total(*tallies) for measure, tallies in found.items()}


def _pair_arguments(
    analysis: Analysis, labelled: LabelledText, matching: Matching
) -> Iterator[tuple[_Place, list[Argument], Argument | None]]:
    """For each case of each predicate: the predicate, the labelled arguments, and ours."""
    expected: defaultdict[tuple[_Place, str], list[Argument]] = defaultdict(list)
    for phrase, argument in _verbal_arguments(labelled.structures):
        expected[phrase, argument.case].append(argument)
    given: dict[tuple[_Place, str], Argument] = {}
    for phrase, argument in _verbal_arguments(analysis.structures):
        given.setdefault((matching.place(phrase), argument.case), argument)

    for question in expected.keys() | given.keys():
        yield question[0], expected[question], given.get(question)


def judge_arguments(analysis: Analysis, labelled: LabelledText, matching: Matching) -> Iterator[Verdict]:
    for predicate, answers, guess in _pair_arguments(analysis, labelled, matching):
        hits = [
            answer for answer in answers if guess and matching.corefer(answer.referent, matching.place(guess.referent))
        ]
        is_right = bool(hits)
        if answers:
            answer = (hits or answers)[0]
            yield Verdict(predicate, answer.referent, answer.kind, Tally(right_gold=is_right, gold=1))
        if guess:
            referent = matching.place(guess.referent)
            yield Verdict(predicate, referent, guess.kind, Tally(right_predicted=is_right, predicted=1))


def _utterance_of(phrase: _Place, labelled: LabelledText) -> LabelledUtterance | None:
    return labelled.utterance_at(labelled.spans[phrase]) if isinstance(phrase, int) else None


def _judge_persons(analysis: Analysis, labelled: LabelledText, matching: Matching) -> Iterator[Tally]:
    for predicate, answers, guess in _pair_arguments(analysis, labelled, matching):
        if (utterance := _utterance_of(predicate, labelled)) is None:
            continue
        persons = set()
        for person in (SPEAKER, ADDRESSEE):
            voice = utterance.voice_of(person)
            for answer in answers:
                if answer.person == person if voice is None else matching.corefer(answer.referent, voice):
                    persons.add(person)
        is_right = guess is not None and guess.person in persons
        if persons and answers[0].kind.is_zero:
            yield Tally(right_gold=is_right, gold=1)
        if guess and guess.person in (SPEAKER, ADDRESSEE) and guess.kind.is_zero:
            yield Tally(right_predicted=is_right, predicted=1)


def judge_voice(utterance: Utterance, labelled: LabelledText, matching: Matching, person: int) -> bool:
    """Whether the speaker that we give is right, or the addressee for the second person."""
    ours, theirs = utterance.voice_of(person), labelled.utterance_at(utterance.span)
    if ours is None or theirs is None or theirs.voice_of(person) is None:
        return False
    return matching.corefer(theirs.voice_of(person), matching.place(ours.referent))


def _judge_voices(analysis: Analysis, labelled: LabelledText, matching: Matching, person: int) -> Iterator[Tally]:
    """Labels need not list the turns of a transcript, whose speakers are written there."""
    found = set()
    for utterance in analysis.utterances:
        theirs = labelled.utterance_at(utterance.span)
        is_turn = analysis.document.phrases[utterance.phrases.start].setting.turn is not None
        if utterance.voice_of(person) and (theirs or not is_turn):
            is_right = judge_voice(utterance, labelled, matching, person)
            yield Tally(right_predicted=is_right, predicted=1)
            if is_right:
                found.add(theirs)
    yield Tally(right_gold=len(found), gold=sum(one.voice_of(person) is not None for one in labelled.utterances or ()))


def _judge_insertions(analysis: Analysis, labelled: LabelledText, matching: Matching) -> Iterator[Tally]:
    """An omitted argument of ours is wrong only where restored text would have shown it."""
    given = {
        (matching.place(phrase), argument.case): argument for phrase, argument in _verbal_arguments(analysis.structures)
    }

    def is_among(guess: Argument | None, predicate: Predicate, case: str) -> bool:
        answers = (argument.referent for argument in predicate.arguments if argument.case == case)
        return guess is not None and any(matching.corefer(answer, matching.place(guess.referent)) for answer in answers)

    for predicate, optional in zip(labelled.structures, labelled.optional, strict=True):
        for case in CASES:
            guess = given.get((predicate.phrase, case))
            if any(argument.case == case for argument in predicate.arguments):
                is_right = is_among(guess, predicate, case)
                yield Tally(is_right, guess is not None, is_right, 1)
            elif guess and guess.kind.is_zero and (predicate.phrase, case) not in labelled.unknown:
                yield Tally(predicted=not is_among(guess, optional, case))


def _verbal_arguments(structures: Iterable[Predicate]) -> Iterator[tuple[int, Argument]]:
    for predicate in structures:
        for argument in predicate.arguments:
            if not predicate.nominal and argument.case in CASES:
                yield predicate.phrase, argument


def _judge_links(analysis: Analysis, labelled: LabelledText, matching: Matching) -> Iterator[tuple[_Place, Tally]]:
    linked_rightly = set()
    for our_antecedent, our_mention in _links(analysis.entities):
        antecedent, mention = matching.place(our_antecedent), matching.place(our_mention)
        if mention != antecedent:  # both may be parts of one labelled phrase
            is_right = matching.corefer(mention, antecedent)
            yield mention, Tally(right_predicted=is_right, predicted=1)
            if is_right:
                linked_rightly.add(mention)
    for _, mention in _links(labelled.entities):
        yield mention, Tally(right_gold=mention in linked_rightly, gold=1)


def _links(entities: Sequence[Entity]) -> Iterator[tuple[Referent, Referent]]:
    for entity in entities:
        yield from pairwise([entity.exophor, *entity.phrases] if entity.exophor else entity.phrases)
