from dataclasses import dataclass

from allennlp.common import FromParams
from torch import Tensor

from entpas.japanese.models.problem import Problem, Scores
from entpas.japanese.modules.losses import distillation_loss, likelihood_loss, margin_loss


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
        loss = loss + sum(likelihood_loss(each, problem.gold_arguments) for each in passes) / len(passes)
        if teacher := problem.teacher:
            heat = self.teacher_temperature
            arguments = sum(distillation_loss(each, teacher.arguments, heat) for each in passes) / len(passes)
            antecedents = distillation_loss(scores.antecedents, teacher.antecedents, heat)
            loss = loss + self.teacher_weight * (antecedents + arguments)
        return loss
