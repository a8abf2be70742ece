"""A paired bootstrap over documents, for the difference between two models."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from entpas.japanese.analysis import Analysis
from entpas.japanese.annotation import Annotation
from entpas.japanese.scoring.measures import AnalysisScores
from entpas.japanese.scoring.tally import Tally

_RESAMPLES = 2000


class Difference(NamedTuple):
    difference: float
    low: float
    high: float
    """With `low`, the 95% interval."""
    p: float
    """Two-sided: twice the share of resamples on the rarer side of zero."""


def tally_documents(
    analyses: Iterable[Analysis], annotations: Iterable[Annotation], cases: Sequence[str]
) -> list[dict[str, Tally]]:
    tallies = []
    for analysis, annotation in zip(analyses, annotations, strict=True):
        scores = AnalysisScores(cases)
        scores([analysis], [annotation])
        tallies.append(scores.tallies())
    return tallies


def compare_tallies(first: Sequence[Tally], second: Sequence[Tally]) -> Difference:
    """The F-measure of `first` less that of `second`. Each has a tally for each of the same documents."""
    counts = np.array([first, second], dtype=float)  # (2, documents, 4)

    def gap(documents: np.ndarray) -> float:
        ours, theirs = (Tally(*total).f1 for total in counts[:, documents].sum(axis=1))
        return float(ours - theirs)

    documents = np.arange(len(first))
    gaps = np.array(
        [gap(sample) for sample in np.random.default_rng(0).choice(documents, (_RESAMPLES, len(documents)))]
    )
    low, high = np.percentile(gaps, [2.5, 97.5])
    rarer = min((gaps <= 0).sum(), (gaps >= 0).sum())
    return Difference(gap(documents), float(low), float(high), min(1.0, 2 * float(rarer + 1) / (_RESAMPLES + 1)))
