"""Cuts words into a transformer's subwords, in windows that it can read. Training and running both use these.

The windows of an example lie end to end, each `max_length` long but for the last. `firsts` and `lasts` give each word's
subwords there.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from tokenizers import Encoding, Tokenizer

_MOST_LETTERS, _MOST_SUBWORDS = 100, 24  # of one word, so that a URL costs no more than a sentence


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
        masks: dict[str, list[int]] = {"subword_mask": [True] * len(token_ids), "mask": [True] * len(words)}
        return {"token_ids": token_ids, "firsts": firsts, "lasts": lasts, **masks}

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

    Neighbouring windows share `overlap` subwords, and `separator` goes between the words.
    """

    def __init__(self, tokenizer: str, max_length: int, overlap: int, separator: str) -> None:
        super().__init__(tokenizer, max_length=max_length, overlap=overlap, separator=separator)
        self.tokenizer.enable_truncation(max_length, stride=overlap)
        self._max_length, self._separator = max_length, separator

    def _cut(self, words: Sequence[str]) -> tuple[list[int], list[int], list[int]]:
        words = [word + self._separator for word in words]
        encoding = self.tokenizer.encode("".join(words))
        windows = [encoding, *encoding.overflowing]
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
        return [subword for window in windows for subword in window.ids], spans[:, 0].tolist(), spans[:, 1].tolist()


def _place_subwords(window: Encoding) -> np.ndarray:
    """The position, start and end of each. Where the tokenizer drops all the text, its first token stands in."""
    is_special = window.special_tokens_mask
    rows = [(position, *span) for position, span in enumerate(window.offsets) if not is_special[position]]
    return np.array(rows or [(0, 0, 0)])


CUTTERS: dict[str, type[Subwords]] = {cutter.__name__: cutter for cutter in (WordByWord, RunningText)}
