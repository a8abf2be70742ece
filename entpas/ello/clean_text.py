"""What is Spanish in reading a page: footnote marks, citations, accents, and where a paragraph or a heading ends."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

import regex

from entpas.reading.blocks import Edit, Kind, Prose
from entpas.reading.lines import Line
from entpas.reading.paragraphs import Break, Language, read_paragraphs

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
_INVISIBLE = r"[\u00ad\u200b\u2060\ufeff]"
_PIECE = regex.compile(
    r"[a-zA-Záéíóúñ ]+(?![\u0300-\u036f])"  # This spares most characters the rest.
    rf"|(?P<dropped>{'|'.join([*_NOTES, _INVISIBLE])})"
    r"|(?P<line_break>\r(?!\n)|[\x0b\x85\u2028\u2029])"
    r"|(?P<control>[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff])"
    r"|(?P<accented>.[\u0300-\u036f]+)"
)
_STAND_INS = {"dropped": "", "line_break": "\n", "control": " "}
_ENDS_SENTENCE = re.compile(r"""[.!?…:][)\]»”"]*$""")
_LEADS_ON = re.compile(r"(?:[,;]|\b(?:a|al|con|de|del|el|en|la|las|los|o|para|por|que|un|una|y))$")
_OPENING = re.compile(r"[\W\d]*(\w?)")
_WIDEST_WRAP = 130  # characters; a longer line is a paragraph on one line
_LONGEST_HEADING, _SHORT_HEADING = 90, 60


class _Spanish(Language):
    def find_marks(self, text: str) -> Iterator[Edit]:
        for piece in _PIECE.finditer(text):
            if piece.lastgroup:
                yield Edit(
                    piece.start(), piece.end(), _STAND_INS.get(piece.lastgroup, unicodedata.normalize("NFC", piece[0]))
                )

    def is_cut(self, line: str, following: str) -> bool:
        return _opens_in_lower_case(following) or bool(_LEADS_ON.search(line[-10:]))

    def join(self, line: Line, following: str, end: Break, opens_paragraph: bool) -> str | None:
        if end in (Break.MARGIN, Break.SOFT) or self.is_cut(line.text, following):
            return "\n"
        # A line above a wrapped one is a heading only if it stops well short of the margin.
        is_short = len(line.text) <= _SHORT_HEADING or len(following) > _WIDEST_WRAP
        is_heading = end is Break.HARD and opens_paragraph and is_short and _reads_as_heading(line.text)
        return None if is_heading or _ENDS_SENTENCE.search(line.text[-10:]) else "\n"


def read_spanish(given: Prose) -> Prose:
    """Text as a model should see it. Its blocks are paragraphs and headings, and no speaker's name is in it."""
    prose = read_paragraphs(replace(given, blocks=[block._replace(names=()) for block in given.blocks]), _Spanish())
    blocks = list(prose.blocks)
    for index, block in enumerate(blocks[:-1]):
        if (
            block.kind is Kind.PARAGRAPH
            and block.turn is None
            and _reads_as_heading(prose.text[block.start : block.end])
        ):
            blocks[index] = block._replace(kind=Kind.HEADING)
    return replace(prose, blocks=blocks)


def clean_words(text: str) -> str:
    """The words that are read in a part of a text, with single spaces."""
    return " ".join(read_spanish(Prose.plain(text)).text.split())


def _opens_in_lower_case(line: str) -> bool:
    return _OPENING.match(line)[1].islower()  # type: ignore[index]


def _reads_as_heading(line: str) -> bool:
    is_line = len(line) <= _LONGEST_HEADING and "\n" not in line and not _opens_in_lower_case(line)
    return is_line and not (_ENDS_SENTENCE.search(line) or line.endswith((",", ";")))
