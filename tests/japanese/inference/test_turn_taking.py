from itertools import pairwise, product

import numpy as np
import pytest
import torch

from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE, UNSPECIFIED
from entpas.japanese.inference.draft import QuoteScores
from entpas.japanese.inference.turn_taking import TURN_KINDS, choose_voices
from entpas.runtime.batching import softmax
from entpas.zoo.japanese.models.speaker_loss import sequence_loss

COLUMNS = np.arange(FIRST_PHRASE + 2)
A, B = FIRST_PHRASE, FIRST_PHRASE + 1
CHANGING_PLACES = np.eye(TURN_KINDS)[3] * 12


def sequences(quotes):
    """The weight of every sequence of states, written out from the definition."""
    states = [(s, a) for s, a in product(COLUMNS, COLUMNS) if s != NONE and (s != a or s == UNSPECIFIED)]
    weights = {}
    for sequence in product(states, repeat=len(quotes)):
        weight = np.prod(
            [quote.voices[0, s] * quote.voices[1, a] for quote, (s, a) in zip(quotes, sequence, strict=True)]
        )
        for quote, (before, after) in zip(quotes[1:], pairwise(sequence), strict=True):
            speaker, addressee = (before.index(entity) if entity in before else 2 for entity in after)
            weight *= np.exp(quote.turn[3 * speaker + addressee])
        weights[sequence] = weight
    return {sequence: weight / total for total in [sum(weights.values())] for sequence, weight in weights.items()}


@pytest.fixture(scope="module")
def random_quotes():
    generator = np.random.default_rng(0)
    quotes = [
        QuoteScores(
            number, COLUMNS, softmax(generator.normal(size=(2, len(COLUMNS)))), generator.normal(size=TURN_KINDS)
        )
        for number in range(3)
    ]
    return quotes, sequences(quotes)


def test_the_probabilities_are_the_marginals_over_all_sequences(random_quotes):
    quotes, chances = random_quotes
    for number, choices in enumerate(choose_voices(quotes, COLUMNS)):
        for role, (column, probability) in enumerate(choices):
            expected = sum(chance for sequence, chance in chances.items() if sequence[number][role] == column)
            assert probability == pytest.approx(expected)


def test_training_has_the_likelihood_of_the_same_chain(random_quotes):
    quotes, chances = random_quotes
    gold = torch.zeros(3, 2, len(COLUMNS), dtype=torch.bool)
    gold[0, 0, A] = gold[0, 1, B] = gold[2, 0, B] = gold[2, 1, NONE] = True
    voices, turns = (torch.tensor(np.array(field)).float() for field in list(zip(*quotes, strict=True))[2:])
    loss = sequence_loss(voices.log(), turns, gold, torch.from_numpy(COLUMNS))
    expected = sum(chance for (first, _, last), chance in chances.items() if (first, last) == ((A, B), (B, NONE)))
    assert loss.item() == pytest.approx(-np.log(expected), rel=1e-4)


def test_one_sure_line_settles_a_run_that_outlasts_the_reach_of_its_names():
    sure = QuoteScores(0, COLUMNS, np.eye(len(COLUMNS))[[A, B]], np.zeros(TURN_KINDS))
    outside = COLUMNS[:FIRST_PHRASE]
    bare = QuoteScores(1, outside, np.eye(FIRST_PHRASE)[[UNSPECIFIED, UNSPECIFIED]], CHANGING_PLACES)
    speakers = [speaker for speaker, _ in choose_voices([sure, *[bare] * 59], COLUMNS)]
    assert [speaker.column for speaker in speakers] == [A, B] * 30
    assert speakers[-1].probability > 0.9


def test_the_mentions_of_one_entity_pool_their_chances():
    columns = np.arange(FIRST_PHRASE + 3)
    voices = np.zeros((2, len(columns)))
    voices[0, FIRST_PHRASE:], voices[1, NONE] = [0.25, 0.4, 0.35], 1
    entities = np.array([*COLUMNS, A])
    [(speaker, addressee)] = choose_voices([QuoteScores(0, columns, voices, np.zeros(TURN_KINDS))], entities)
    assert (speaker.column, speaker.probability, addressee.column) == (columns[-1], pytest.approx(0.6), NONE)
