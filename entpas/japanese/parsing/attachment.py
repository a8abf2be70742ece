"""Finds what each phrase of a sentence depends on, by the scores of the parser."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from entpas.japanese.document import DEPENDENCY_TYPES
from entpas.japanese.inference.features.words import Word, describe_words
from entpas.japanese.parsing.sentence import Chunk
from entpas.runtime.network import Arrays

Arcs = Sequence[tuple[int, str]]
"""The head in its sentence of each phrase, or -1, and the type of the dependency."""

_CROSSING_COST = 20.0


def describe_chunks(chunks: Sequence[Chunk]) -> tuple[list[Word], dict[str, np.ndarray]]:
    """The words, and the arrays that the parser reads: each phrase's first and last word, and `opens_bunsetsu`."""
    edges = accumulate([len(chunk.morphemes) for chunk in chunks], initial=0)
    arrays = {
        "spans": np.array([(start, stop - 1) for start, stop in pairwise(edges)], dtype=np.int64),
        "opens_bunsetsu": np.array([chunk.opens_bunsetsu for chunk in chunks]),
    }
    return describe_words([morpheme for chunk in chunks for morpheme in chunk.morphemes]), arrays


def forbid_leaving_quotes(chunks: Sequence[Chunk], arcs: np.ndarray) -> None:
    """Lowers the `arcs`, (dependants, heads), that cross the edge of a quote. The corpora have few, to learn it from.

    A quote hangs from its last phrase alone, and what stands before 「…」と belongs to the verb of saying.
    """
    opened: list[int] = []
    for last, chunk in enumerate(chunks):
        for position, morpheme in enumerate(chunk.morphemes):
            if morpheme.text in ("「", "『"):
                opened.append(last)
            elif morpheme.text in ("」", "』") and opened:
                first = opened.pop()
                following = [word.text for word in chunk.morphemes[position + 1 : position + 2]]
                is_speech = following in (["と"], ["って"]) and chunk.morphemes[position - 1].pos != "名詞"
                arcs[:first, first : last + (is_speech and last + 1 < len(chunks))] -= _CROSSING_COST
                arcs[first:last, last + 1 :] -= _CROSSING_COST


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
