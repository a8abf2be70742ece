"""Whether answers given a probability of 0.8 are right eight times in ten."""

from collections.abc import Iterable, Sequence

import numpy as np

from entpas.japanese.analysis import Analysis, ArgumentKind
from entpas.japanese.corpora.annotation import COREFERENCE, Annotation
from entpas.japanese.scoring.comparison import compare_antecedents, compare_arguments

_BINS = 10


def calibration_errors(analyses: Iterable[Analysis], annotations: Iterable[Annotation]) -> dict[str, float | None]:
    """A task has None if the labels judge none of its answers."""
    judged = judge_answers(analyses, annotations)
    return {task: expected_calibration_error(answers) if answers else None for task, answers in judged.items()}


def judge_answers(
    analyses: Iterable[Analysis], annotations: Iterable[Annotation]
) -> dict[str, list[tuple[float, bool]]]:
    """Each answer's probability, and whether it is right. Overt arguments are left out, being easy and many."""
    links: list[tuple[float, bool]] = []
    arguments: list[tuple[float, bool]] = []
    for analysis, annotation in zip(analyses, annotations, strict=True):
        right = {verdict.mention for verdict in compare_antecedents(analysis, annotation) if verdict.is_right}
        links += [
            (link.probability, link.mention in right)
            for link in analysis.links
            if (link.mention, COREFERENCE) not in annotation.unknown
        ]
        arguments += [
            (verdict.found.probability, verdict.is_right)
            for verdict in compare_arguments(analysis, annotation)
            if verdict.found and verdict.found.kind is not ArgumentKind.OVERT
        ]
    return {"coreference": links, "arguments": arguments}


def expected_calibration_error(answers: Sequence[tuple[float, bool]]) -> float:
    """The gap between probability and precision in each tenth of the scale, weighted by its answers."""
    probabilities, right = np.array(answers, dtype=float).reshape(-1, 2).T
    gaps, _ = np.histogram(probabilities, _BINS, range=(0, 1), weights=right - probabilities)
    return float(np.abs(gaps).sum() / max(len(answers), 1))
