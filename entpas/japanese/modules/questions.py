"""What is asked of a batch: an antecedent for each mention, and arguments for each predicate."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

import torch
from torch import Tensor
from torch.nn.functional import pad

from entpas.japanese.candidates import FIRST_PHRASE, UNSPECIFIED
from entpas.japanese.modules.batch import DocumentBatch


@dataclass(frozen=True)
class Questions:
    """Target phrases of all documents, ordered by position, so that one step of decoding is one slice."""

    documents: Tensor  # (questions,)
    phrases: Tensor  # (questions,)
    mask: Tensor  # (questions, candidates), which candidates may be the answer

    @classmethod
    def of_mentions(cls, batch: DocumentBatch) -> "Questions":
        phrases, documents = batch.is_mention.T.nonzero(as_tuple=True)
        earlier_mentions = batch.is_mention[documents] & (batch.positions < phrases[:, None])
        mask = pad(earlier_mentions, (FIRST_PHRASE, 0), value=True)
        mask[:, UNSPECIFIED] = False
        return cls(documents, phrases, mask)

    @classmethod
    def of_predicates(cls, batch: DocumentBatch) -> "Questions":
        phrases, documents = batch.is_predicate.T.nonzero(as_tuple=True)
        in_reach = batch.sentences[documents] <= batch.sentences[documents, phrases, None]
        others = batch.phrase_mask[documents] & (batch.positions != phrases[:, None])
        return cls(documents, phrases, pad(in_reach & others, (FIRST_PHRASE, 0), value=True))

    def select(self, by_phrase: Tensor) -> Tensor:
        """(documents, phrases, ...) -> (questions, ...)"""
        return by_phrase[self.documents, self.phrases]

    def spread(self, by_question: Tensor, batch: DocumentBatch) -> Tensor:
        """The reverse of `select`, with zeros for the other phrases."""
        zeros = by_question.new_zeros(*batch.sentences.shape, *by_question.shape[1:])
        return zeros.index_put((self.documents, self.phrases), by_question)

    def select_column(self, by_candidate: Tensor) -> Tensor:
        """(documents, candidates, ...) -> (questions, ...)"""
        return by_candidate[self.documents, FIRST_PHRASE + self.phrases]

    def slices_by_position(self, num_phrases: int) -> list[slice]:
        counts = torch.bincount(self.phrases, minlength=num_phrases).tolist()
        return [slice(start, stop) for start, stop in pairwise(accumulate(counts, initial=0))]


def zero_argument_mask(batch: DocumentBatch, predicates: Questions) -> Tensor:
    """The candidates that no dependency joins to the predicate. Shape: (questions, candidates)"""
    is_child = batch.heads[predicates.documents] == predicates.phrases[:, None]
    is_head = batch.positions == predicates.select(batch.heads)[:, None]
    return pad(~(is_child | is_head), (FIRST_PHRASE, 0), value=True)
