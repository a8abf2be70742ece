"""Runs AllenNLP's bidirectional `lstm` with no packing, which torch's fast CPU kernel cannot take."""

from typing import Any, cast

import torch
from allennlp.modules import Seq2SeqEncoder
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder
from torch import Tensor, nn


def encode(encoder: Seq2SeqEncoder, inputs: Tensor, mask: Tensor) -> Tensor:
    """Equal to `encoder(inputs, mask)`, for any encoder. Shape: (batch, length, output_dim)"""
    if type(encoder) is not LstmSeq2SeqEncoder or encoder.stateful or not encoder.is_bidirectional() or inputs.is_cuda:
        return encoder(inputs, mask)
    lstm = cast(nn.LSTM, encoder._module)
    if torch.jit.is_tracing():
        return _trace(lstm, inputs, mask)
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


def _trace(lstm: nn.LSTM, inputs: Tensor, mask: Tensor) -> Tensor:
    """The same as one ONNX operator for each layer, which takes the lengths of sequences in any order."""

    def in_onnx_order(weights: Tensor) -> Tensor:
        input_gate, forget_gate, cell, output_gate = weights.chunk(4)
        return torch.cat([input_gate, output_gate, forget_gate, cell])

    states, lengths = inputs.transpose(0, 1), mask.sum(dim=1).int()
    for layer in range(lstm.num_layers):
        directions = lstm.all_weights[2 * layer : 2 * layer + 2]
        tables = [torch.stack(list(map(in_onnx_order, pair))) for pair in zip(*directions, strict=True)]
        biases = torch.cat(tables[2:], dim=1) if lstm.bias else inputs.new_zeros(2, 8 * lstm.hidden_size)
        states = _OnnxLstm.apply(states, tables[0], tables[1], biases, lengths, lstm.hidden_size)
        states = states.transpose(1, 2).flatten(2)  # (length, batch, output_dim)
    return states.transpose(0, 1)


class _OnnxLstm(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, states: Tensor, *operands: Any) -> Tensor:
        """A trace needs only the shape: (length, directions, batch, hidden_size)."""
        return states.new_zeros(len(states), 2, states.size(1), operands[-1])

    @staticmethod
    def symbolic(graph: Any, *operands: Any) -> Any:
        *tensors, size = operands
        states, *_ = graph.op("LSTM", *tensors, hidden_size_i=size, direction_s="bidirectional", outputs=3)
        return states.setType(tensors[0].type().with_sizes([None, 2, None, size]))
