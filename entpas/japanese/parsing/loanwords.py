"""Splits a katakana compound, such as ヘアサロン. MeCab takes it for one unknown word, and the corpora for two."""

import gzip
import math
import re
from functools import cache, lru_cache
from pathlib import Path

KATAKANA = re.compile("[ァ-ヺー]+")
LEXICON = Path(__file__).with_name("loanwords.tsv.gz")
"""SudachiDict's katakana words, with their ranks in chiVe (both Works Applications, Apache 2.0)."""

_SHORTEST, _LONGEST = 2, 20
_EVERYDAY_RANK = 5000
# Costs are negative log probabilities, chosen on dev. They lean towards splitting, since the chunker can join again.
_COMMONEST_RANK, _SHORT_COST = 2000, 2.0
_UNKNOWN_COST, _UNKNOWN_COST_A_LETTER = 15.0, 1.5


@lru_cache(maxsize=2**14)
def split_loanword(word: str) -> tuple[str, ...]:
    """The likeliest pieces."""
    if len(word) < 2 * _SHORTEST or not KATAKANA.fullmatch(word):
        return (word,)
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0.0, ())}
    for end in range(_SHORTEST, len(word) + 1):
        starts = (start for start in range(max(0, end - _LONGEST), end - _SHORTEST + 1) if start in best)
        best[end] = min((best[at][0] + _cost(word[at:end]), (*best[at][1], word[at:end])) for at in starts)
    return best[len(word)][1]


def is_everyday_loanword(word: str) -> bool:
    """Such as バター, which MeCab's dictionary lacks. Few names are as common."""
    return int(_ranks().get(word, _EVERYDAY_RANK)) < _EVERYDAY_RANK


def _cost(piece: str) -> float:
    if (rank := _ranks().get(piece)) is None:
        return _UNKNOWN_COST + _UNKNOWN_COST_A_LETTER * len(piece)
    return math.log(max(int(rank), _COMMONEST_RANK)) + _SHORT_COST * (len(piece) == _SHORTEST)


@cache
def _ranks() -> dict[str, str]:
    cells = gzip.decompress(LEXICON.read_bytes()).decode("utf-8").split()
    return dict(zip(cells[::2], cells[1::2], strict=True))
