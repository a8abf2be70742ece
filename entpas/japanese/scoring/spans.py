"""Scores an analysis of raw text against labelled text, by character offsets, so the two may be parsed differently.

A phrase of ours stands for the labelled phrase that it overlaps most. Only verbal predicates and the four cases count.
Precision is over the answers to which we give a kind, and recall over those to which the labels give it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from entpas.japanese.analysis import CASES, Analysis, Argument, ArgumentKind, Entity, Exophor, Predicate, Referent
from entpas.japanese.labelled import LabelledText, match_spans
from entpas.japanese.scoring.measures import ARGUMENT_MEASURES
from entpas.japanese.scoring.tally import Tally

_KINDS = ARGUMENT_MEASURES | {"zar_in_text": [ArgumentKind.INTRA, ArgumentKind.INTER]}
MEASURES = ("coreference", "pronoun", *_KINDS)
"""`pronoun` is coreference for pronouns alone, and `zar_in_text` leaves out the exophors."""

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
    """A tally for each of `MEASURES`. Of corrected text, which shows nothing else, only zero anaphora is judged."""
    matching = Matching(analysis, labelled)
    if matching.is_partial:
        return {"zar": Tally.total(Tally(), *_judge_insertions(analysis, labelled, matching))}
    found: dict[str, list[Tally]] = {measure: [Tally()] for measure in MEASURES}
    for verdict in judge_arguments(analysis, labelled, matching):
        for measure, kinds in _KINDS.items():
            if verdict.kind in kinds:
                found[measure].append(verdict.tally)
    for mention, tally in _judge_links(analysis, labelled, matching):
        found["coreference"].append(tally)
        if isinstance(mention, int) and _PRONOUN.match(labelled.text[slice(*labelled.spans[mention])]):
            found["pronoun"].append(tally)
    return {measure: Tally.total(*tallies) for measure, tallies in found.items()}


def judge_arguments(analysis: Analysis, labelled: LabelledText, matching: Matching) -> Iterator[Verdict]:
    expected: defaultdict[tuple[_Place, str], list[Argument]] = defaultdict(list)
    for phrase, argument in _verbal_arguments(labelled.structures):
        expected[phrase, argument.case].append(argument)
    given: dict[tuple[_Place, str], Argument] = {}
    for phrase, argument in _verbal_arguments(analysis.structures):
        given.setdefault((matching.place(phrase), argument.case), argument)

    for question in expected.keys() | given.keys():
        answers, guess = expected[question], given.get(question)
        hits = [
            answer for answer in answers if guess and matching.corefer(answer.referent, matching.place(guess.referent))
        ]
        predicate, is_right = question[0], bool(hits)
        if answers:
            answer = (hits or answers)[0]
            yield Verdict(predicate, answer.referent, answer.kind, Tally(right_gold=is_right, gold=1))
        if guess:
            referent = matching.place(guess.referent)
            yield Verdict(predicate, referent, guess.kind, Tally(right_predicted=is_right, predicted=1))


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
