"""The measures of the paper's Tables 1 and 2 and footnote 7, as an AllenNLP metric."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import mean

import numpy as np
import torch.distributed
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric
from scipy.optimize import linear_sum_assignment

from entpas.japanese.analysis import CASES, Analysis, Entity
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.scoring.measures import AnalysisScores, Group
from entpas.tally import Tally

CLUSTER_MEASURES = ("muc", "b_cubed", "ceaf")
_HEADLINES = ("coreference", "case", "zar")

_Cluster = tuple[int, ...]


class AnalysisMetric(Metric):
    """The F-measures of `AnalysisScores`, and those of whole chains."""

    supports_distributed = True

    def __init__(self, cases: Sequence[str] = CASES) -> None:
        self._cases = cases
        self.reset()

    def reset(self) -> None:
        self._scores = AnalysisScores(self._cases, judge_clusters)
        for name in CLUSTER_MEASURES:
            self._scores.add(name)

    def __call__(self, analyses: Iterable[Analysis], annotations: Iterable[Annotation]) -> None:  # type: ignore[override]
        self._scores(analyses, annotations)

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """The running figures are the three headlines, to fit a progress bar. With `reset`, all of them."""
        if reset and is_distributed():
            self._gather()
        scores = {name: tally.f1 for name, tally in self._scores.tallies().items()}
        if not reset:
            return {name: scores[name] for name in _HEADLINES}
        self.reset()
        return scores | {"conll": mean(scores[name] for name in CLUSTER_MEASURES)}

    def _gather(self) -> None:
        """Once an epoch, so that workers with different numbers of documents never wait for each other."""
        workers: list[dict[Group, Tally]] = [{}] * torch.distributed.get_world_size()
        torch.distributed.all_gather_object(workers, self._scores.counts)
        self._scores.counts = {group: Tally.total(*(counts[group] for counts in workers)) for group in workers[0]}


def judge_clusters(analysis: Analysis, annotation: Annotation) -> dict[str, Tally]:
    """MUC, B³ and CEAF, with every mention outside a chain as a singleton (the paper's footnote 7)."""
    document, predicted, gold = analysis.document, analysis.entities, annotation.entities
    mentions = {index for index, phrase in enumerate(document.phrases) if phrase.is_mention}
    mentions.update(phrase for entity in (*predicted, *gold) for phrase in entity.phrases)
    found, true = _partition(mentions, predicted), _partition(mentions, gold)
    muc = Tally(*_muc(found, true), *_muc(true, found))
    b_cubed = Tally(*_b_cubed(found, true), *_b_cubed(true, found))
    return dict(zip(CLUSTER_MEASURES, (muc, b_cubed, _ceaf(found, true)), strict=True))


def _partition(mentions: set[int], entities: Sequence[Entity]) -> list[_Cluster]:
    chains = [entity.phrases for entity in entities]
    return chains + [(mention,) for mention in mentions.difference(*chains)]


def _overlaps(clusters: Sequence[_Cluster], others: Sequence[_Cluster]) -> list[Counter[int]]:
    """For each cluster, how many of its mentions are in each of the `others`. Both hold the same mentions."""
    places = {mention: place for place, other in enumerate(others) for mention in other}
    return [Counter(places[mention] for mention in cluster) for cluster in clusters]


def _muc(clusters: Sequence[_Cluster], others: Sequence[_Cluster]) -> tuple[int, int]:
    """The links that the `others` keep, and all links (Vilain et al. 1995)."""
    kept = sum(parts.total() - len(parts) for parts in _overlaps(clusters, others))
    return kept, sum(len(cluster) - 1 for cluster in clusters)


def _b_cubed(clusters: Sequence[_Cluster], others: Sequence[_Cluster]) -> tuple[float, int]:
    """The sum of each mention's share of right companions, and all mentions (Bagga and Baldwin 1998)."""
    shares = sum(size**2 / parts.total() for parts in _overlaps(clusters, others) for size in parts.values())
    return shares, sum(map(len, clusters))


def _ceaf(found: Sequence[_Cluster], true: Sequence[_Cluster]) -> Tally:
    """The similarity of the best pairing of entities (Luo 2005)."""
    similarities = np.zeros((len(found), len(true)))
    for row, parts in enumerate(_overlaps(found, true)):
        for column, size in parts.items():
            similarities[row, column] = 2 * size / (len(found[row]) + len(true[column]))
    best = float(similarities[linear_sum_assignment(similarities, maximize=True)].sum())
    return Tally(best, len(found), best, len(true))
