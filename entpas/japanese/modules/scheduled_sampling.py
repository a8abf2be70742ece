"""Section 6.2: in training, the buffer follows the gold answers less often with each epoch."""

from dataclasses import dataclass

import torch
from torch import Tensor


@dataclass(frozen=True)
class Oracle:
    gold: Tensor  # (questions, ..., candidates)
    is_asked: Tensor  # (questions, ...)

    @classmethod
    def sample(cls, gold: Tensor, decay: float, epoch: int) -> "Oracle":
        """Asks about each decision with probability decay ** epoch, and so about all in the first epoch, 0."""
        return cls(gold, (torch.rand(gold.shape[:-1], device=gold.device) < decay**epoch) & gold.any(dim=-1))


def choose(scores: Tensor, oracle: Oracle | None, rows: slice) -> Tensor:
    """The best candidate, or the best right one where the oracle is asked. `scores` are those of its `rows`."""
    scores = scores.detach()
    if oracle:
        scores = scores.masked_fill(oracle.is_asked[rows, ..., None] & ~oracle.gold[rows], -float("inf"))
    return scores.argmax(dim=-1)
