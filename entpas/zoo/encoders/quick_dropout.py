"""Dropout for tuning a whole transformer on a CPU, where torch draws a mask one number at a time."""

import numpy as np
import torch
from torch import Tensor, nn

_LEVELS = 2**16


class QuickDropout(nn.Dropout):
    """Spends 16 random bits on each value, so `p` is rounded to a 65,536th. torch's seed decides the masks."""

    def forward(self, inputs: Tensor) -> Tensor:
        dropped_levels = round(self.p * _LEVELS)
        if not (self.training and inputs.device.type == "cpu" and 0 < dropped_levels < _LEVELS):
            return super().forward(inputs)
        bits = np.random.PCG64(int(torch.randint(2**62, ()))).random_raw(inputs.numel() // 4 + 1)  # 64 in each
        kept = torch.from_numpy(bits.view(np.uint16)[: inputs.numel()] >= dropped_levels).view(inputs.shape)
        return inputs * kept.to(inputs.dtype).div_(1 - self.p)
