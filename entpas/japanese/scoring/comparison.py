"""An analysis against the gold answers, question by question, as cohesion-tools compares them."""

from collections.abc import Iterator
from typing import NamedTuple

from entpas.japanese.analysis import BRIDGING, Analysis, Argument, Referent
from entpas.japanese.corpora.annotation import COREFERENCE, Annotation


class AntecedentVerdict(NamedTuple):
    mention: int
    found: frozenset[Referent]
    expected: frozenset[Referent]
    is_right: bool


class ArgumentVerdict(NamedTuple):
    predicate: int
    case: str
    found: Argument | None
    expected: Argument | None
    """The gold argument that `found` matches, or else the first that is tagged."""
    is_right: bool
    nominal: bool


def compare_antecedents(analysis: Analysis, annotation: Annotation) -> Iterator[AntecedentVerdict]:
    """A mention is right if anything before it in its predicted chain is before it in its gold chain."""
    predicted: dict[int, frozenset[Referent]] = {}
    for entity in analysis.entities:
        for position, mention in enumerate(entity.phrases):
            predicted[mention] = frozenset([*entity.phrases[:position], *([entity.exophor] if entity.exophor else [])])
    for mention in sorted(predicted.keys() | annotation.antecedents.keys()):
        found, gold = predicted.get(mention, frozenset()), annotation.antecedents.get(mention)
        expected = gold.identical if gold else frozenset()
        if (found or expected) and (mention, COREFERENCE) not in annotation.unknown:
            yield AntecedentVerdict(mention, found, expected, bool(gold and found & gold.accepted))


def compare_arguments(analysis: Analysis, annotation: Annotation) -> Iterator[ArgumentVerdict]:
    predicted = {
        (predicate.phrase, argument.case): argument
        for predicate in analysis.structures
        for argument in predicate.arguments
    }
    nominals = {predicate.phrase for predicate in analysis.structures if predicate.nominal}
    if BRIDGING in annotation.cases:  # the gold parse decides, where it has the phrase
        phrases = analysis.document.phrases
        nominals = {index for index in nominals if index >= len(phrases)}
        nominals.update(index for index, phrase in enumerate(phrases) if not phrase.is_predicate)
    for phrase, case in sorted((predicted.keys() | annotation.arguments.keys()) - annotation.unknown):
        found, gold = predicted.get((phrase, case)), annotation.arguments.get((phrase, case))
        matches = [answer for answer in gold.accepted if answer.referent == found.referent] if found and gold else []
        expected = next(iter(matches or (gold.tagged if gold else ())), None)
        if found or expected:
            yield ArgumentVerdict(phrase, case, found, expected, bool(matches), phrase in nominals)
