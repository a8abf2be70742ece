"""An Annotation as training labels: for each question, which candidate columns are right.

A question with no right column is not trained on. That is so of all in a document that is not annotated.
"""

from collections.abc import Sequence

import numpy as np

from entpas.japanese.annotation import COREFERENCE, Annotation
from entpas.japanese.candidates import FIRST_PHRASE, NONE, column_of


def label_antecedents(annotation: Annotation, num_phrases: int) -> np.ndarray:
    """Shape: (phrases, candidates)"""
    labels = np.zeros((num_phrases, FIRST_PHRASE + num_phrases), dtype=bool)
    labels[:, NONE] = annotation.is_tagged
    for mention, gold in annotation.antecedents.items():
        labels[mention, NONE] = not gold.identical
        labels[mention, [column_of(referent) for referent in gold.accepted]] = True
    labels[[phrase for phrase, question in annotation.unknown if question == COREFERENCE]] = False
    return labels


def label_arguments(annotation: Annotation, num_phrases: int, cases: Sequence[str]) -> np.ndarray:
    """Shape: (phrases, cases, candidates)"""
    labels = np.zeros((num_phrases, len(cases), FIRST_PHRASE + num_phrases), dtype=bool)
    labels[:, :, NONE] = annotation.is_tagged
    for (predicate, case), gold in annotation.arguments.items():
        answers = labels[predicate, cases.index(case)]
        answers[NONE] = not gold.tagged
        answers[[column_of(argument.referent) for argument in gold.accepted]] = True
    for phrase, question in annotation.unknown:
        if question != COREFERENCE:
            labels[phrase, cases.index(question)] = False
    return labels
