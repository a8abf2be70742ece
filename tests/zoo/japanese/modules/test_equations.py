"""The paper's equations, on cases small enough to work by hand."""

from math import exp, inf, log, tanh

import pytest
import torch
from allennlp.modules.seq2seq_encoders import PassThroughEncoder
from allennlp.modules.seq2vec_encoders import CnnEncoder
from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder
from allennlp.modules.token_embedders import Embedding
from torch import tensor

from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.zoo.japanese.models.objective import likelihood_loss, margin_loss
from entpas.zoo.japanese.modules.batch import Encoding, Questions
from entpas.zoo.japanese.modules.phrase_encoder import CnnLstmPhraseEncoder
from entpas.zoo.japanese.modules.scorers import ArgumentScorer, MentionRanker
from tests.support import partial_batch, set_weights

# None, author, reader, unspecified, and two phrases, each a vector of one number. The target is the last.
ENCODING = Encoding(words=None, candidates=tensor([[[0.0], [1.0], [-4.0], [0.0], [2.0], [3.0]]]))
TARGET = Questions(tensor([0]), tensor([1]), mask=tensor([[True, True, True, False, True, False]]))


def test_equations_1_and_2_pool_each_phrase_between_a_start_and_an_end_word():
    embedding = Embedding(1, weight=tensor([[0.0], [0.0], [0.1], [0.2], [0.9]]), num_embeddings=5)
    cnn = CnnEncoder(1, num_filters=1, ngram_filter_sizes=(2,), conv_layer_activation=torch.nn.Tanh())
    encoder = CnnLstmPhraseEncoder(BasicTextFieldEmbedder({"lemma": embedding}), cnn, PassThroughEncoder(1))
    set_weights(encoder, start_word=[0.5], end_word=[-0.3])
    set_weights(cnn.conv_layer_0, weight=[[[2.0, 1.0]]], bias=[0.0])
    batch = partial_batch(
        words={"lemma": {"tokens": tensor([[2, 3, 4]])}},
        word_spans=tensor([[[0, 2], [2, 3]]]),
        sentences=tensor([[0, 0]]),
    )
    # The windows are (0.5, 0.1), (0.1, 0.2), (0.2, -0.3), and then (0.5, 0.9), (0.9, -0.3).
    assert encoder(batch).candidates[0, FIRST_PHRASE:, 0].tolist() == pytest.approx([tanh(1.1), tanh(1.9)])


def test_equation_5_with_a_separate_network_for_no_antecedent():
    ranker = MentionRanker(phrase_dim=1, features={}, hidden_dim=1)
    set_weights(ranker.pair_layer.target_map, weight=[[1.0]], bias=[0.0])
    set_weights(ranker.pair_layer.candidate_map, weight=[[2.0]])
    set_weights(ranker.pair_output[-1], weight=[[10.0]])
    set_weights(ranker.no_antecedent[0], weight=[[2.0]], bias=[1.0])
    set_weights(ranker.no_antecedent[-1], weight=[[-1.0]])
    # None is -(2·3 + 1). The others are 10·ReLU(3 + 2·candidate).
    assert ranker(None, ENCODING, TARGET).tolist() == [[-7, 50, 0, -inf, 70, -inf]]


def test_equation_9_has_a_first_layer_for_each_case_and_takes_the_entity():
    scorer = ArgumentScorer(phrase_dim=1, cases=["ガ", "ヲ"], features={}, hidden_dim=1, entity_dim=1)
    set_weights(scorer.pair_layer.target_map, weight=[[0.1], [0.0]], bias=[0.0, 0.0])
    set_weights(scorer.pair_layer.candidate_map, weight=[[0.2], [-0.5]])
    set_weights(scorer.entity_map, weight=[[1.0], [0.0]])
    set_weights(scorer.output, weight=[[2.0]])
    entities = tensor([[[0.0], [0.0], [0.0], [0.0], [0.25], [0.0]]])
    scores = scorer.score(scorer.pair_up(None, ENCODING, TARGET), TARGET.mask, entities)
    assert scores[0, :, FIRST_PHRASE].tolist() == pytest.approx([2 * tanh(0.3 + 0.4 + 0.25), 2 * tanh(-1.0)])
    assert scores[0, :, -1].tolist() == [-inf, -inf]


@pytest.mark.parametrize(
    ("scores", "gold", "false_new_cost", "loss"),
    [
        ([0.0, 2.0, 1.5], [0, 1, 0], 1, 0.5),  # within the margin
        ([0.0, 2.0, 1.5], [0, 1, 1], 1, 0.0),  # a true antecedent costs nothing
        ([3.0, 1.0, 0.5], [0, 1, 1], 1, 3.0),  # against the best true one
        ([3.0, 1.0, 0.5], [0, 1, 1], 2, 6.0),
        ([0.0, 2.0, 1.5], [1, 0, 0], 1, 3.0),  # the worst violation alone
        ([0.0, 2.0, 1.5], [0, 0, 0], 1, 0.0),  # not annotated
    ],
)
def test_equations_6_and_7(scores, gold, false_new_cost, loss):
    assert margin_loss(tensor([scores]), tensor([gold]).bool(), false_new_cost).item() == loss


def test_equations_8_and_10():
    scores = tensor([[[0.0, 1.0, 2.0, -inf]] * 3])
    gold = tensor([[[1, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]]).bool()
    total = 1 + exp(1) + exp(2)
    assert likelihood_loss(scores, gold).item() == pytest.approx(-log(1 / total) - log((exp(1) + exp(2)) / total))
