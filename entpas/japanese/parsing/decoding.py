"""The best structure under the scores of the chunker and of the parser."""

import numpy as np
import torch
from allennlp.modules import ConditionalRandomField
from torch import Tensor


def best_paths(crf: ConditionalRandomField, scores: Tensor, mask: Tensor) -> list[list[int]]:
    """The paths of `viterbi_tags` for a CRF with no constraints, found for the whole batch at once.

    `scores` is (sentences, words, tags).
    """
    totals = crf.start_transitions + scores[:, 0]  # (sentences, tags)
    unchanged = torch.arange(scores.size(2), device=scores.device)
    pointers = []
    for step, goes_on in zip(scores.unbind(dim=1)[1:], mask[:, 1:, None].unbind(dim=1), strict=True):
        best, previous = (totals[:, :, None] + crf.transitions).max(dim=1)
        totals = torch.where(goes_on, best + step, totals)
        pointers.append(torch.where(goes_on, previous, unchanged))
    tags = [(totals + crf.end_transitions).argmax(dim=1, keepdim=True)]  # each (sentences, 1), from the end
    for previous in reversed(pointers):
        tags.append(previous.gather(1, tags[-1]))
    paths = torch.cat(tags[::-1], dim=1).tolist()
    return [path[:length] for path, length in zip(paths, mask.sum(dim=1).tolist(), strict=True)]


def decode_head_final(scores: np.ndarray) -> list[int]:
    """The best tree whose arcs all point rightwards and never cross. The last phrase is the root, with the head -1.

    `scores` is (dependants, heads). A run of phrases headed by its last is two such runs, with an arc from the end of
    the first to the end of the second. So CKY finds it, in n² memory.
    """
    size = len(scores)
    greedy = [first + int(scores[first - 1, first:].argmax()) for first in range(1, size)]
    if all(head >= max(greedy[start + 1 : head], default=0) for start, head in enumerate(greedy)):
        return [*greedy, -1]  # the usual case: the best arcs do not cross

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
