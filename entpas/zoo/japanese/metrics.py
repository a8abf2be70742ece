from collections.abc import Iterable, Sequence
from itertools import product
from statistics import mean

import torch.distributed
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric

from entpas.japanese.analysis import BRIDGING, CASES, Analysis, ArgumentKind
from entpas.japanese.annotation import Annotation
from entpas.japanese.scoring.measures import Group, judge_antecedents, judge_arguments
from entpas.japanese.scoring.tally import Tally
from entpas.zoo.japanese.cluster_scores import CLUSTER_MEASURES, judge_clusters

ARGUMENT_MEASURES = {
    "overt": [ArgumentKind.OVERT],
    "case": [ArgumentKind.CASE],
    "zar": [kind for kind in ArgumentKind if kind.is_zero],
    **{f"zar_{kind.value}": [kind] for kind in ArgumentKind if kind.is_zero},
}
_HEADLINES = ("coreference", "case", "zar")

_Counts = dict[Group, Tally]


@Metric.register("japanese_analysis")
class AnalysisScores(Metric):
    """F-measures named `coreference`, `case`, `zar`, `zar_inter`, `zar_ガ`, `zar_inter_ガ`, `muc` and so on."""

    supports_distributed = True

    def __init__(self, cases: Sequence[str] = CASES, clusters: bool = True) -> None:
        self._cases = tuple(case for case in cases if case != BRIDGING)
        self._of_nouns = ("nominal_pas", "bridging") if BRIDGING in cases else ()
        self._of_clusters = CLUSTER_MEASURES if clusters else ()
        self.reset()

    def reset(self) -> None:
        names = ["coreference", *self._of_nouns, *self._of_clusters, *product(self._cases, ArgumentKind)]
        self._counts: _Counts = dict.fromkeys(names, Tally())

    def __call__(self, analyses: Iterable[Analysis], annotations: Iterable[Annotation]) -> None:  # type: ignore[override]
        for analysis, annotation in zip(analyses, annotations, strict=True):
            self._add("coreference", *judge_antecedents(analysis, annotation))
            for group, tally in judge_arguments(analysis, annotation):
                self._add(group, tally)
            if self._of_clusters:
                for name, tally in judge_clusters(analysis.document, analysis.entities, annotation.entities).items():
                    self._add(name, tally)

    def _add(self, name: Group, *tallies: Tally) -> None:
        self._counts[name] = Tally.total(self._counts[name], *tallies)

    def tallies(self) -> dict[str, Tally]:
        tallies = {"coreference": self._counts["coreference"]}
        for suffix, cases in [("", self._cases), *((f"_{case}", (case,)) for case in self._cases)]:
            for name, kinds in ARGUMENT_MEASURES.items():
                tallies[name + suffix] = Tally.total(*(self._counts[key] for key in product(cases, kinds)))
        return tallies | {name: self._counts[name] for name in (*self._of_nouns, *self._of_clusters)}

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """The running figures are the three headlines, to fit a progress bar. With `reset`, all of them."""
        if reset and is_distributed():
            self._gather()
        scores = {name: tally.f1 for name, tally in self.tallies().items()}
        if not reset:
            return {name: scores[name] for name in _HEADLINES}
        self.reset()
        return scores | ({"conll": mean(scores[name] for name in CLUSTER_MEASURES)} if self._of_clusters else {})

    def _gather(self) -> None:
        """Once an epoch, so that workers with different numbers of documents never wait for each other."""
        workers: list[_Counts] = [{}] * torch.distributed.get_world_size()
        torch.distributed.all_gather_object(workers, self._counts)
        self._counts = {name: Tally.total(*(counts[name] for counts in workers)) for name in self._counts}
