"""Runs AllenNLP's bidirectional `lstm` with no packing, which torch's fast CPU kernel cannot take."""

from typing import cast

import torch
from allennlp.modules import Seq2SeqEncoder
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder
from torch import Tensor, nn


def encode(encoder: Seq2SeqEncoder, inputs: Tensor, mask: Tensor) -> Tensor:
    """Equal to `encoder(inputs, mask)`, for any encoder. Shape: (batch, length, output_dim)"""
    if type(encoder) is not LstmSeq2SeqEncoder or encoder.stateful or not encoder.is_bidirectional() or inputs.is_cuda:
        return encoder(inputs, mask)
    lstm = cast(nn.LSTM, encoder._module)
    positions = torch.arange(mask.size(1))[:, None]
    # (length, batch): each sequence backwards, with its padding still last
    mirrored = torch.where(mask.T, mask.sum(dim=1) - 1 - positions, positions)
    order = (mirrored * len(mask) + torch.arange(len(mask))).flatten()
    start = inputs.new_zeros(1, len(mask), lstm.hidden_size)

    def reverse(states: Tensor) -> Tensor:
        return states.flatten(0, 1).index_select(0, order).view_as(states)

    def read(states: Tensor, weights: list[nn.Parameter]) -> Tensor:
        return torch.lstm(states, (start, start), tuple(weights), lstm.bias, 1, 0.0, lstm.training, False, False)[0]

    states = inputs.transpose(0, 1).contiguous()  # (length, batch, dim)
    for layer in range(lstm.num_layers):
        states = nn.functional.dropout(states, lstm.dropout, lstm.training and layer > 0)
        forwards, backwards = lstm.all_weights[2 * layer : 2 * layer + 2]
        states = torch.cat([read(states, forwards), reverse(read(reverse(states), backwards))], dim=2)
    return (states * mask.T[:, :, None]).transpose(0, 1).contiguous()
