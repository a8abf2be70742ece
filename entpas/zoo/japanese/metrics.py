"""The measures of the paper's Tables 1 and 2 and footnote 7, as an AllenNLP metric."""

from collections.abc import Iterable, Sequence
from statistics import mean

import torch.distributed
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric

from entpas.japanese.analysis import CASES, Analysis, Entity
from entpas.japanese.annotation import Annotation
from entpas.japanese.scoring.measures import AnalysisScores, Group
from entpas.japanese.scoring.tally import Tally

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
    # Imported late: it brings in NLTK and more, which prediction does not need.
    from allennlp_models.coref.metrics.conll_coref_scores import Scorer

    document, predicted, gold = analysis.document, analysis.entities, annotation.entities
    mentions = {index for index, phrase in enumerate(document.phrases) if phrase.is_mention}
    mentions.update(phrase for entity in (*predicted, *gold) for phrase in entity.phrases)
    found, true = _partition(mentions, predicted), _partition(mentions, gold)
    muc = Tally(*Scorer.muc(found, _by_mention(true)), *Scorer.muc(true, _by_mention(found)))
    # Scorer skips singletons. Giving each mention a twin hides them from it, and changes neither ratio.
    found, true = _with_twins(found), _with_twins(true)
    b_cubed = Tally(*Scorer.b_cubed(found, _by_mention(true)), *Scorer.b_cubed(true, _by_mention(found)))
    return dict(zip(CLUSTER_MEASURES, (muc, b_cubed, Tally(*map(float, Scorer.ceafe(found, true)))), strict=True))


def _partition(mentions: set[int], entities: Sequence[Entity]) -> list[_Cluster]:
    chains = [entity.phrases for entity in entities]
    return chains + [(mention,) for mention in mentions.difference(*chains)]


def _by_mention(clusters: Iterable[_Cluster]) -> dict[int, _Cluster]:
    return {mention: cluster for cluster in clusters for mention in cluster}


def _with_twins(clusters: Iterable[_Cluster]) -> list[_Cluster]:
    return [(*cluster, *(~mention for mention in cluster)) for cluster in clusters]
