from typing import Any

from allennlp.models import Model

from entpas.zoo.japanese.models.base import BaseModel
from entpas.zoo.japanese.models.problem import Problem, Scores
from entpas.zoo.japanese.modules.second_pass import SecondPass


@Model.register("japanese_two_pass")
class TwoPassModel(BaseModel):
    """Scores the arguments again, knowing the first pass's answers for the whole document, later ones included.

    # Parameters

    num_heads : how many other predicates each one attends to.
    """

    _arguments_by_chain = True

    def __init__(self, num_heads: int = 2, **kwargs: Any) -> None:
        self._num_heads = num_heads
        super().__init__(**kwargs)

    def _add_parts(self) -> None:
        pair_dim = self.argument_scorer.pair_dim
        self.second_pass = SecondPass(self.encoder.get_output_dim(), len(self.cases), pair_dim, self._num_heads)

    def _score(self, problem: Problem) -> Scores:
        batch, encoding, predicates = problem.batch, problem.encoding, problem.predicates
        antecedents = self.mention_ranker(batch, encoding, problem.mentions)
        pairs = self.argument_scorer.pair_up(batch, encoding, predicates)
        draft = self.argument_scorer.score(pairs, predicates.mask)
        evidence = self.second_pass(batch, encoding, problem.mentions, antecedents, predicates, draft)
        return Scores(antecedents, self.argument_scorer.score(evidence.add_(pairs), predicates.mask), (draft,))
