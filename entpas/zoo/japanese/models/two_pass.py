"""The model of `fast`, `accurate` and `large`."""

from contextlib import nullcontext
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.models import Model
from torch import Tensor

from entpas.japanese.inference.candidates import AUTHOR, FIRST_PHRASE, NONE, READER
from entpas.japanese.inference.features.markers import MARKERS
from entpas.japanese.inference.features.voices import PLACES
from entpas.zoo.encoders.precision import halved_on
from entpas.zoo.japanese.models.base import BaseModel
from entpas.zoo.japanese.models.problem import Problem, Scores
from entpas.zoo.japanese.modules.entity_evidence import EntityEvidence, follow_links, without_tiny
from entpas.zoo.japanese.modules.pair_layer import add_mapped
from entpas.zoo.japanese.modules.second_pass import SecondPass
from entpas.zoo.japanese.modules.shortlist import Shortlist
from entpas.zoo.japanese.modules.speaker_scorer import SpeakerScorer


@Model.register("japanese_two_pass")
class TwoPassModel(BaseModel):
    """Scores the arguments again, knowing the first pass's answers for the whole document, later ones included.

    # Parameters

    num_heads : how many other predicates each one attends to.
    entity_evidence : whether the second pass also sees whole entities, and the predicates just before.
    bfloat16 : train the pairs in bfloat16 where the processor has it, which saves a third of the time of `fast`.
    speaker_scorer : finds who speaks each quote. The reader then needs `speakers`.
    speaker_calibration : a slope and an offset for the log odds of the speakers that are chosen.
    shortlists : how many phrases are scored in full as antecedents, and as arguments. By default, all are.
    """

    _arguments_by_chain = True

    def __init__(
        self,
        num_heads: int = 2,
        entity_evidence: bool = False,
        bfloat16: bool = False,
        speaker_scorer: Optional[Lazy[SpeakerScorer]] = None,
        speaker_calibration: tuple[float, float] = (1.0, 0.0),
        shortlists: Optional[tuple[int, int]] = None,
        **kwargs: Any,
    ) -> None:
        self._num_heads, self._has_entity_evidence = num_heads, entity_evidence
        self._bfloat16, self._lazy_speaker_scorer = bfloat16, speaker_scorer
        self._shortlists = shortlists
        super().__init__(**kwargs)
        self._decoding = self._decoding._replace(speaker_calibration=speaker_calibration)

    def _add_parts(self) -> None:
        sizes = self.encoder.get_output_dim(), len(self.cases), self.argument_scorer.pair_dim
        lazy = self._lazy_speaker_scorer
        self.second_pass = SecondPass(*sizes, self._num_heads, verbs_apart=lazy is not None)
        self.entity_evidence = EntityEvidence(*sizes) if self._has_entity_evidence else None
        self.speaker_scorer = lazy.construct(phrase_dim=sizes[0]) if lazy else None
        self.antecedent_shortlist, self.argument_shortlist = (
            Shortlist(sizes[0], size) if size else None for size in self._shortlists or (0, 0)
        )

    def _for_training(self, tensors: dict[str, Any]) -> dict[str, Any]:
        """Most whole documents have no labels on their nouns, which are most of the questions."""
        if self.speaker_scorer is None or "teacher_arguments" in tensors:
            return tensors
        is_verb = tensors["markers"][:, :, MARKERS.index("predicate")]
        is_wanted = is_verb | tensors["gold_arguments"].flatten(2).any(dim=2)
        return tensors | {"takes_arguments": tensors["takes_arguments"] & is_wanted}

    def _score(self, problem: Problem) -> Scores:
        device = problem.encoding.candidates.device
        with halved_on(device) if self._bfloat16 and self.training else nullcontext():
            return self._score_twice(problem)

    def _score_twice(self, problem: Problem) -> Scores:
        batch, encoding, mentions, predicates = problem.batch, problem.encoding, problem.mentions, problem.predicates
        cheap = None
        if self.antecedent_shortlist and self.argument_shortlist:
            mentions, cheap_antecedents = self.antecedent_shortlist(batch, encoding, mentions)
            predicates, cheap_arguments = self.argument_shortlist(batch, encoding, predicates)
            cheap = cheap_antecedents, cheap_arguments

        def score_arguments(pairs: Tensor) -> tuple[Tensor, Tensor]:
            """The scores, and their probabilities by phrase: (documents, phrases, cases, candidates)."""
            scores = predicates.widen(self.argument_scorer.score(pairs, predicates.mask), batch)
            return scores, predicates.spread(without_tiny(scores.detach().softmax(dim=2)), batch)

        antecedents = mentions.widen(self.mention_ranker(batch, encoding, mentions), batch)
        pairs = self.argument_scorer.pair_up(batch, encoding, predicates)
        draft, roles = score_arguments(pairs)

        links = self._links(problem, antecedents)
        same_entity = follow_links(links)  # (documents, candidates, candidates)
        clues, weight = self.second_pass(batch, encoding, links, predicates, roles), self.second_pass.output.weight
        if self.entity_evidence is not None:
            entities, more_clues = self.entity_evidence(batch, encoding, same_entity, predicates, roles)
            pairs = predicates.of_columns(entities) + pairs
            clues = torch.cat([clues, more_clues], dim=2)
            weight = torch.cat([weight, self.entity_evidence.output.weight], dim=1)
        arguments, roles = score_arguments(add_mapped(pairs, clues, weight))
        if self.speaker_scorer is None:
            return Scores(antecedents, arguments, (draft,), cheap=cheap)
        with torch.autocast(roles.device.type, enabled=False):
            speakers = self.speaker_scorer(batch, encoding.candidates.float(), same_entity.float(), roles)
        return Scores(antecedents, arguments, (draft,), speakers, cheap)

    def _links(self, problem: Problem, antecedents: Tensor) -> Tensor:
        """The probability of each link. Shape: (documents, candidates, candidates)"""
        batch = problem.batch
        links = problem.mentions.spread(antecedents.detach().softmax(dim=1), batch)  # (documents, phrases, candidates)
        columns = torch.arange(links.size(2), device=links.device)
        links = without_tiny(links) * (columns != NONE)
        if self.speaker_scorer is not None:  # The "I" of one utterance is not that of the next.
            is_spoken = batch.places[:, :, PLACES.index("utterance"), None] >= 0
            links = links * ~(is_spoken & ((columns == AUTHOR) | (columns == READER)))
        return torch.nn.functional.pad(links, (0, 0, FIRST_PHRASE, 0))
