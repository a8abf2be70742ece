"""A batch of documents as tensors, and what is asked of it: antecedents of mentions, and arguments of predicates."""

from dataclasses import dataclass, replace
from functools import cached_property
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
    shortlist: Tensor | None = None  # (questions, kept), the phrases that are candidates, where not all are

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

    def narrowed_to(self, shortlist: Tensor) -> "Questions":
        outside, phrases = self.mask[:, :FIRST_PHRASE], self.mask[:, FIRST_PHRASE:]
        return replace(self, mask=torch.cat([outside, phrases.gather(1, shortlist)], dim=1), shortlist=shortlist)

    def candidates(self, batch: DocumentBatch) -> Tensor:
        """The index of each phrase that is a candidate. Shape: (questions, phrases), or (1, phrases) for them all"""
        return batch.positions[None] if self.shortlist is None else self.shortlist

    def of_candidates(self, by_phrase: Tensor) -> Tensor:
        """(documents, phrases, ...) -> (questions, phrases, ...), for the phrases that are candidates"""
        return _pick(by_phrase, self.documents, self.shortlist)

    def of_columns(self, by_candidate: Tensor) -> Tensor:
        """The same with none and the exophors first. (documents, candidates, ...) -> (questions, candidates, ...)"""
        return _pick(by_candidate, self.documents, self._columns)

    def narrow(self, by_column: Tensor, dim: int = 1) -> Tensor:
        """Keeps the shortlist's part of a tensor that has a row for each question, and all columns along `dim`."""
        return by_column if self._columns is None else by_column.gather(dim, _along(self._columns, by_column, dim))

    def narrow_phrases(self, by_phrase: Tensor) -> Tensor:
        """The same for (questions, phrases, ...)."""
        return by_phrase if self.shortlist is None else by_phrase.gather(1, _along(self.shortlist, by_phrase, 1))

    def widen(self, scores: Tensor, batch: DocumentBatch) -> Tensor:
        """The reverse of `narrow` along the last dimension. What was left out cannot be the answer."""
        if self._columns is None:
            return scores
        wide = scores.new_full((*scores.shape[:-1], FIRST_PHRASE + batch.sentences.size(1)), -float("inf"))
        return wide.scatter(scores.dim() - 1, _along(self._columns, scores, scores.dim() - 1), scores)

    @cached_property
    def _columns(self) -> Tensor | None:
        if self.shortlist is None:
            return None
        outside = torch.arange(FIRST_PHRASE, device=self.shortlist.device).expand(self.shortlist.size(0), -1)
        return torch.cat([outside, FIRST_PHRASE + self.shortlist], dim=1)

    def slices_by_position(self, num_phrases: int) -> list[slice]:
        counts = torch.bincount(self.phrases, minlength=num_phrases).tolist()
        return [slice(start, stop) for start, stop in pairwise(accumulate(counts, initial=0))]


def _pick(table: Tensor, documents: Tensor, places: Tensor | None) -> Tensor:
    if places is None:
        return table.index_select(0, documents)
    rows = documents[:, None] * table.size(1) + places
    return table.flatten(0, 1).index_select(0, rows.flatten()).view(*rows.shape, *table.shape[2:])


def _along(places: Tensor, like: Tensor, dim: int) -> Tensor:
    """(questions, places) as the index that `gather` and `scatter` take for `dim` of a tensor."""
    for other in range(1, like.dim()):
        if other != dim:
            places = places.unsqueeze(other)
    return places.expand(*(-1 if other in (0, dim) else like.size(other) for other in range(like.dim())))


def zero_argument_mask(batch: DocumentBatch, predicates: Questions) -> Tensor:
    """The candidates that no dependency joins to the predicate. Shape: (questions, candidates)"""
    is_child = batch.heads[predicates.documents] == predicates.phrases[:, None]
    is_head = batch.positions == predicates.select(batch.heads)[:, None]
    return pad(~(is_child | is_head), (FIRST_PHRASE, 0), value=True)
