"""Greedy left-to-right decoding with an entity buffer. All documents of a batch step together."""

from dataclasses import dataclass

import torch
from torch import Tensor

from entpas.japanese.candidates import FIRST_PHRASE, NONE
from entpas.japanese.modules.argument_scorer import ArgumentScorer
from entpas.japanese.modules.entity_buffer import EntityBuffer
from entpas.japanese.modules.questions import Questions
from entpas.japanese.modules.scheduled_sampling import Oracle, choose


@dataclass(frozen=True)
class MentionTask:
    questions: Questions
    scores: Tensor  # (mentions, candidates), before entities are counted
    oracle: Oracle | None


@dataclass(frozen=True)
class ArgumentTask:
    questions: Questions
    scorer: ArgumentScorer
    pairs: Tensor  # (predicates, candidates, pair_dim)
    is_zero: Tensor  # (predicates, candidates)
    oracle: Oracle | None


def decode(
    buffer: EntityBuffer, candidates: Tensor, mentions: MentionTask, predicates: ArgumentTask | None = None
) -> tuple[Tensor, list[Tensor]]:
    """Returns the antecedent scores, (mentions, candidates), and each step's argument scores.

    At each phrase, both tasks read the buffer as the phrase before left it.
    """
    phrases = candidates[:, FIRST_PHRASE:].unbind(dim=1)  # each (documents, phrase_dim)
    # One split has one backward step, where a slice at each phrase would have a whole-tensor one each.
    mention_steps = mentions.questions.slices_by_position(len(phrases))
    mention_scores = mentions.scores.split([step.stop - step.start for step in mention_steps])
    if predicates:
        predicate_steps = predicates.questions.slices_by_position(len(phrases))
        pairs = predicates.pairs.split([step.stop - step.start for step in predicate_steps])

    antecedent_scores, argument_scores = [mentions.scores[:0]], []
    entities = buffer.start(candidates)
    for position, phrase in enumerate(phrases):
        before = entities
        if len(mention_scores[position]):
            rows = mention_steps[position]
            documents = mentions.questions.documents[rows]
            targets = phrase[documents]  # (mentions here, phrase_dim)
            scores = mention_scores[position] + buffer.score_antecedents(before, documents, targets)
            antecedent_scores.append(scores)
            chosen = choose(scores, mentions.oracle, rows)  # (mentions here,)
            entities = buffer.add_mentions(entities, documents, position, targets, chosen)
        if predicates and len(pairs[position]):
            rows = predicate_steps[position]
            documents = predicates.questions.documents[rows]
            mask = predicates.questions.mask[rows]
            scores = predicates.scorer.score(pairs[position], mask, before.of_candidates(documents))
            argument_scores.append(scores)
            chosen = choose(scores, predicates.oracle, rows)  # (predicates here, cases)
            omitted = chosen.masked_fill(~predicates.is_zero[rows].gather(1, chosen), NONE)
            entities = buffer.add_zero_arguments(entities, documents, phrase[documents], omitted)
    return torch.cat(antecedent_scores), argument_scores
