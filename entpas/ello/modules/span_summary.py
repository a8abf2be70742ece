from collections.abc import Sequence

import torch
from torch import Tensor, nn

from entpas.ello.modules.span_pointer import NUM_WIDTHS, bucket_widths

_NUM_COUNTERS = 16


class SpanSummary(nn.Module):
    """A vector for a span: its first word, mean and width, and soft counts, since finite verbs decide its type."""

    def __init__(self, word_dim: int) -> None:
        super().__init__()
        self.counters = nn.Linear(word_dim, _NUM_COUNTERS)
        nn.init.constant_(self.counters.bias, -3.0)  # what is worth counting is rare
        self._word_dim = word_dim

    def get_output_dim(self) -> int:
        return 2 * self._word_dim + _NUM_COUNTERS + NUM_WIDTHS

    def forward(self, words: Tensor, spans: Sequence[range]) -> Tensor:
        """`words` is (batch, words, word_dim). Shape: (batch, output_dim)"""
        positions = torch.arange(words.size(1), device=words.device)
        starts, stops = positions.new_tensor([(span.start, span.stop) for span in spans]).split(1, dim=1)  # (batch, 1)
        inside = ((starts <= positions) & (positions < stops))[:, :, None]  # (batch, words, 1)
        widths = inside.sum(dim=1)  # (batch, 1)
        parts = [
            (words * inside * (positions == starts)[:, :, None]).sum(dim=1),
            (words * inside).sum(dim=1) / widths.clamp(min=1),
            (self.counters(words).sigmoid() * inside).sum(dim=1).log1p(),
            nn.functional.one_hot(bucket_widths(widths.squeeze(1)), NUM_WIDTHS).to(words.dtype),
        ]
        return torch.cat(parts, dim=1)
