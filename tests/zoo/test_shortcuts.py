"""Each faster stand-in gives the result of the AllenNLP code that it replaces."""

import pytest
import torch
from allennlp.modules import ConditionalRandomField
from allennlp.modules.seq2seq_encoders import GruSeq2SeqEncoder, LstmSeq2SeqEncoder

from entpas.japanese.parsing.chunking import best_paths
from entpas.zoo.encoders.padded_lstm import encode

MASK = torch.arange(7) < torch.tensor([3, 7, 1, 6, 7, 2])[:, None]


@pytest.mark.parametrize("kind", [LstmSeq2SeqEncoder, GruSeq2SeqEncoder])
@pytest.mark.parametrize("settings", [{}, {"num_layers": 2}, {"bias": False}, {"bidirectional": False}])
def test_an_unpacked_lstm_has_the_same_outputs_and_gradients(kind, settings):
    encoder = kind(4, 3, **{"bidirectional": True} | settings)
    inputs, mask = torch.randn(7, 7, 4), torch.cat([MASK, torch.zeros(1, 7, dtype=torch.bool)])
    found, wanted = (
        (output, *torch.autograd.grad(output.square().sum(), list(encoder.parameters())))
        for output in (encode(encoder, inputs, mask), encoder(inputs, mask))
    )
    torch.testing.assert_close(found, wanted)


@pytest.mark.parametrize("length", [1, 7])
def test_batched_viterbi_finds_the_same_paths(length):
    crf, scores, mask = ConditionalRandomField(4), torch.randn(6, length, 4), MASK[:, :length]
    transitions = (
        weights.detach().numpy() for weights in (crf.start_transitions, crf.transitions, crf.end_transitions)
    )
    found = best_paths(scores.numpy(), mask.sum(dim=1).tolist(), *transitions)
    assert found == [path for path, _ in crf.viterbi_tags(scores, mask)]
