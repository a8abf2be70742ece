"""What training minimises."""

from dataclasses import dataclass

from allennlp.common import FromParams
from torch import Tensor

from entpas.zoo.japanese.models.losses import distillation_loss, likelihood_loss, margin_loss, shortlist_loss
from entpas.zoo.japanese.models.problem import Problem, Scores
from entpas.zoo.japanese.models.speaker_loss import speaker_loss, taught_speaker_loss
from entpas.zoo.japanese.modules.quote_clues import Quotes


@dataclass(frozen=True)
class Objective(FromParams):
    """What training minimises. The defaults are the paper's.

    # Parameters

    margin : whether coreference has the margin loss. The likelihood, its alternative, gives better probabilities.
    false_new_cost : the cost in the margin loss of giving an anaphor no antecedent.
    teacher_weight, teacher_temperature : of distillation, where the reader gives a teacher's scores.
    speaker_weight : of the loss on speakers. A document has far fewer quotes than arguments.
    """

    margin: bool = True
    false_new_cost: float = 1.0
    teacher_weight: float = 1.0
    teacher_temperature: float = 2.0
    speaker_weight: float = 1.0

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
        if scores.cheap:
            loss = loss + _loss_of_shortlists(problem, scores)
        if scores.speakers and problem.gold_speakers:
            loss = loss + self.speaker_weight * speaker_loss(scores.speakers, problem.gold_speakers)
        if scores.speakers and problem.teacher_speakers and problem.gold_speakers:
            # A teacher is wrong about a third of the speakers, so it teaches only those that have no label.
            is_open = Quotes.of(problem.batch).mask & ~problem.gold_speakers.speech.any(dim=2)
            taught = taught_speaker_loss(scores.speakers, problem.teacher_speakers, is_open)
            loss = loss + self.teacher_weight * self.speaker_weight * taught
        return loss


def _loss_of_shortlists(problem: Problem, scores: Scores) -> Tensor:
    """They follow a teacher where there is one, since it may prefer a phrase that they left out."""
    assert scores.cheap
    assert problem.gold_antecedents is not None
    assert problem.gold_arguments is not None
    guide = problem.teacher or scores
    loss = scores.arguments.new_zeros(())
    for cheap, dear, gold, questions in (
        (scores.cheap[0], guide.antecedents[:, None], problem.gold_antecedents[:, None], problem.mentions),
        (scores.cheap[1], guide.arguments, problem.gold_arguments, problem.predicates),
    ):
        likely = dear.detach().float().masked_fill(~questions.mask[:, None], -float("inf")).softmax(dim=2)
        loss = loss + shortlist_loss(cheap, likely, gold)
    return loss
