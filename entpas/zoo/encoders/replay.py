"""Saves training time by running an encoder's fixed layers once for each batch, and not once an epoch."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from torch import Tensor, nn

_MOST_SUBWORDS = 1_000_000  # 3 GB for a base-size encoder


class Replay:
    """Remembers the output of the first `count` of `layers`, which must be fixed and have no dropout."""

    def __init__(self, layers: nn.ModuleList, count: int) -> None:
        self._outputs: dict[bytes, Any] = {}
        self._subwords = 0
        self.output: Any = None
        self.is_replaying = False
        for index in range(count):
            layers[index] = _ReplayedLayer(layers[index], self)

    @contextmanager
    def batch(self, token_ids: Tensor) -> Iterator[None]:
        key = bytes(str(token_ids.shape), "ascii") + token_ids.cpu().numpy().tobytes()
        self.output, self.is_replaying = self._outputs.get(key), key in self._outputs
        try:
            yield
            if not self.is_replaying and self._subwords + token_ids.numel() <= _MOST_SUBWORDS:
                self._outputs[key] = self.output
                self._subwords += token_ids.numel()
        finally:
            self.is_replaying = False


class _ReplayedLayer(nn.Module):
    """In a replay each gives the output of the last, which is the only one that is used."""

    def __init__(self, layer: nn.Module, replay: Replay) -> None:
        super().__init__()
        self.layer, self._replay = layer, replay

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        if not self._replay.is_replaying:
            self._replay.output = self.layer(*args, **kwargs)
        return self._replay.output
