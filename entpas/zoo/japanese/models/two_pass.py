"""The model of `fast`, `accurate` and `large`."""

from contextlib import nullcontext
from typing import Any

import torch
from allennlp.models import Model

from entpas.japanese.candidates import FIRST_PHRASE, NONE
from entpas.zoo.encoders.precision import halved_on
from entpas.zoo.japanese.models.base import BaseModel
from entpas.zoo.japanese.models.problem import Problem, Scores
from entpas.zoo.japanese.modules.entity_evidence import EntityEvidence
from entpas.zoo.japanese.modules.pair_layer import add_mapped
from entpas.zoo.japanese.modules.second_pass import SecondPass


@Model.register("japanese_two_pass")
class TwoPassModel(BaseModel):
    """Scores the arguments again, knowing the first pass's answers for the whole document, later ones included.

    # Parameters

    num_heads : how many other predicates each one attends to.
    entity_evidence : whether the second pass also sees whole entities, and the predicates just before.
    bfloat16 : train the pairs in bfloat16 where the processor has it, which saves a third of the time of `fast`.
    """

    _arguments_by_chain = True

    def __init__(
        self, num_heads: int = 2, entity_evidence: bool = False, bfloat16: bool = False, **kwargs: Any
    ) -> None:
        self._num_heads, self._has_entity_evidence = num_heads, entity_evidence
        self._bfloat16 = bfloat16
        super().__init__(**kwargs)

    def _add_parts(self) -> None:
        sizes = self.encoder.get_output_dim(), len(self.cases), self.argument_scorer.pair_dim
        self.second_pass = SecondPass(*sizes, self._num_heads)
        self.entity_evidence = EntityEvidence(*sizes) if self._has_entity_evidence else None

    def _score(self, problem: Problem) -> Scores:
        device = problem.encoding.candidates.device
        with halved_on(device) if self._bfloat16 and self.training else nullcontext():
            return self._score_twice(problem)

    def _score_twice(self, problem: Problem) -> Scores:
        batch, encoding, predicates = problem.batch, problem.encoding, problem.predicates
        antecedents = self.mention_ranker(batch, encoding, problem.mentions)
        pairs = self.argument_scorer.pair_up(batch, encoding, predicates)
        draft = self.argument_scorer.score(pairs, predicates.mask)

        links = problem.mentions.spread(antecedents.detach().softmax(dim=1), batch)  # (documents, phrases, candidates)
        links = links * (torch.arange(links.size(2), device=links.device) != NONE)
        links = torch.nn.functional.pad(links, (0, 0, FIRST_PHRASE, 0))
        roles = predicates.spread(draft.detach().softmax(dim=2), batch)  # (documents, phrases, cases, candidates)
        clues, weight = self.second_pass(batch, encoding, links, predicates, roles), self.second_pass.output.weight
        if self.entity_evidence is not None:
            entities, more_clues = self.entity_evidence(batch, encoding, links, predicates, roles)
            pairs = entities.index_select(0, predicates.documents).add_(pairs)
            clues = torch.cat([clues, more_clues], dim=2)
            weight = torch.cat([weight, self.entity_evidence.output.weight], dim=1)
        pairs = add_mapped(pairs, clues, weight)
        return Scores(antecedents, self.argument_scorer.score(pairs, predicates.mask), (draft,))
