"""Groups a sentence's morphemes into base phrases and bunsetsus, by the scores of the chunker."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from entpas.japanese.document import Morpheme
from entpas.japanese.parsing.corrections import Opening, apply_labels
from entpas.japanese.parsing.sentence import Chunk
from entpas.runtime.network import Arrays

_CONTENDERS = 4  # a correction may not fit its word, and then the next best is tried


class Tagged(NamedTuple):
    """A sentence as the chunker gets it."""

    morphemes: Sequence[Morpheme]
    may_correct: bool = True
    """False where Juman++ has found them, which needs no correcting."""
    breaks: Collection[int] = ()
    """The offsets where a bunsetsu must open."""


def decode_chunks(sentences: Sequence[Tagged], scores: Arrays, settings: Mapping[str, Any]) -> list[list[Chunk]]:
    """`scores` has `openings`, (sentences, words, openings), and `corrections`, (sentences, words, corrections)."""
    lengths = [len(sentence.morphemes) for sentence in sentences]
    paths = best_paths(scores["openings"], lengths, *(np.float32(settings[key]) for key in ("start", "between", "end")))
    labels: list[str] = settings["corrections"]
    best = scores["corrections"].argmax(axis=2).tolist()
    chunked = []
    for row, (sentence, openings) in enumerate(zip(sentences, paths, strict=True)):
        if not sentence.may_correct:
            openings = [max(opening, Opening.MORPHEME) for opening in openings]
        for position, morpheme in enumerate(sentence.morphemes if sentence.breaks else ()):
            if morpheme.start in sentence.breaks:
                openings[position] = Opening.BUNSETSU

        def contenders(position: int, row: int = row) -> list[str]:
            order = np.argsort(-scores["corrections"][row, position])
            return [labels[label] for label in order[:_CONTENDERS].tolist()]

        corrections = [labels[label] for label in best[row]] if sentence.may_correct else None
        chunked.append(apply_labels(sentence.morphemes, openings, corrections, contenders))
    return chunked


def best_paths(scores: np.ndarray, lengths: Sequence[int], start: Any, between: Any, end: Any) -> list[list[int]]:
    """Viterbi's algorithm for a whole batch at once. `scores` is (sentences, words, tags), and the rest a CRF's."""
    steps = np.ascontiguousarray(scores.transpose(1, 2, 0))  # (words, tags, sentences), as numpy is quickest so
    totals = [start[:, None] + steps[0]]
    for step in steps[1:]:
        totals.append((totals[-1][:, None] + between[:, :, None]).max(axis=0) + step)
    table = np.stack(totals)
    # (sentences, words, tags): the best tag at a word, given the tag at the next
    pointers = (table[:, :, None] + between[:, :, None]).argmax(axis=1).transpose(2, 0, 1).tolist()
    last_tags = (table[np.array(lengths) - 1, :, np.arange(len(lengths))] + end).argmax(axis=1).tolist()
    paths = []
    for rows, tag, length in zip(pointers, last_tags, lengths, strict=True):
        path = [tag]
        for row in reversed(rows[: length - 1]):
            path.append(row[path[-1]])
        paths.append(path[::-1])
    return paths
