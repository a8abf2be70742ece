"""Section 6: the models with an entity buffer."""

from typing import Any

import torch
from allennlp.models import Model
from torch import Tensor

from entpas.zoo.japanese.models.base import BaseModel
from entpas.zoo.japanese.models.problem import Problem, Scores
from entpas.zoo.japanese.modules.batch import zero_argument_mask
from entpas.zoo.japanese.modules.entity_buffer import EntityBuffer
from entpas.zoo.japanese.modules.entity_decoder import ArgumentTask, MentionTask, Oracle, decode


@Model.register("japanese_entity_cr")
class EntityCoreferenceModel(BaseModel):
    """+entity (CR): coreference alone updates and reads the entities.

    # Parameters

    sampling_decay : k of the sampling schedule. The trainer needs the `sampling_schedule` callback to follow it.
    entity_hidden_dim : the size of the hidden layer of equation 14.
    """

    def __init__(self, sampling_decay: float = 0.75, entity_hidden_dim: int = 100, **kwargs: Any) -> None:
        self._entity_hidden_dim = entity_hidden_dim
        super().__init__(**kwargs)
        self._sampling_decay = sampling_decay
        self.epoch = 0

    def _add_parts(self) -> None:
        num_cases = len(self.cases) if self._arguments_read_entities else 0
        self.entity_buffer = EntityBuffer(self.encoder.get_output_dim(), self._entity_hidden_dim, num_cases)

    def _score(self, problem: Problem) -> Scores:
        mention_scores, argument_scores, *_ = super()._score(problem)
        mentions = MentionTask(problem.mentions, mention_scores, self._oracle(problem.gold_antecedents))
        return Scores(decode(self.entity_buffer, problem.encoding.candidates, mentions)[0], argument_scores)

    def _oracle(self, gold: Tensor | None) -> Oracle | None:
        return Oracle.sample(gold, self._sampling_decay, self.epoch) if self.training and gold is not None else None


@Model.register("japanese_joint")
class JointModel(EntityCoreferenceModel):
    """+entity (CR,PA): zero arguments update the entities too, and both tasks read them."""

    _arguments_read_entities = True

    def _score(self, problem: Problem) -> Scores:
        batch, encoding = problem.batch, problem.encoding
        mention_scores = self.mention_ranker(batch, encoding, problem.mentions)
        mentions = MentionTask(problem.mentions, mention_scores, self._oracle(problem.gold_antecedents))
        predicates = ArgumentTask(
            problem.predicates,
            self.argument_scorer,
            pairs=self.argument_scorer.pair_up(batch, encoding, problem.predicates),
            is_zero=zero_argument_mask(batch, problem.predicates),
            oracle=self._oracle(problem.gold_arguments),
        )
        antecedent_scores, steps = decode(self.entity_buffer, encoding.candidates, mentions, predicates)
        no_predicates = mention_scores.new_zeros(0, len(self.cases), mention_scores.size(1))
        return Scores(antecedent_scores, torch.cat([no_predicates, *steps]))
