"""The paper's link-based measures, relaxed by gold chains, counted as cohesion-tools counts them."""

from collections.abc import Iterator

from entpas.japanese.analysis import Analysis, ArgumentKind, Referent
from entpas.japanese.annotation import Annotation
from entpas.japanese.metrics.tally import FALSE_ALARM, HIT, MISS, Tally


def judge_antecedents(analysis: Analysis, annotation: Annotation) -> Iterator[Tally]:
    """A mention is right if anything before it in its predicted chain is before it in its gold chain."""
    predicted: dict[int, set[Referent]] = {}
    for entity in analysis.entities:
        for position, mention in enumerate(entity.phrases):
            predicted[mention] = {*entity.phrases[:position], *([entity.exophor] if entity.exophor else [])}
    for mention in predicted.keys() | annotation.antecedents.keys():
        antecedents, gold = predicted.get(mention, set()), annotation.antecedents.get(mention)
        if gold and antecedents & gold.accepted:
            yield HIT
            continue
        if antecedents:
            yield FALSE_ALARM
        if gold and gold.identical:
            yield MISS


def judge_arguments(analysis: Analysis, annotation: Annotation) -> Iterator[tuple[str, ArgumentKind, Tally]]:
    """A right argument counts under the kind of the gold one that it matches, and a wrong one under its own."""
    predicted = {
        (predicate.phrase, argument.case): argument
        for predicate in analysis.predicates
        for argument in predicate.arguments
    }
    for phrase, case in predicted.keys() | annotation.arguments.keys():
        argument, gold = predicted.get((phrase, case)), annotation.arguments.get((phrase, case))
        matches = [each for each in gold.accepted if each.referent == argument.referent] if argument and gold else []
        if matches:
            yield case, matches[0].kind, HIT
            continue
        if argument:
            yield case, argument.kind, FALSE_ALARM
        if gold and gold.tagged:
            yield case, gold.tagged[0].kind, MISS
