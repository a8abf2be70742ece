import pytest
import torch

from entpas.zoo.encoders.quick_dropout import QuickDropout


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(0)


@pytest.mark.parametrize("p", [0.1, 0.5, 0.9])
def test_a_share_is_dropped_independently_and_the_rest_scaled_up(p):
    outputs = QuickDropout(p)(torch.ones(100_000, 4))
    dropped = (outputs == 0).float()
    assert outputs.unique().tolist() == pytest.approx([0, 1 / (1 - p)])
    assert dropped.mean(dim=0).tolist() == pytest.approx([p] * 4, abs=0.01)
    assert torch.allclose(dropped.T.corrcoef(), torch.eye(4), atol=0.02)


def test_the_seed_decides_the_masks_and_each_is_new():
    dropout, inputs = QuickDropout(0.5), torch.ones(200)
    first, second = dropout(inputs), dropout(inputs)
    torch.manual_seed(0)
    assert torch.equal(dropout(inputs), first)
    assert not torch.equal(first, second)


@pytest.mark.parametrize("shape", [(), (0, 3), (7,), (3, 5, 2)])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_gradients_pass_through_the_same_mask(shape, dtype):
    inputs = torch.ones(shape, dtype=dtype, requires_grad=True)
    outputs = QuickDropout(0.5)(inputs)
    outputs.sum().backward()
    assert outputs.dtype == dtype
    assert torch.equal(inputs.grad, outputs)


@pytest.mark.parametrize(("p", "training", "value"), [(0.5, False, 1), (0, True, 1), (1, True, 0)])
def test_nothing_or_everything_is_dropped(p, training, value):
    assert QuickDropout(p).train(training)(torch.ones(50)).tolist() == [value] * 50
