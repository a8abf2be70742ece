"""What the language packages need of a model, whether it runs on ONNX Runtime or on torch."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

Arrays = Mapping[str, np.ndarray]
Words = Sequence[Sequence[Any]]
"""The words of each example of a batch. A word is a named tuple with a `text`, and any features that a model reads."""


class Description(NamedTuple):
    kind: str
    """Which features go in and which scores come out: japanese, chunker, parser, span or sacre."""
    identity: dict[str, str | None]
    """The `name` and the `version` that JSON output gives."""
    settings: dict[str, Any]
    """What features and decoding need to know of the model, as JSON."""


class Network(Protocol):
    """Arrays in, scores out. It may be shared by threads, and pickled."""

    description: Description

    def run(self, graph: str, words: Words | None, arrays: Arrays) -> Arrays:
        """Runs one of the model's graphs on a padded batch. Most models have only `score`."""
