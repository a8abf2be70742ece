"""Means, standard deviations and t-tests over folds."""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import mean, stdev
from typing import NamedTuple

from scipy.stats import ttest_ind

Results = Mapping[str, Sequence[Mapping[str, float]]]
"""For each system, its scores on each fold."""


class Summary(NamedTuple):
    mean: float
    sigma: float | None
    """The sample standard deviation, given two folds or more."""


class TTest(NamedTuple):
    measure: str
    better: str
    worse: str
    gap: float
    p: float
    corrected_p: float
    """Bonferroni's: `p` times the number of pairs of systems compared on this measure."""


def summarise(results: Results) -> dict[str, dict[str, Summary]]:
    def summary(values: list[float]) -> Summary:
        return Summary(mean(values), stdev(values) if len(values) > 1 else None)

    return {
        system: {measure: summary([fold[measure] for fold in folds]) for measure in folds[0]}
        for system, folds in results.items()
    }


def compare(results: Results) -> Iterator[TTest]:
    """Independent t-tests, as in section 4.1.1, between each two systems on each measure that both have."""
    for measure in dict.fromkeys(measure for folds in results.values() if len(folds) > 1 for measure in folds[0]):
        values = {name: [fold[measure] for fold in folds] for name, folds in results.items() if measure in folds[0]}
        pairs = list(combinations(sorted(values, key=lambda name: -mean(values[name])), 2))
        for better, worse in pairs:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # SciPy warns of a measure that is the same on every fold
                p = float(ttest_ind(values[better], values[worse]).pvalue)
            p = 1.0 if math.isnan(p) else p
            gap = mean(values[better]) - mean(values[worse])
            yield TTest(measure, better, worse, gap, p, min(p * len(pairs), 1.0))
