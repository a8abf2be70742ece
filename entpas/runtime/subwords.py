"""Cuts words into a transformer's subwords, in windows that it can read. Training and running both use these.

The windows of an example lie end to end, each padded to `max_length` but for the last. `firsts` and `lasts` give
each word's subwords there.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import Any

import numpy as np
from tokenizers import Encoding, Tokenizer

_MOST_LETTERS, _MOST_SUBWORDS = 100, 24  # of one word, so that a URL costs no more than a sentence
_PADDING = -1


class Subwords:
    def __init__(self, tokenizer: str, **settings: Any) -> None:
        """`tokenizer` is the JSON of one."""
        self.tokenizer = Tokenizer.from_str(tokenizer)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.settings = settings

    def __call__(self, words: Sequence[str]) -> dict[str, list[int]]:
        """Returns `token_ids`, `subword_mask`, `firsts`, `lasts`, and a `mask` of the words."""
        token_ids, firsts, lasts = self._cut(words)
        return {
            "token_ids": [max(subword, 0) for subword in token_ids],
            "firsts": firsts,
            "lasts": lasts,
            "subword_mask": [subword != _PADDING for subword in token_ids],
            "mask": [True] * len(words),
        }

    def _cut(self, words: Sequence[str]) -> tuple[list[int], list[int], list[int]]:
        raise NotImplementedError


class WordByWord(Subwords):
    """For a language with spaces. Each word is cut alone, and the windows do not overlap."""

    def __init__(self, tokenizer: str, max_length: int) -> None:
        super().__init__(tokenizer, max_length=max_length)
        self._max_length = max_length
        framed = self.tokenizer.encode("a")
        inside = [position for position, is_special in enumerate(framed.special_tokens_mask) if not is_special]
        self._opening, self._closing = framed.ids[: inside[0]], framed.ids[inside[-1] + 1 :]

    def _cut(self, words: Sequence[str]) -> tuple[list[int], list[int], list[int]]:
        token_ids, firsts, lasts = list(self._opening), [], []
        for word in words:
            positions = []
            for subword in self.tokenizer.encode(word[:_MOST_LETTERS], add_special_tokens=False).ids[:_MOST_SUBWORDS]:
                if (len(token_ids) + len(self._closing)) % self._max_length == 0:
                    token_ids += self._closing + self._opening
                positions.append(len(token_ids))
                token_ids.append(subword)
            firsts.append(min(positions, default=1))  # a word that the tokenizer drops has an empty span
            lasts.append(max(positions, default=0))
        return token_ids + self._closing, firsts, lasts


class RunningText(Subwords):
    """For Japanese. Each word takes its subwords from the window in which it has the most context.

    Neighbouring windows share `overlap` subwords, and `separator` goes between the words. With `even`, the windows of a
    text are of one length, so that a text a little longer than one window does not cost two whole ones.
    """

    def __init__(self, tokenizer: str, max_length: int, overlap: int, separator: str, even: bool = False) -> None:
        super().__init__(tokenizer, max_length=max_length, overlap=overlap, separator=separator, even=even)
        self._max_length, self._overlap, self._separator, self._even = max_length, overlap, separator, even

    def _windows(self, text: str) -> list[Encoding]:
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        width = self._max_length - self.tokenizer.num_special_tokens_to_add(is_pair=False)
        if self._even and len(encoding) > width:
            unshared = len(encoding) - self._overlap
            width = self._overlap + ceil(unshared / ceil(unshared / (width - self._overlap)))
        encoding.truncate(width, stride=self._overlap)
        framed = self.tokenizer.post_process(encoding)
        return [framed, *framed.overflowing]

    def _cut(self, words: Sequence[str]) -> tuple[list[int], list[int], list[int]]:
        words = [word + self._separator for word in words]
        windows = self._windows("".join(words))
        edges = np.array(list(accumulate(map(len, words), initial=0)))
        starts, ends = edges[:-1], edges[1:] - len(self._separator)  # (words,), in characters
        subwords = [_place_subwords(window) for window in windows]
        handovers = [(earlier[-1, 2] + later[0, 1]) / 2 for earlier, later in pairwise(subwords)]
        owners = np.searchsorted(handovers, starts, side="right")
        spans = np.zeros((len(words), 2), dtype=int)
        for number, table in enumerate(subwords):
            positions, subword_starts, subword_ends = table.T
            own = owners == number
            first = np.searchsorted(subword_ends, starts[own], side="right").clip(max=len(positions) - 1)
            last = np.maximum(first, np.searchsorted(subword_starts, ends[own]) - 1)
            spans[own] = number * self._max_length + positions[np.stack([first, last], axis=1)]
        token_ids: list[int] = []
        for window in windows:
            token_ids += [_PADDING] * (-len(token_ids) % self._max_length) + window.ids
        return token_ids, spans[:, 0].tolist(), spans[:, 1].tolist()


def _place_subwords(window: Encoding) -> np.ndarray:
    """The position, start and end of each. Where the tokenizer drops all the text, its first token stands in."""
    is_special = window.special_tokens_mask
    rows = [(position, *span) for position, span in enumerate(window.offsets) if not is_special[position]]
    return np.array(rows or [(0, 0, 0)])


CUTTERS: dict[str, type[Subwords]] = {cutter.__name__: cutter for cutter in (WordByWord, RunningText)}
