"""Text as a model should see it, with the way back to the user's offsets."""

import unicodedata
from array import array
from bisect import bisect_left

import regex

from entpas.ello.document import Span

# Each pattern is bounded, so a text takes linear time.
_NUMBERS = r"\d{1,3}(?:[,–-]\d{1,3}){0,5}(?![\w%]|[.,]\d)"
_CLOSING = r"""[)\]»”"%]"""
_ABBREVIATION = r"\b(?i:arts?|págs?|pp?|núm|n|no|nro|cap|fig|vol|ec|apdo|tab|bis|v)\."
_NEW_SENTENCE = r"""\s+[\p{Lu}¿¡«“"(—]|\s*\Z|[ \t]*[\r\n]"""
_SOURCE = r"(?:(?:véase|cfr?\.) )?\p{Lu}[\p{L}.&'’,\s-]{1,60}[,\s](?:19|20)\d\d[a-z]?(?:[,:][\s\dpág.–-]{1,20})?"
_NOTES = (
    # cayeron.12 Por, and en 2020.12 Por, but not art.12 or cuadro 4.2
    rf"(?<=(?:\p{{L}}|{_CLOSING}|\b(?:19|20)\d\d)[.!?…]{_CLOSING}?)(?<!{_ABBREVIATION}){_NUMBERS}(?={_NEW_SENTENCE})",
    # cayeron,12 y
    rf"(?<=\p{{Ll}}{{2}}[,;:]){_NUMBERS}(?=\s)",
    # ello3 and «crisis»3, but not CO2 or mp3
    rf"(?<=\p{{Ll}}{{4}}|\b(?i:ello|esto|eso)|[»”])(?<!(?i:covid)){_NUMBERS}",
    # cayeron.¹² and ello*, but not km² or 10³
    r"(?<=\p{L}{3}|[.,;:!?…»”])(?:[⁰¹²³⁴-⁹]{1,3}(?:[,–-][⁰¹²³⁴-⁹]{1,3}){0,5}|[*†‡]{1,3}(?!\w))",
    # cayeron.(12)
    r"(?<=\p{L}{3}|[.,;:!?…»”])\(\d{1,3}\)",
    # [12], [3, 4], [nota 1], [^1], [iv] and [cita requerida]
    r"\[(?:(?:\^|nota |n\.? )?\d{1,3}(?:[,;–-] ?\d{1,3}){0,9}|[a-z]|[ivx]{1,5}|cita requerida)\]",
    # (García et al., 2010: 45; Pérez 2011)
    rf"\({_SOURCE}(?:;\s{_SOURCE}){{0,9}}\)",
)
_BROKEN_WORD = r"(?<=\p{L})-[ \t]*(?:\r\n?|\n)[ \t]*(?=[a-záéíóúüñ])"
_INVISIBLE = r"[\u00ad\u200b\u2060\ufeff]"
_PIECE = regex.compile(
    r"(?P<plain>[a-zA-Záéíóúñ ]+(?![\u0300-\u036f]))"
    rf"|(?P<dropped>{'|'.join([*_NOTES, _BROKEN_WORD, _INVISIBLE])})"
    r"|(?P<line_break>\r(?!\n)|[\x0b\x85\u2028\u2029])"
    r"|(?P<control>[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff])"
    r"|.[\u0300-\u036f]*",
    regex.DOTALL,
)
_STAND_INS: dict[str | None, str] = {"line_break": "\n", "control": " "}


class CleanText:
    """Drops footnote marks, citations and invisible characters, composes accents, and joins hyphenated lines."""

    def __init__(self, original: str) -> None:
        pieces = []
        self._starts, self._ends = array("q"), array("q")
        for match in _PIECE.finditer(original):
            start, end = match.span()
            if match.lastgroup == "plain":
                pieces.append(match[0])
                self._starts.extend(range(start, end))
                self._ends.extend(range(start + 1, end + 1))
            elif match.lastgroup != "dropped":
                pieces.append(_STAND_INS.get(match.lastgroup) or unicodedata.normalize("NFC", match[0]))
                self._starts.extend([start] * len(pieces[-1]))
                self._ends.extend([end] * len(pieces[-1]))
        self.text = "".join(pieces)

    def original_span(self, start: int, end: int) -> Span:
        return Span(self._starts[start], self._ends[end - 1])

    def clean_offset(self, original_offset: int) -> int:
        return bisect_left(self._starts, original_offset)
