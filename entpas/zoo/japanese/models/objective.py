"""What training minimises.

Each loss takes scores and answers of shape (..., candidates), and skips a question with no right answer.
"""

from dataclasses import dataclass

from allennlp.common import FromParams
from torch import Tensor

from entpas.japanese.candidates import NONE
from entpas.zoo.japanese.models.problem import Problem, Scores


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


@dataclass(frozen=True)
class Objective(FromParams):
    """What training minimises. The defaults are the paper's.

    # Parameters

    margin : whether coreference has the margin loss. The likelihood, its alternative, gives better probabilities.
    false_new_cost : the cost in the margin loss of giving an anaphor no antecedent.
    teacher_weight, teacher_temperature : of distillation, where the reader gives a teacher's scores.
    """

    margin: bool = True
    false_new_cost: float = 1.0
    teacher_weight: float = 1.0
    teacher_temperature: float = 2.0

    def __call__(self, problem: Problem, scores: Scores) -> Tensor | None:
        if problem.gold_antecedents is None or problem.gold_arguments is None:
            return None
        passes = (scores.arguments, *scores.drafts)
        if self.margin:
            loss = margin_loss(scores.antecedents, problem.gold_antecedents, self.false_new_cost)
        else:
            loss = likelihood_loss(scores.antecedents, problem.gold_antecedents)
        loss = loss + sum(likelihood_loss(logits, problem.gold_arguments) for logits in passes) / len(passes)
        if teacher := problem.teacher:
            heat = self.teacher_temperature
            arguments = sum(distillation_loss(logits, teacher.arguments, heat) for logits in passes) / len(passes)
            antecedents = distillation_loss(scores.antecedents, teacher.antecedents, heat)
            loss = loss + self.teacher_weight * (antecedents + arguments)
        return loss
