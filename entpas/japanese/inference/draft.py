"""A model's answers before the speakers are known."""

from typing import NamedTuple

import numpy as np

from entpas.japanese.analysis import Link, Referent


class Answer(NamedTuple):
    phrase: int
    case: str
    referent: Referent
    probability: float


class QuoteScores(NamedTuple):
    """What a model makes of one quote that it takes for speech."""

    first: int
    """Its first phrase."""
    candidates: np.ndarray  # (candidates,), as columns of the document
    voices: np.ndarray  # (2, candidates), the probabilities of being its speaker and its addressee
    turn: np.ndarray  # (TURN_KINDS,), the scores of how it follows the quote before


class Draft(NamedTuple):
    """With a model that knows speakers, the author and the reader in an utterance are its speaker and addressee."""

    answers: list[Answer]
    links: list[Link]
    quotes: list[QuoteScores]
