"""The parts of the span model: a pointer that chooses one span or none, and a summary of a span."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from entpas.ello.decoding import column_of

_WIDTH_BOUNDS = (1, 2, 3, 4, 6, 9, 13, 18, 25, 35, 50, 70, 100)
NUM_WIDTHS = len(_WIDTH_BOUNDS) + 1
_MAX_SENTENCES = 3
_NUM_COUNTERS = 16


def bucket_widths(widths: Tensor) -> Tensor:
    return (widths.unsqueeze(-1) > widths.new_tensor(_WIDTH_BOUNDS)).sum(dim=-1)


def one_hot(indices: Tensor, count: int) -> Tensor:
    """As booleans, which export more simply than torch's own."""
    return indices.unsqueeze(-1) == torch.arange(count, device=indices.device)


def span_loss(scores: Tensor, spans: Sequence[range], num_words: int) -> Tensor:
    """`scores` are a pointer's. A gold span that is no choice, such as one outside the window, is skipped."""
    rows = [row for row, span in enumerate(spans) if not span or 0 <= span.start < span.stop <= num_words]
    chosen = scores.log_softmax(dim=1)[rows, [column_of(spans[row], num_words) for row in rows]]
    return -chosen[chosen.isfinite()].sum() / len(spans)


class SpanPointer(nn.Module):
    """Scores a span by its first and last words, its width, and the sentences that it crosses."""

    def __init__(self, word_dim: int, hidden_dim: int, reach: int | None = None) -> None:
        """`reach` is how many words before the pronoun a span may start."""
        super().__init__()
        self._reach = reach
        self._sizes = [hidden_dim, NUM_WIDTHS, _MAX_SENTENCES + 1]
        self.first, self.last = (
            nn.Sequential(nn.Linear(2 * word_dim, hidden_dim), nn.GELU(), nn.Linear(hidden_dim, 1 + sum(self._sizes)))
            for _ in range(2)
        )
        self.none = nn.Linear(word_dim, 1)

    def forward(self, words: Tensor, pronoun: Tensor, sentences: Tensor, following: Tensor | None = None) -> Tensor:
        """`words` is (batch, words, word_dim), `pronoun` (batch,) and `sentences` (batch, words).

        A span stands before the pronoun, or among the words after it that `following`, (batch, words), marks.

        Shape: (batch, 1 + words * words), in the columns of `column_of`
        """
        positions = torch.arange(words.size(1), device=words.device)
        pronouns = words[torch.arange(words.size(0)), pronoun]  # (batch, word_dim)
        inputs = torch.cat([words, pronouns[:, None].expand_as(words)], dim=2)
        first_bias, first, *first_tables = self.first(inputs).split([1, *self._sizes], dim=2)
        last_bias, last, *last_tables = self.last(inputs).split([1, *self._sizes], dim=2)

        # (batch, first word, last word) from here on
        scores = first_bias + last_bias.transpose(1, 2) + first @ last.transpose(1, 2) / first.size(2) ** 0.5
        widths = 1 + positions - positions[:, None]
        crossed = (sentences[:, :, None] - sentences[:, None]).abs().clamp(max=_MAX_SENTENCES)
        buckets = (bucket_widths(widths).expand_as(scores), crossed)
        for bucket, first_table, last_table in zip(buckets, first_tables, last_tables, strict=True):
            scores = scores + first_table.gather(2, bucket) + last_table.transpose(1, 2).gather(1, bucket)

        allowed = positions < pronoun[:, None, None]
        if following is not None:
            allowed = allowed | (following[:, :, None] & following[:, None])
        allowed = allowed & (widths > 0)
        if self._reach is not None:
            allowed = allowed & (positions[:, None] >= pronoun[:, None, None] - self._reach)
        return torch.cat([self.none(pronouns), scores.masked_fill(~allowed, -float("inf")).flatten(1)], dim=1)


class SpanSummary(nn.Module):
    """A vector for a span: its first word, mean and width, and soft counts, since finite verbs decide its type."""

    def __init__(self, word_dim: int) -> None:
        super().__init__()
        self.counters = nn.Linear(word_dim, _NUM_COUNTERS)
        nn.init.constant_(self.counters.bias, -3.0)  # what is worth counting is rare
        self._word_dim = word_dim

    def get_output_dim(self) -> int:
        return 2 * self._word_dim + _NUM_COUNTERS + NUM_WIDTHS

    def forward(self, words: Tensor, spans: Tensor) -> Tensor:
        """`words` is (batch, words, word_dim), and `spans` (batch, 2). Shape: (batch, output_dim)"""
        positions = torch.arange(words.size(1), device=words.device)
        starts, stops = spans[:, :1], spans[:, 1:]  # (batch, 1)
        inside = ((starts <= positions) & (positions < stops))[:, :, None]  # (batch, words, 1)
        widths = inside.sum(dim=1)  # (batch, 1)
        parts = [
            (words * inside * (positions == starts)[:, :, None]).sum(dim=1),
            (words * inside).sum(dim=1) / widths.clamp(min=1).float(),
            (self.counters(words).sigmoid() * inside).sum(dim=1).log1p(),
            one_hot(bucket_widths(widths.squeeze(1)), NUM_WIDTHS).to(words.dtype),
        ]
        return torch.cat(parts, dim=1)
