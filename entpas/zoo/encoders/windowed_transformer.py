"""A hub transformer that reads a Japanese document as running text, in overlapping windows."""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import torch
from allennlp.common import cached_transformers
from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.modules import TokenEmbedder
from overrides import overrides
from torch import Tensor, nn

from entpas.zoo.encoders.adapted_transformer import AdaptedTransformer
from entpas.zoo.encoders.hub import NO_HUB_CODE, fetching


@TokenIndexer.register("windowed_transformer")
class WindowedTransformerIndexer(TokenIndexer):
    """Lays the windows end to end. Each word takes its subwords from the window in which it has the most context.

    # Parameters

    model_name : a model on the Hugging Face hub, or a folder that holds one. It needs a fast tokenizer.
    max_length : the subwords of a window. The embedder needs the same value.
    overlap : the subwords that neighbouring windows share.
    separator : goes between the words: " " for an encoder that was trained on the words of Juman++.
    """

    def __init__(self, model_name: str, max_length: int = 512, overlap: int = 128, separator: str = "") -> None:
        super().__init__()
        if not 0 < overlap <= max_length // 2:
            raise ConfigurationError("overlap must be above 0, and at most half of max_length")
        with fetching(model_name):
            self._tokenizer = cached_transformers.get_tokenizer(model_name, **NO_HUB_CODE)
        self._max_length, self._overlap, self._separator = max_length, overlap, separator

    @overrides
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]):  # type: ignore[no-untyped-def]
        """The tokenizer has its own vocabulary."""

    @overrides(check_signature=False)
    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, list[Any]]:
        words = [token.ensure_text() + self._separator for token in tokens]
        windows = self._tokenizer(
            ["".join(words)],
            truncation=True,
            max_length=self._max_length,
            stride=self._overlap,
            return_overflowing_tokens=True,
        ).encodings
        edges = np.array(list(accumulate(map(len, words), initial=0)))
        starts, ends = edges[:-1], edges[1:] - len(self._separator)  # (words,), in characters
        subwords = [_subwords(window) for window in windows]
        handovers = [(earlier[-1, 2] + later[0, 1]) / 2 for earlier, later in pairwise(subwords)]
        owners = np.searchsorted(handovers, starts, side="right")
        spans = np.zeros((len(words), 2), dtype=int)
        for number, (positions, subword_starts, subword_ends) in enumerate(each.T for each in subwords):
            own = owners == number
            first = np.searchsorted(subword_ends, starts[own], side="right").clip(max=len(positions) - 1)
            last = np.maximum(first, np.searchsorted(subword_starts, ends[own]) - 1)
            spans[own] = number * self._max_length + positions[np.stack([first, last], axis=1)]
        token_ids = [each for window in windows for each in window.ids]
        return {
            "token_ids": token_ids,
            "subword_mask": [True] * len(token_ids),
            "firsts": spans[:, 0].tolist(),
            "lasts": spans[:, 1].tolist(),
        }


def _subwords(window: Any) -> np.ndarray:
    """The position, start and end of each. Where the tokenizer drops all the text, its first token stands in."""
    rows = [(at, *span) for at, span in enumerate(window.offsets) if not window.special_tokens_mask[at]]
    return np.array(rows or [(0, 0, 0)])


@TokenEmbedder.register("windowed_transformer")
class WindowedTransformer(AdaptedTransformer):
    """Pairs with the indexer of the same name, and has the parameters of `AdaptedTransformer`."""

    def __init__(self, model_name: str, max_length: int = 512, **kwargs: Any) -> None:
        super().__init__(model_name, max_length, **kwargs)
        self._max_length = max_length

    def forward(self, token_ids: Tensor, subword_mask: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:  # type: ignore[override]
        """Each word is the mean of its subwords. Shape: (documents, words, output_dim)"""
        width = min(self._max_length, token_ids.size(1))
        # (documents * windows, width)
        token_ids, mask = (
            nn.functional.pad(each, (0, -each.size(1) % width)).view(-1, width) for each in (token_ids, subword_mask)
        )
        used = mask.any(dim=1)
        encoder = self.embedder._matched_embedder.transformer_model
        with self._encoding(token_ids):
            encoded = encoder(input_ids=token_ids[used], attention_mask=mask[used].long())[0]
        encoded = encoded.float()
        subwords = encoded.new_zeros(*mask.shape, encoded.size(2)).index_put((used,), encoded)
        subwords = subwords.view(len(firsts), -1, encoded.size(2))  # (documents, subwords, output_dim)
        positions = torch.arange(subwords.size(1), device=subwords.device)
        inside = (firsts[:, :, None] <= positions) & (positions <= lasts[:, :, None])  # (documents, words, subwords)
        return (inside / inside.sum(dim=2, keepdim=True)) @ subwords
