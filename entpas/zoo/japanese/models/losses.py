"""Each loss takes scores and answers of shape (..., candidates), and skips a question with no right answer."""

from torch import Tensor

from entpas.japanese.inference.candidates import NONE


def margin_loss(scores: Tensor, gold: Tensor, false_new_cost: float = 1.0) -> Tensor:
    """Equations 6 and 7, where a true antecedent costs nothing.

    `false_new_cost` weighs the error of giving an anaphor no antecedent. Above 1, it trades precision for recall.
    """
    scores, gold = _answerable(scores, gold)
    best_true = scores.masked_fill(~gold, -float("inf")).amax(dim=1, keepdim=True)  # (questions, 1)
    costs = scores.new_ones(scores.size(1))
    costs[NONE] = false_new_cost
    return (costs * (1 + scores - best_true).relu()).masked_fill(gold, 0.0).amax(dim=1).sum()


def likelihood_loss(scores: Tensor, gold: Tensor) -> Tensor:
    """Equations 8 and 10. Any mention of the right entity is right, so their probabilities add up."""
    scores, gold = _answerable(scores, gold)
    return (scores.logsumexp(dim=1) - scores.masked_fill(~gold, -float("inf")).logsumexp(dim=1)).sum()


def distillation_loss(scores: Tensor, teacher_scores: Tensor, temperature: float = 1.0) -> Tensor:
    """The cross-entropy with a teacher's softened probabilities (Hinton et al. 2015)."""
    allowed = scores.isfinite()
    targets = (teacher_scores.float() / temperature).masked_fill(~allowed, -float("inf")).softmax(dim=-1)
    found = (scores / temperature).log_softmax(dim=-1).masked_fill(~allowed, 0.0)
    return -(targets * found).sum() * temperature**2


def _answerable(scores: Tensor, gold: Tensor) -> tuple[Tensor, Tensor]:
    rows = gold.any(dim=-1)
    return scores[rows], gold[rows]  # (questions, candidates)
