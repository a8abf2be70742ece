import pytest
import torch
from torch import nn

from entpas.zoo.encoders.byte_linear import ByteLinear


@pytest.fixture
def maps():
    torch.manual_seed(0)
    exact = nn.Linear(64, 48).requires_grad_(False)
    return exact, ByteLinear(exact)


def through(linear, inputs, gradient):
    outputs = linear(inputs := inputs.clone().requires_grad_())
    outputs.backward(gradient)
    return outputs.detach(), inputs.grad


def test_both_products_are_close_in_every_row_despite_a_large_dimension(maps):
    exact, rounded = maps
    rounded.is_rounding = True
    inputs, gradient = torch.randn(2, 30, 64), torch.randn(2, 30, 48) * torch.logspace(-9, 0, 30)[:, None]
    inputs[:, :, 3] += 50
    found, expected = through(rounded, inputs, gradient), through(exact, inputs, gradient)
    assert 0 < (found[0] - expected[0]).abs().max() < 0.1
    assert 0 < ((found[1] - expected[1]).norm(dim=2) / expected[1].norm(dim=2)).max() < 0.05


def test_a_row_with_no_gradient_passes_none_on(maps):
    _, rounded = maps
    rounded.is_rounding = True
    assert not through(rounded, torch.randn(5, 64), torch.zeros(5, 48))[1].any()


def test_it_is_the_plain_map_when_it_does_not_round(maps):
    exact, rounded = maps
    inputs = torch.randn(5, 64)
    assert torch.equal(rounded(inputs), exact(inputs))
    assert rounded.state_dict().keys() == exact.state_dict().keys()
