"""Keeps an encoder's rounded matrices in the user's cache, since rounding them takes longer than all else at a start.

The file is named after the weights that it was made from, and holds a checksum of itself. It is only ever a shortcut:
if it is missing, damaged or cannot be written, the matrices are rounded again. Its arrays are mapped and not
copied, as safetensors would copy them, so all of a run's processes share one set.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np
import xxhash
from huggingface_hub import constants

from entpas.io.drafts import draft_of

Weights = list[tuple[str, np.ndarray]]
_VERSION = b"1"  # Raise it with any change to the rounding.
_HEADER_BYTES = 2**16
_ALIGNMENT = 64
_MOST_FILES = 4  # Each takes about 250 MB, and every new version of a model makes one.


def cached(sources: Iterable[bytes], make: Callable[[], Weights]) -> Weights:
    """What `make` returns, mapped from a file where there is one. `sources` are all that decides it."""
    path = Path(constants.HF_ASSETS_CACHE, "entpas", xxhash.xxh3_128_hexdigest(b"".join([_VERSION, *sources])))
    if (weights := _read(path)) is not None:
        return weights
    weights = make()
    with suppress(OSError):
        _write(path, weights)
        for old in sorted(path.parent.glob("[0-9a-f]*"), key=lambda file: file.stat().st_mtime_ns)[:-_MOST_FILES]:
            old.unlink()
    return weights


def _read(path: Path) -> Weights | None:
    try:
        content = np.memmap(path, mode="r")
        if content[-8:].tobytes() != xxhash.xxh3_64_digest(content[:-8].data):
            return None
    except (OSError, ValueError):  # An empty file cannot be mapped.
        return None
    entries = json.loads(content[:_HEADER_BYTES].tobytes())
    return [(name, np.ndarray(shape, kind, content, start)) for name, shape, kind, start in entries]


def _write(path: Path, weights: Weights) -> None:
    entries, start = [], _HEADER_BYTES
    for name, array in weights:
        entries.append((name, array.shape, array.dtype.str, start))
        start += array.nbytes + -array.nbytes % _ALIGNMENT
    if len(header := json.dumps(entries).encode()) > _HEADER_BYTES:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    digest = xxhash.xxh3_64()
    with draft_of(path) as draft, open(draft, "wb") as file:
        blocks = (array.tobytes() + bytes(-array.nbytes % _ALIGNMENT) for _, array in weights)
        for content in chain([header.ljust(_HEADER_BYTES)], blocks):
            digest.update(content)
            file.write(content)
        file.write(digest.digest())
