import pytest
import torch

from entpas.japanese.candidates import AUTHOR, FIRST_PHRASE, NONE, column_of, referent_of
from entpas.japanese.decoding import build_analyses
from entpas.zoo.japanese.modules.batch import Questions
from tests.support import sample


@pytest.mark.parametrize(("by_chain", "column", "probability"), [(False, AUTHOR, 0.4), (True, column_of(1), 0.5)])
def test_two_mentions_of_one_entity_can_outweigh_a_likelier_candidate(by_chain, column, probability):
    document = sample("bread")[0]
    width = FIRST_PHRASE + len(document.phrases)

    def ask(phrase, probabilities):
        scores = torch.zeros(1, width)
        scores[0, list(probabilities)] = torch.tensor(list(probabilities.values()))
        return Questions(torch.tensor([0]), torch.tensor([phrase]), scores > 0), scores.log()

    predicates, scores = ask(3, {NONE: 0.1, AUTHOR: 0.4, column_of(0): 0.2, column_of(1): 0.3})
    [analysis] = build_analyses([document], ["ガ"], *ask(1, {column_of(0): 1.0}), predicates, scores[:, None], by_chain)
    [argument] = (each for predicate in analysis.predicates for each in predicate.arguments)
    assert (argument.referent, argument.probability) == (referent_of(column), pytest.approx(probability))
