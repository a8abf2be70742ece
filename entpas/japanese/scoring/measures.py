"""The paper's link-based measures, relaxed by gold chains, counted as cohesion-tools counts them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from entpas.japanese.analysis import BRIDGING, CASES, Analysis, ArgumentKind
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.scoring.comparison import compare_antecedents, compare_arguments
from entpas.tally import FALSE_ALARM, HIT, MISS, Tally

ARGUMENT_MEASURES = {
    "overt": [ArgumentKind.OVERT],
    "case": [ArgumentKind.CASE],
    "zar": [kind for kind in ArgumentKind if kind.is_zero],
    **{f"zar_{kind.value}": [kind] for kind in ArgumentKind if kind.is_zero},
}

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


class AnalysisScores:
    """Tallies named `coreference`, `case`, `zar`, `zar_inter`, `zar_ガ`, `zar_inter_ガ` and so on."""

    def __init__(
        self,
        cases: Sequence[str] = CASES,
        judge_clusters: Callable[[Analysis, Annotation], dict[str, Tally]] | None = None,
    ) -> None:
        """`judge_clusters` adds measures of whole chains."""
        self._cases = tuple(case for case in cases if case != BRIDGING)
        self._judge_clusters = judge_clusters
        of_nouns = ("nominal_pas", "bridging") if BRIDGING in cases else ()
        groups: list[Group] = ["coreference", *of_nouns, *product(self._cases, ArgumentKind)]
        self.counts = dict.fromkeys(groups, Tally())

    def __call__(self, analyses: Iterable[Analysis], annotations: Iterable[Annotation]) -> None:
        for analysis, annotation in zip(analyses, annotations, strict=True):
            self.add("coreference", *judge_antecedents(analysis, annotation))
            for group, tally in judge_arguments(analysis, annotation):
                self.add(group, tally)
            if self._judge_clusters:
                for name, tally in self._judge_clusters(analysis, annotation).items():
                    self.add(name, tally)

    def add(self, group: Group, *tallies: Tally) -> None:
        self.counts[group] = Tally.total(self.counts.get(group, Tally()), *tallies)

    def tallies(self) -> dict[str, Tally]:
        tallies = {"coreference": self.counts["coreference"]}
        for suffix, cases in [("", self._cases), *((f"_{case}", (case,)) for case in self._cases)]:
            for name, kinds in ARGUMENT_MEASURES.items():
                tallies[name + suffix] = Tally.total(*(self.counts[group] for group in product(cases, kinds)))
        return tallies | {group: tally for group, tally in self.counts.items() if isinstance(group, str)}
