from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from entpas.japanese.resources.keys import join_keys, key_of
from entpas.japanese.resources.tables import Row


class CountTable(nn.Module):
    """How often each tuple of words was seen. The table is saved with the weights, so an archive needs no file.

    In training, a document does not count what was seen in it. So its own answers stay out of its features, and
    the counts look as they will for a new document.
    """

    keys: Tensor
    counts: Tensor
    own_keys: Tensor
    own_counts: Tensor

    def __init__(self, rows: Iterable[Row], width: int) -> None:
        super().__init__()
        cells = [[row.times, key_of(row.document), *map(key_of, row.words)] for row in rows]
        times, documents, *words = torch.tensor(cells, dtype=torch.long).reshape(-1, 2 + width).unbind(dim=1)
        for prefix, keys in (("", join_keys(*words)), ("own_", join_keys(*words, documents))):
            distinct, places = keys.unique(sorted=True, return_inverse=True)
            counts = torch.zeros(len(distinct)).index_add(0, places, times.float())
            self.register_buffer(f"{prefix}keys", distinct, persistent=not prefix)
            self.register_buffer(f"{prefix}counts", counts, persistent=not prefix)

    def forward(self, documents: Tensor, *words: Tensor) -> Tensor:
        """All arguments are keys, and broadcast together."""
        keys = join_keys(*words)
        counts = _look_up(self.keys, self.counts, keys)
        if self.training:
            return counts - _look_up(self.own_keys, self.own_counts, join_keys(keys, documents))
        return counts

    def _load_from_state_dict(self, state_dict: dict[str, Tensor], prefix: str, *args: Any, **kwargs: Any) -> None:
        # A model that is loaded from an archive is built with an empty table.
        if (keys := state_dict.get(f"{prefix}keys")) is not None:
            self.keys, self.counts = self.keys.new_empty(keys.shape), self.counts.new_empty(keys.shape)
        super()._load_from_state_dict(state_dict, prefix, *args, **kwargs)


def _look_up(keys: Tensor, counts: Tensor, wanted: Tensor) -> Tensor:
    if not len(keys):
        return counts.new_zeros(wanted.shape)
    places = torch.searchsorted(keys, wanted.contiguous()).clamp(max=len(keys) - 1)
    return counts[places] * (keys[places] == wanted)
