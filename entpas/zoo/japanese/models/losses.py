"""Each loss takes scores and answers of shape (..., candidates), and skips a question with no right answer."""

from torch import Tensor

from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE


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


def shortlist_loss(cheap: Tensor, likely: Tensor, gold: Tensor) -> Tensor:
    """Teaches the cheap scores, (questions, phrases), to rank first the phrases that are likely or right in any case.

    `likely` has probabilities and `gold` the right answers, each (questions, cases, candidates).
    """
    found = cheap.log_softmax(dim=1)
    gold = gold[:, :, FIRST_PHRASE:] & ~gold[:, :, :FIRST_PHRASE].any(dim=2, keepdim=True)  # Those need no phrase.
    of_gold = likelihood_loss(found[:, None].expand_as(gold), gold)
    return of_gold - (likely[:, :, FIRST_PHRASE:].sum(dim=1) * found).sum()


def _answerable(scores: Tensor, gold: Tensor) -> tuple[Tensor, Tensor]:
    gold = gold & scores.isfinite()  # A shortlist may have left out the right answers.
    rows = gold.any(dim=-1)
    return scores[rows], gold[rows]  # (questions, candidates)
