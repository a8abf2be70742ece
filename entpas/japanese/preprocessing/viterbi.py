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
