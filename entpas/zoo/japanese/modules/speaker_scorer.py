"""Asks of each quote whether it is speech, who speaks to whom, and how it follows the quote before."""

from typing import NamedTuple

import torch
from allennlp.common import FromParams
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder
from torch import Tensor, nn

from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE
from entpas.japanese.inference.features.grammar import GRAMMAR
from entpas.japanese.inference.features.quotes import NUM_QUOTE_CUES
from entpas.japanese.inference.turn_taking import TURN_KINDS
from entpas.zoo.encoders.padded_lstm import encode
from entpas.zoo.japanese.modules.batch import DocumentBatch
from entpas.zoo.japanese.modules.quote_clues import NUM_CLUES, Quotes, describe_candidates

_VIEWS = 5
_PRODUCTS, _KEY_DIM = 4, 32
_NEIGHBOURS = (-2, -1, 1, 2)
_FARTHEST = 6


class SpeakerScores(NamedTuple):
    speech: Tensor  # (documents, quotes), above zero for speech or thought
    voices: Tensor  # (documents, quotes, 2, candidates), of the speaker and of the addressee
    turns: Tensor  # (documents, quotes, TURN_KINDS)
    draft: Tensor  # as `voices`, of each quote taken alone
    likeness: Tensor  # (documents, quotes, quotes), above zero where two have one speaker


class SpeakerScorer(nn.Module, FromParams):
    """Scores each quote alone, and then again, knowing whom its neighbours and the quotes that sound like it chose."""

    def __init__(self, phrase_dim: int, hidden_dim: int = 128, dropout: float = 0.2) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.phrase_map = nn.Linear(phrase_dim, hidden_dim)
        self.quote_map = nn.Linear(_VIEWS * hidden_dim + len(GRAMMAR) + NUM_QUOTE_CUES, 2 * hidden_dim)
        self.quote_encoder = LstmSeq2SeqEncoder(2 * hidden_dim, hidden_dim, bidirectional=True)
        self.speech_output = nn.Linear(2 * hidden_dim, 1)
        self.turn_map = nn.Linear(2 * hidden_dim, hidden_dim)
        self.turn_output = _feed_forward(3 * hidden_dim + NUM_QUOTE_CUES, hidden_dim, TURN_KINDS)
        self.manner_map = nn.Linear(2 * hidden_dim + len(GRAMMAR), 2 * _KEY_DIM)
        self.distance_bias = nn.Parameter(torch.zeros(_FARTHEST + 1))

        self.target_map = nn.Linear(2 * hidden_dim, hidden_dim + _PRODUCTS * _KEY_DIM)
        self.candidate_map = nn.Linear(2 * hidden_dim + len(GRAMMAR), hidden_dim + _PRODUCTS * _KEY_DIM, bias=False)
        self.clue_map = nn.Linear(2 * NUM_CLUES + _PRODUCTS, hidden_dim, bias=False)
        self.draft_output = _feed_forward(hidden_dim, hidden_dim // 2, 2)
        self.others_map = nn.Linear(2 * (len(_NEIGHBOURS) + 3), hidden_dim, bias=False)
        self.output = _feed_forward(hidden_dim, hidden_dim // 2, 2)

    def forward(self, batch: DocumentBatch, candidates: Tensor, same_entity: Tensor, roles: Tensor) -> SpeakerScores:
        """`candidates` are their vectors. `same_entity` and `roles` are probabilities, as `EntityEvidence` has them."""
        quotes = Quotes.of(batch)
        candidates = self.dropout(self.phrase_map(candidates).tanh())  # (documents, candidates, hidden_dim)
        grammar = (quotes.inside.float() @ quotes.grammar.float()).clamp(max=1)  # (documents, quotes, GRAMMAR)
        vectors = self._encode(batch, quotes, candidates[:, FIRST_PHRASE:], grammar)
        pairs = self._pair_up(batch, quotes, vectors, candidates, same_entity, roles)
        draft = _masked(batch, self.draft_output(pairs.relu()))

        manners = self.manner_map(torch.cat([vectors, grammar], dim=2))
        likeness = manners @ manners.transpose(1, 2) / manners.size(2) ** 0.5
        likeness = likeness + self.distance_bias[quotes.offsets.abs().clamp(max=_FARTHEST)]
        speech = self.speech_output(vectors)[:, :, 0]
        chosen = draft.detach().softmax(dim=3) * speech.detach().sigmoid()[:, :, None, None]
        pairs = pairs + self.others_map(_choices_of_others(quotes, chosen, likeness, same_entity))
        voices = _masked(batch, self.output(pairs.relu()))

        own = self.turn_map(vectors)
        before = quotes.of_neighbour(own, -1)
        turns = self.turn_output(torch.cat([own, before, own * before, quotes.cues.float()], dim=2))
        return SpeakerScores(speech, voices, turns, draft, likeness)

    def _encode(self, batch: DocumentBatch, quotes: Quotes, phrases: Tensor, grammar: Tensor) -> Tensor:
        """A quote is its first, last and mean phrase, and the phrase on each side. Shape: (documents, quotes, size)"""
        edges = (quotes.starts - 1, quotes.starts, quotes.stops - 1, quotes.stops)
        weights = [((batch.positions == edge) & batch.phrase_mask[:, None]).float() for edge in edges]
        weights.append(quotes.inside.float() / (quotes.stops - quotes.starts).clamp(min=1).float())
        views = [weight @ phrases for weight in weights]
        vectors = self.dropout(self.quote_map(torch.cat([*views, grammar, quotes.cues.float()], dim=2)).relu())
        mask = quotes.mask | (quotes.offsets[0] == 0)  # An LSTM cannot read an empty sequence.
        return self.dropout(vectors + encode(self.quote_encoder, vectors, mask))

    def _pair_up(
        self,
        batch: DocumentBatch,
        quotes: Quotes,
        vectors: Tensor,
        candidates: Tensor,
        same_entity: Tensor,
        roles: Tensor,
    ) -> Tensor:
        """Shape: (documents, quotes, candidates, hidden_dim)"""
        means = same_entity / same_entity.sum(dim=2, keepdim=True)
        grammar = (same_entity[:, :, FIRST_PHRASE:] @ quotes.grammar.float()).clamp(max=1)
        sizes = [self.clue_map.out_features, _PRODUCTS * _KEY_DIM]
        targets, queries = self.target_map(vectors).split(sizes, dim=2)
        mapped, keys = self.candidate_map(torch.cat([candidates, means @ candidates, grammar], dim=2)).split(
            sizes, dim=2
        )
        products = [
            query @ key.transpose(1, 2) / _KEY_DIM**0.5
            for query, key in zip(queries.split(_KEY_DIM, dim=2), keys.split(_KEY_DIM, dim=2), strict=True)
        ]
        # Each clue is given for the mention, and summed over all the mentions of its entity.
        of_mentions = describe_candidates(batch, quotes, roles)  # (documents, quotes, clues, candidates)
        of_entities = (of_mentions.flatten(1, 2) @ same_entity).view_as(of_mentions).add(1).log()
        clues = torch.cat([of_mentions, of_entities, torch.stack(products, dim=2)], dim=2)
        return self.clue_map(clues.transpose(2, 3)) + targets[:, :, None] + mapped[:, None]


def _feed_forward(input_dim: int, hidden_dim: int, output_dim: int) -> nn.Module:
    return nn.Sequential(nn.Linear(input_dim, hidden_dim), nn.ReLU(), nn.Linear(hidden_dim, output_dim))


def _masked(batch: DocumentBatch, scores: Tensor) -> Tensor:
    """(documents, quotes, candidates, 2) -> (documents, quotes, 2, candidates). Only the addressee may be none."""
    may_be_addressed = nn.functional.pad(batch.is_mention, (FIRST_PHRASE, 0), value=True)
    may_speak = may_be_addressed & (torch.arange(scores.size(2), device=scores.device) != NONE)
    mask = torch.stack([may_speak, may_be_addressed], dim=1)[:, None]
    return scores.transpose(2, 3).float().masked_fill(~mask, -float("inf"))


def _choices_of_others(quotes: Quotes, chosen: Tensor, likeness: Tensor, same_entity: Tensor) -> Tensor:
    """How likely each candidate's entity is to take part in other quotes. Shape: (documents, quotes, candidates, clues)

    The other quotes are each neighbour, those that sound like this one, those that do not, and all.
    """
    by_entity = (chosen.flatten(1, 2) @ same_entity).view_as(chosen).flatten(2)  # (documents, quotes, 2 * candidates)
    is_other = ((quotes.offsets != 0) & quotes.mask[:, None]).float()  # (documents, quotes, quotes)
    gathered = [quotes.of_neighbour(by_entity, offset) for offset in _NEIGHBOURS]
    for weights in (likeness.sigmoid() ** 2 * is_other, (-likeness).sigmoid() ** 2 * is_other, is_other):
        gathered.append(weights / (1 + weights.sum(dim=2, keepdim=True)) @ by_entity)
    return torch.cat(gathered, dim=2).reshape(*chosen.shape[:2], -1, chosen.size(3)).transpose(2, 3)
