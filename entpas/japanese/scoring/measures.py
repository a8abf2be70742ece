"""The paper's link-based measures, relaxed by gold chains, counted as cohesion-tools counts them."""

from collections.abc import Iterator

from entpas.japanese.analysis import BRIDGING, Analysis, ArgumentKind
from entpas.japanese.annotation import Annotation
from entpas.japanese.scoring.comparison import compare_antecedents, compare_arguments
from entpas.japanese.scoring.tally import FALSE_ALARM, HIT, MISS, Tally

Group = str | tuple[str, ArgumentKind]
"""What a tally counts: a measure by name, or one case and kind of the arguments of verbs."""


def judge_antecedents(analysis: Analysis, annotation: Annotation) -> Iterator[Tally]:
    for verdict in compare_antecedents(analysis, annotation):
        if verdict.found:
            yield HIT if verdict.is_right else FALSE_ALARM
        if verdict.expected and not verdict.is_right:
            yield MISS


def judge_arguments(analysis: Analysis, annotation: Annotation) -> Iterator[tuple[Group, Tally]]:
    """A right argument counts under the kind of the gold one that it matches, and a wrong one under its own."""
    for verdict in compare_arguments(analysis, annotation):
        of_nouns = "bridging" if verdict.case == BRIDGING else "nominal_pas" if verdict.nominal else None
        if verdict.expected:
            yield of_nouns or (verdict.case, verdict.expected.kind), HIT if verdict.is_right else MISS
        if verdict.found and not verdict.is_right:
            yield of_nouns or (verdict.case, verdict.found.kind), FALSE_ALARM
