"""The parts of the span model: a pointer that chooses one span or none, and a summary of a span."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

_WIDTH_BOUNDS = (1, 2, 3, 4, 6, 9, 13, 18, 25, 35, 50, 70, 100)
NUM_WIDTHS = len(_WIDTH_BOUNDS) + 1
_MAX_SENTENCES = 3
_CONTENDERS = 64


def bucket_widths(widths: Tensor) -> Tensor:
    return torch.bucketize(widths, widths.new_tensor(_WIDTH_BOUNDS))


@dataclass(frozen=True)
class SpanChoices:
    """Column 0 is none, and column 1 + first * words + last is a span."""

    log_probabilities: Tensor  # (batch, 1 + words * words)
    num_words: int

    def loss(self, spans: Sequence[range]) -> Tensor:
        """A gold span that is no choice, such as one outside the window, is skipped."""
        chosen = torch.stack([self._of(row, span) for row, span in enumerate(spans)])  # (batch,)
        return -chosen[chosen.isfinite()].sum() / len(spans)

    def without_none(self, rows: Tensor) -> "SpanChoices":
        """`rows` is a (batch,) mask."""
        scores = self.log_probabilities.clone()
        scores[rows, 0] = -float("inf")
        return SpanChoices(scores.log_softmax(dim=1), self.num_words)

    def probability(self, row: int, span: range) -> float:
        return float(self._of(row, span).detach().exp())

    def _of(self, row: int, span: range) -> Tensor:
        if span and not 0 <= span.start < span.stop <= self.num_words:
            return self.log_probabilities.new_tensor(-float("inf"))
        return self.log_probabilities[row, 1 + span.start * self.num_words + span[-1] if span else 0]

    def choose(self, overlap_weight: float = 0.0) -> list[range]:
        """Maximises the chance of the right first word, plus `overlap_weight` times the expected F1 of the words.

        With a weight of 0, it is the likeliest span.
        """
        best, columns = self.log_probabilities.topk(min(_CONTENDERS, self.log_probabilities.size(1)), dim=1)
        # (batch, contenders); none is the one-word span before the text
        firsts = torch.div(columns - 1, self.num_words, rounding_mode="floor")
        lasts = torch.where(columns == 0, firsts, (columns - 1) % self.num_words)
        gains = best
        if overlap_weight:
            widths = lasts - firsts + 1
            # (batch, contenders, contenders)
            shared = 1 + lasts[:, :, None].minimum(lasts[:, None]) - firsts[:, :, None].maximum(firsts[:, None])
            f1 = 2 * shared.clamp(min=0) / (widths[:, :, None] + widths[:, None]).clamp(min=1)
            utility = (firsts[:, :, None] == firsts[:, None]) + overlap_weight * f1
            gains = (utility * best.exp()[:, None]).sum(dim=2).masked_fill(~best.isfinite(), -1)
        winners = gains.argmax(dim=1, keepdim=True)
        ends = zip(*(each.gather(1, winners).flatten().tolist() for each in (firsts, lasts)), strict=True)
        return [range(first, last + 1) if first >= 0 else range(0) for first, last in ends]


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

    def forward(self, words: Tensor, pronoun: Tensor, sentences: Tensor) -> SpanChoices:
        """`words` is (batch, words, word_dim), `pronoun` (batch,) and `sentences` (batch, words)."""
        positions = torch.arange(words.size(1), device=words.device)
        pronouns = words[torch.arange(len(words)), pronoun]  # (batch, word_dim)
        inputs = torch.cat([words, pronouns[:, None].expand_as(words)], dim=2)
        first_bias, first, *first_tables = self.first(inputs).split([1, *self._sizes], dim=2)
        last_bias, last, *last_tables = self.last(inputs).split([1, *self._sizes], dim=2)

        # (batch, first word, last word) from here on
        scores = first_bias + last_bias.transpose(1, 2) + first @ last.transpose(1, 2) / first.size(2) ** 0.5
        widths = (1 + positions - positions[:, None]).expand_as(scores)
        crossed = (sentences[:, :, None] - sentences[:, None]).abs().clamp(max=_MAX_SENTENCES)
        buckets = (bucket_widths(widths.contiguous()), crossed)
        for bucket, first_table, last_table in zip(buckets, first_tables, last_tables, strict=True):
            scores = scores + first_table.gather(2, bucket) + last_table.transpose(1, 2).gather(1, bucket)

        allowed = (widths > 0) & (positions < pronoun[:, None, None])
        if self._reach is not None:
            allowed &= positions[:, None] >= pronoun[:, None, None] - self._reach
        choices = torch.cat([self.none(pronouns), scores.masked_fill(~allowed, -float("inf")).flatten(1)], dim=1)
        return SpanChoices(choices.log_softmax(dim=1), len(positions))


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
