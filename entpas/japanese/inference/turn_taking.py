"""Chooses the speakers and addressees of all of a document's quotes together.

A quote's state is a pair of entities, its speaker and its addressee. A model scores each of the two, and how the pair
follows the one before: the same person goes on, the two change places, or someone else comes in. One sure line thus
settles a whole run of bare ones. The probabilities are the marginals of this chain, by the forward-backward algorithm.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from entpas.japanese.inference.candidates import NONE, UNSPECIFIED
from entpas.japanese.inference.draft import QuoteScores

TURN_KINDS = 9
"""The speaker is the last speaker, the last addressee or another, and so is the addressee."""
_CAST = 8
"""How many entities are considered for one quote."""
_FADING = 0.9
_TINY = 1e-9


class Choice(NamedTuple):
    column: int
    """The likeliest mention of the entity, or NONE for a quote that addresses nobody."""
    probability: float


def turn_kinds(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Of each pair of states, given the entities of two quotes. Shape: (len(before) ** 2, len(after) ** 2)"""
    is_same = before[:, None] == after
    roles = np.where(is_same[:, None], 0, np.where(is_same[None], 1, 2))  # (last speaker, last addressee, entity)
    return (3 * roles[..., None] + roles[..., None, :]).reshape(len(before) ** 2, -1)


def possible_states(cast: np.ndarray) -> np.ndarray:
    """Someone speaks, and not to themselves, though two unspecified people may talk. Shape: (cast, cast)"""
    return (cast[:, None] != NONE) & ((cast[:, None] != cast) | (cast == UNSPECIFIED))


def choose_voices(quotes: Sequence[QuoteScores], entities: np.ndarray) -> list[tuple[Choice, Choice]]:
    """The speaker and the addressee of each quote. `entities` has a column for the entity of each column."""
    if not quotes:
        return []
    pooled = [_pool(quote, entities) for quote in quotes]
    casts = _choose_casts(pooled)
    states = []
    for chances, cast in zip(pooled, casts, strict=True):
        # To a model, a person who is outside its excerpt is an unspecified one.
        speakers, addressees = np.array([chances.get(entity, chances[UNSPECIFIED]) for entity in cast]).T + _TINY
        states.append((np.outer(speakers, addressees) * possible_states(cast)).ravel())

    choices = []
    for quote, cast, marginals in zip(quotes, casts, _marginals(quotes, casts, states), strict=True):
        pairs = marginals.reshape(len(cast), len(cast))
        as_speaker, as_addressee = pairs.sum(axis=1), pairs.sum(axis=0)
        speaker = int(as_speaker.argmax())
        addressee = int(np.where(possible_states(cast)[speaker], as_addressee, -1).argmax())
        choices.append(
            (
                Choice(_best_mention(quote, 0, cast[speaker], entities), min(float(as_speaker[speaker]), 1.0)),
                Choice(_best_mention(quote, 1, cast[addressee], entities), min(float(as_addressee[addressee]), 1.0)),
            )
        )
    return choices


def _pool(quote: QuoteScores, entities: np.ndarray) -> dict[int, np.ndarray]:
    """For each entity in reach, its probabilities as the speaker and as the addressee."""
    distinct, places = np.unique(entities[quote.candidates], return_inverse=True)
    totals = np.stack([np.bincount(places, chances) for chances in quote.voices], axis=1)
    return dict(zip(distinct.tolist(), totals, strict=True))


def _choose_casts(pooled: Sequence[dict[int, np.ndarray]]) -> list[np.ndarray]:
    """Those who are likeliest to take part in each quote or in one near it."""
    own = []
    for chances in pooled:
        weights = np.array(list(chances.values())).max(axis=1).tolist()
        own.append(_likeliest(dict(zip(chances, weights, strict=True))))
    for order in (range(len(own)), reversed(range(len(own)))):
        carried: dict[int, float] = {}
        for number in order:
            for entity, weight in carried.items():
                own[number][entity] = max(own[number].get(entity, 0.0), _FADING * weight)
            carried = own[number] = _likeliest(own[number])
    return [np.array(sorted({NONE, *weights})) for weights in own]


def _likeliest(weights: dict[int, float]) -> dict[int, float]:
    return {entity: weights[entity] for entity in sorted(weights, key=weights.__getitem__, reverse=True)[:_CAST]}


def _marginals(
    quotes: Sequence[QuoteScores], casts: Sequence[np.ndarray], states: list[np.ndarray]
) -> list[np.ndarray]:
    def step_to(number: int) -> np.ndarray:
        scores = quotes[number].turn.astype(np.float64)
        return np.exp(scores - scores.max())[turn_kinds(casts[number - 1], casts[number])]

    forwards = [states[0] / states[0].sum()]
    for number in range(1, len(quotes)):
        weights = forwards[-1] @ step_to(number) * states[number]
        forwards.append(weights / weights.sum())
    marginals, backward = [forwards[-1]], np.ones(len(states[-1]))
    for number in range(len(quotes) - 1, 0, -1):
        backward = step_to(number) @ (states[number] * backward)
        backward /= backward.sum()
        weights = forwards[number - 1] * backward
        marginals.append(weights / weights.sum())
    return marginals[::-1]


def _best_mention(quote: QuoteScores, role: int, entity: int, entities: np.ndarray) -> int:
    (places,) = np.nonzero(entities[quote.candidates] == entity)
    return int(quote.candidates[places[quote.voices[role, places].argmax()]] if len(places) else entity)
