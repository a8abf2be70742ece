"""The difference between two models, with an interval and a p that come from resampling their documents."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from entpas.japanese.analysis import Analysis
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.scoring.measures import AnalysisScores
from entpas.tally import Tally

_RESAMPLES = 2000
_FEWEST_DOCUMENTS = 10  # With fewer, a bootstrap's interval is far too narrow.


class Difference(NamedTuple):
    difference: float
    low: float
    high: float
    """With `low`, the 95% interval by a paired bootstrap. It is -1 to 1 where too few documents have the measure."""
    p: float
    """Two-sided, by a paired permutation test."""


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
    return Difference(_gap(counts), *_interval(counts), _permutation_p(counts))


def _gap(counts: np.ndarray) -> float:
    ours, theirs = counts.sum(axis=1)
    return float(Tally(*ours).f1 - Tally(*theirs).f1)


def _interval(counts: np.ndarray) -> tuple[float, float]:
    if counts.any(axis=(0, 2)).sum() < _FEWEST_DOCUMENTS:
        return -1.0, 1.0
    documents = counts.shape[1]
    samples = np.random.default_rng(0).choice(documents, (_RESAMPLES, documents))
    low, high = np.percentile([_gap(counts[:, sample]) for sample in samples], [2.5, 97.5])
    return float(low), float(high)


def _permutation_p(counts: np.ndarray) -> float:
    """How often the gap is as wide when the models trade their tallies in some documents."""
    differing = np.flatnonzero((counts[0] != counts[1]).any(axis=1))
    if 2 ** len(differing) <= _RESAMPLES:
        trades = np.array(list(product([False, True], repeat=len(differing))), dtype=bool)
    else:
        trades = np.random.default_rng(0).random((1 + _RESAMPLES, len(differing))) < 0.5
        trades[0] = False  # The real outcome counts as one, so p is never 0.
    real_gap = abs(_gap(counts))
    as_wide = 0
    for trade in trades:
        traded = counts.copy()
        traded[:, differing[trade]] = counts[::-1, differing[trade]]
        as_wide += abs(_gap(traded)) >= real_gap - 1e-12
    return as_wide / len(trades)
