"""Trains past an encoder's fixed maps in 8 bits, which a processor with no bfloat16 multiplies twice as fast.

Both the forward and the backward product are rounded (Wortsman et al. 2023). The adapters stay in full precision.
"""

from typing import Any

import torch
from torch import Tensor, nn

from entpas.runtime.encoder import quantize


class _ByteMatrix:
    """A matrix that is rounded to suit a sample of its inputs, as in an export with 8 bits."""

    def __init__(self, matrix: Tensor, sample: Tensor) -> None:
        spread = sample.square().mean(dim=0).sqrt() + 1e-20  # (inputs,)
        smoothing = (spread / spread.mean()).clamp(min=1).sqrt()
        steps, scales = map(torch.from_numpy, quantize((matrix * smoothing).numpy()))
        rounded = torch._make_per_channel_quantized_tensor(steps, scales.double(), torch.zeros(len(steps)).long(), 0)
        self._packed = torch.ops.quantized.linear_prepack(rounded, None)
        self._evening = 1 / smoothing

    def multiply(self, rows: Tensor) -> Tensor:
        rows = rows * self._evening
        largest = torch.maximum(rows.amax(dim=-1, keepdim=True), -rows.amin(dim=-1, keepdim=True)).clamp_(min=1e-20)
        return torch.ops.quantized.linear_dynamic(rows.div_(largest), self._packed, False).mul_(largest)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, linear: "ByteLinear") -> Tensor:
        context.linear = linear
        return linear.multiply(inputs)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.linear.multiply_back(gradient), None


class ByteLinear(nn.Linear):
    """Stands in for a fixed map, with the same weights under the same names. It rounds while `is_rounding`."""

    def __init__(self, fixed: nn.Linear) -> None:
        super().__init__(fixed.in_features, fixed.out_features, device="meta")
        self.weight, self.bias = fixed.weight, fixed.bias
        self.is_rounding = False
        self._forward_matrix: _ByteMatrix | None = None
        self._backward_matrix: _ByteMatrix | None = None

    def forward(self, inputs: Tensor) -> Tensor:
        if self.is_rounding and inputs.device.type == "cpu" and not torch.is_autocast_enabled("cpu"):
            return _Product.apply(inputs, self)
        return super().forward(inputs)

    def multiply(self, inputs: Tensor) -> Tensor:
        if self._forward_matrix is None:
            # The largest dimensions of XLM-R hardly vary, so their mean is multiplied in full precision.
            sample = inputs.flatten(0, -2)
            self._mean = sample.mean(dim=0)
            self._offset = super().forward(self._mean)
            self._forward_matrix = _ByteMatrix(self.weight.data, sample - self._mean)
        return self._forward_matrix.multiply(inputs - self._mean).add_(self._offset)

    def multiply_back(self, gradient: Tensor) -> Tensor:
        if self._backward_matrix is None:
            self._backward_matrix = _ByteMatrix(self.weight.data.t().contiguous(), gradient.flatten(0, -2))
        return self._backward_matrix.multiply(gradient)
