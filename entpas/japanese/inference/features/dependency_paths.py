"""The words on the dependency path from each candidate argument to each predicate of its sentence."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from entpas.japanese.document import Document

PADDING, PARENT, CHILD, FIRST_WORD = range(4)
"""The steps of a path: FIRST_WORD + n is the document's nth word."""


def find_paths(document: Document, word_spans: Sequence[tuple[int, int]]) -> tuple[np.ndarray, np.ndarray]:
    """Returns the paths, (paths, steps), and the row there of each (predicate, argument), (phrases, phrases).

    Row 0 is the empty path, for pairs that no dependencies join.
    """
    phrases = document.phrases
    words = [range(FIRST_WORD + start, FIRST_WORD + end) for start, end in word_spans]
    paths: list[list[int]] = [[PADDING]]
    rows = np.zeros((len(phrases), len(phrases)), dtype=np.int32)
    for _, group in groupby(range(len(phrases)), key=lambda index: phrases[index].sentence):
        lineages = {index: _lineage(document, index) for index in group}
        for predicate in (index for index in lineages if phrases[index].is_predicate):
            for argument, lineage in lineages.items():
                if argument != predicate and lineage[-1] == lineages[predicate][-1]:
                    rows[predicate, argument] = len(paths)
                    paths.append(_walk(lineage, lineages[predicate], words))

    padded = np.full((len(paths), max(map(len, paths))), PADDING, dtype=np.int32)
    for row, path in enumerate(paths):
        padded[row, : len(path)] = path
    return padded, rows


def _lineage(document: Document, index: int) -> list[int]:
    """The phrase, its head, and so on up to the root."""
    lineage = [index]
    while (head := document.phrases[lineage[-1]].head) is not None:
        lineage.append(head)
    return lineage


def _walk(argument_lineage: list[int], predicate_lineage: list[int], words: Sequence[range]) -> list[int]:
    turn = next(phrase for phrase in argument_lineage if phrase in predicate_lineage)
    path = list(words[argument_lineage[0]])
    for phrase in argument_lineage[1 : argument_lineage.index(turn) + 1]:
        path += [PARENT, *words[phrase]]
    for phrase in reversed(predicate_lineage[: predicate_lineage.index(turn)]):
        path += [CHILD, *words[phrase]]
    return path
