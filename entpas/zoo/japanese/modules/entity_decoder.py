"""Section 6.2: greedy left-to-right decoding with an entity buffer. All documents of a batch step together.

In training, the buffer follows the gold answers less often with each epoch (scheduled sampling).
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE
from entpas.zoo.japanese.modules.batch import Questions
from entpas.zoo.japanese.modules.entity_buffer import EntityBuffer
from entpas.zoo.japanese.modules.scorers import ArgumentScorer


@dataclass(frozen=True)
class Oracle:
    gold: Tensor  # (questions, ..., candidates)
    is_asked: Tensor  # (questions, ...)

    @classmethod
    def sample(cls, gold: Tensor, decay: float, epoch: int) -> "Oracle":
        """Asks about each decision with probability decay ** epoch, and so about all in the first epoch, 0."""
        return cls(gold, (torch.rand(gold.shape[:-1], device=gold.device) < decay**epoch) & gold.any(dim=-1))


def choose(scores: Tensor, oracle: Oracle | None, rows: slice) -> Tensor:
    """The best candidate, or the best right one where the oracle is asked. `scores` are those of its `rows`."""
    scores = scores.detach()
    if oracle:
        scores = scores.masked_fill(oracle.is_asked[rows, ..., None] & ~oracle.gold[rows], -float("inf"))
    return scores.argmax(dim=-1)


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
