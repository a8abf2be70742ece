"""Finds what each phrase of a sentence depends on, by the scores of the parser."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from entpas.japanese.document import DEPENDENCY_TYPES
from entpas.japanese.features.words import Word, describe_words
from entpas.japanese.parsing.sentence import Chunk
from entpas.runtime.network import Arrays

Arcs = Sequence[tuple[int, str]]
"""The head in its sentence of each phrase, or -1, and the type of the dependency."""


def describe_chunks(chunks: Sequence[Chunk]) -> tuple[list[Word], dict[str, np.ndarray]]:
    """The words, and the arrays that the parser reads: each phrase's first and last word, and `opens_bunsetsu`."""
    edges = accumulate([len(chunk.morphemes) for chunk in chunks], initial=0)
    arrays = {
        "spans": np.array([(start, stop - 1) for start, stop in pairwise(edges)], dtype=np.int64),
        "opens_bunsetsu": np.array([chunk.opens_bunsetsu for chunk in chunks]),
    }
    return describe_words([morpheme for chunk in chunks for morpheme in chunk.morphemes]), arrays


def decode_arcs(lengths: Sequence[int], scores: Arrays) -> list[Arcs]:
    """`scores` has `arcs`, (sentences, dependants, heads), and `types`, (sentences, dependants, types, heads)."""
    greedy = scores["arcs"].argmax(axis=2).tolist()
    heads = np.full(scores["arcs"].shape[:2], -1)
    for row, length in enumerate(lengths):
        best = greedy[row][: length - 1]
        heads[row, : length - 1] = (
            decode_head_final(scores["arcs"][row, :length, :length])[:-1] if _cross(best) else best
        )
    types = np.take_along_axis(scores["types"], heads[:, :, None, None], axis=3)[..., 0].argmax(axis=2).tolist()
    return [
        [(head, DEPENDENCY_TYPES[kind] if head >= 0 else "D") for head, kind in zip(row[:length], kinds, strict=False)]
        for row, kinds, length in zip(heads.tolist(), types, lengths, strict=True)
    ]


def _cross(heads: list[int]) -> bool:
    """Mostly the best arcs do not, and then they are the best tree."""
    return any(head < max(heads[start + 1 : head], default=0) for start, head in enumerate(heads) if head > start + 1)


def decode_head_final(scores: np.ndarray) -> list[int]:
    """The best tree whose arcs all point rightwards and never cross. The last phrase is the root, with the head -1.

    `scores` is (dependants, heads). A run of phrases headed by its last is two such runs, with an arc from the end of
    the first to the end of the second. So CKY finds it, in n² memory.
    """
    size = len(scores)
    best = np.zeros((size, size))  # (first, last)
    cuts = np.zeros((size, size), dtype=int)
    for width in range(1, size):
        firsts = np.arange(size - width)[:, None]  # (runs, 1)
        lasts, ends = firsts + width, firsts + np.arange(width)  # ends is (runs, cuts)
        totals = best[firsts, ends] + best[ends + 1, lasts] + scores[ends, lasts]
        best[firsts, lasts] = totals.max(axis=1, keepdims=True)
        cuts[firsts, lasts] = firsts + totals.argmax(axis=1)[:, None]

    heads = [-1] * size
    runs = [(0, size - 1)]
    while runs:
        first, last = runs.pop()
        if first < last:
            cut = int(cuts[first, last])
            heads[cut] = last
            runs += [(first, cut), (cut + 1, last)]
    return heads
