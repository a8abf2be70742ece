"""Words as 64-bit keys, so that lookup tables are tensors and travel in a model's weights.

Archives hold these keys: a change to either function would empty every saved table.
"""

from functools import lru_cache
from hashlib import blake2b
from typing import TypeVar

_Keys = TypeVar("_Keys")
_ODD_MULTIPLIER = 6364136223846793005


@lru_cache(maxsize=1 << 16)
def key_of(text: str) -> int:
    return int.from_bytes(blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).digest(), "little", signed=True)


def join_keys(first: _Keys, *others: _Keys) -> _Keys:
    """The key of a sequence of keys. The arithmetic wraps round, and the tensors broadcast."""
    for other in others:
        first = first * _ODD_MULTIPLIER + other  # type: ignore[operator, assignment]
    return first
