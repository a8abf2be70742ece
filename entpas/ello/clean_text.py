"""Text as a model should see it, with the way back to the user's offsets."""

import re
import unicodedata
from array import array
from bisect import bisect_left

from entpas.ello.document import Span

_PIECE = re.compile(
    r"(?P<dropped>(?<=[^\W\d_])-[ \t]*\r?\n[ \t]*(?=[a-záéíóúüñ])|[\u00ad\u200b\u2060\ufeff])"
    r"|(?P<control>[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff])"
    r"|.[\u0300-\u036f]*",
    re.DOTALL,
)


class CleanText:
    """Composes accents, joins words that a hyphen broke across lines, and drops invisible characters."""

    def __init__(self, original: str) -> None:
        pieces = []
        self._starts, self._ends = array("q"), array("q")
        for match in _PIECE.finditer(original):
            if match.lastgroup != "dropped":
                pieces.append(" " if match.lastgroup == "control" else unicodedata.normalize("NFC", match[0]))
                for _ in pieces[-1]:
                    self._starts.append(match.start())
                    self._ends.append(match.end())
        self.text = "".join(pieces)

    def original_span(self, start: int, end: int) -> Span:
        return Span(self._starts[start], self._ends[end - 1])

    def clean_offset(self, original_offset: int) -> int:
        return bisect_left(self._starts, original_offset)
