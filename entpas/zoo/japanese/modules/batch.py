"""A batch of documents as tensors, and what is asked of it: antecedents of mentions, and arguments of predicates."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors
from torch import Tensor
from torch.nn.functional import pad

from entpas.japanese.inference.candidates import FIRST_PHRASE, UNSPECIFIED
from entpas.japanese.inference.features.markers import MARKERS


@dataclass(frozen=True)
class DocumentBatch:
    """The tensors that `describe_document` makes of some documents. None of them depends on a gold tag."""

    words: TextFieldTensors  # (documents, words)
    word_spans: Tensor  # (documents, phrases, 2), [start, end) in the words
    sentences: Tensor  # (documents, phrases), padded with -1
    heads: Tensor  # (documents, phrases), -1 for a root
    dependencies: Tensor  # (documents, phrases), indices of DEPENDENCY_TYPES
    is_mention: Tensor  # (documents, phrases)
    takes_arguments: Tensor  # (documents, phrases), the predicates, and the nouns if the cases have ノ
    markers: Tensor  # (documents, phrases, MARKERS)
    string_matches: Tensor  # (documents, phrases, phrases, match types)
    document_keys: Tensor  # (documents,)
    word_keys: Tensor  # (documents, phrases)
    predicate_keys: Tensor  # (documents, phrases)
    places: Tensor  # (documents, phrases, PLACES)
    pointers: Tensor  # (documents, phrases, POINTERS)
    cues: Tensor  # (documents, phrases, CUES)
    paths: Tensor | None = None  # (documents, paths, steps)
    path_rows: Tensor | None = None  # (documents, phrases, phrases)
    grammar: Tensor | None = None  # (documents, phrases, GRAMMAR)
    modifiers: Tensor | None = None  # (documents, phrases, MODIFIERS)
    quote_spans: Tensor | None = None  # (documents, quotes, 2), [start, end) in the phrases, padded with -1
    quote_verbs: Tensor | None = None  # (documents, quotes, VERBS)
    quote_cues: Tensor | None = None  # (documents, quotes, NUM_QUOTE_CUES)

    @property
    def is_verb(self) -> Tensor:
        """Or an adjective, or a noun with a copula. Shape: (documents, phrases)"""
        return self.markers[:, :, MARKERS.index("predicate")]

    @property
    def phrase_mask(self) -> Tensor:
        return self.sentences >= 0

    @property
    def positions(self) -> Tensor:
        """Shape: (phrases,)"""
        return torch.arange(self.sentences.size(1), device=self.sentences.device)


def for_speakers(tensor: Tensor | None) -> Tensor:
    """One of the tensors that only a reader with `speakers` makes."""
    if tensor is None:
        raise ConfigurationError("this model needs a reader with `speakers: true`")
    return tensor


@dataclass(frozen=True)
class Encoding:
    """A batch as vectors."""

    words: Tensor  # (documents, words, word_dim)
    candidates: Tensor  # (documents, candidates, phrase_dim)


@dataclass(frozen=True)
class Questions:
    """Target phrases of all documents, ordered by position, so that one step of decoding is one slice."""

    documents: Tensor  # (questions,)
    phrases: Tensor  # (questions,)
    mask: Tensor  # (questions, candidates), which candidates may be the answer

    @classmethod
    def of_mentions(cls, batch: DocumentBatch) -> "Questions":
        phrases, documents = batch.is_mention.t().nonzero(as_tuple=True)
        earlier_mentions = batch.is_mention[documents] & (batch.positions < phrases[:, None])
        outside = torch.arange(FIRST_PHRASE, device=phrases.device) != UNSPECIFIED
        return cls(documents, phrases, torch.cat([outside.expand(phrases.size(0), -1), earlier_mentions], dim=1))

    @classmethod
    def of_predicates(cls, batch: DocumentBatch, sentences_ahead: int = 0) -> "Questions":
        phrases, documents = batch.takes_arguments.t().nonzero(as_tuple=True)
        in_reach = batch.sentences[documents] <= batch.sentences[documents, phrases, None] + sentences_ahead
        others = batch.phrase_mask[documents] & (batch.positions != phrases[:, None])
        return cls(documents, phrases, pad(in_reach & others, (FIRST_PHRASE, 0), value=True))

    def select(self, by_phrase: Tensor) -> Tensor:
        """(documents, phrases, ...) -> (questions, ...)"""
        return by_phrase.flatten(0, 1).index_select(0, self.documents * by_phrase.size(1) + self.phrases)

    def spread(self, by_question: Tensor, batch: DocumentBatch) -> Tensor:
        """The reverse of `select`, with zeros for the other phrases."""
        zeros = by_question.new_zeros(*batch.sentences.shape, *by_question.shape[1:])
        return zeros.index_put((self.documents, self.phrases), by_question)

    def select_column(self, by_candidate: Tensor) -> Tensor:
        """(documents, candidates, ...) -> (questions, ...)"""
        rows = self.documents * by_candidate.size(1) + FIRST_PHRASE + self.phrases
        return by_candidate.flatten(0, 1).index_select(0, rows)

    def slices_by_position(self, num_phrases: int) -> list[slice]:
        counts = torch.bincount(self.phrases, minlength=num_phrases).tolist()
        return [slice(start, stop) for start, stop in pairwise(accumulate(counts, initial=0))]


def zero_argument_mask(batch: DocumentBatch, predicates: Questions) -> Tensor:
    """The candidates that no dependency joins to the predicate. Shape: (questions, candidates)"""
    is_child = batch.heads[predicates.documents] == predicates.phrases[:, None]
    is_head = batch.positions == predicates.select(batch.heads)[:, None]
    return pad(~(is_child | is_head), (FIRST_PHRASE, 0), value=True)
