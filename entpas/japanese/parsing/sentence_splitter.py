"""Finds the sentences of a stretch of text."""

import re
from collections.abc import Iterator

from entpas.japanese.layout.characters import find_characters, is_simple
from entpas.japanese.parsing.brackets import CLOSERS, OPENERS, PARENTHESES, find_pairs
from entpas.japanese.parsing.parts import Part

_LATIN = "0-9A-Za-z０-９Ａ-Ｚａ-ｚ"
_LINE_BREAK = r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]"
_EMOJI = r"[♪♫☆★\u2600-\u27bf\U0001f300-\U0001faff][\ufe0f\u200d]*"
_CLOSERS = re.escape(CLOSERS.replace('"', ""))
_QUOTATIVE = r"って|と(?!ころ|ても|にかく|もかく|もあれ|りあえず|くに|きどき|はいえ|なり)"

_END = re.compile(
    rf"""
    (?: [。｡]
      # not in 3.5, No.1 or ...
      | (?<![{_LATIN}.．]) [.．] (?![{_LATIN}.．])
      # after a Latin word or a number, unless that numbers a list or is an initial
      | (?<=[{_LATIN}]) (?<!^.) (?<!^..) (?<![^{_LATIN}][A-ZＡ-Ｚ]) (?<!No|Mr|Ms|Dr|vs|St|Co) (?<!Inc|Ltd|Vol|etc|Mrs)
        [.．] (?=[ 　]?[一-鿿ぁ-んァ-ヶ「]) (?![ 　]?(?:[のをがはにでとへもや][^ぁ-ん]|から|など|です|とい))
      # before a Latin word, but not in 資料.pdf or 図．1
      | (?<=[一-鿿ぁ-んァ-ヶー）」]) (?: ．(?=[A-Za-zＡ-Ｚ]) | \.(?=[A-Z][a-z]) ) | (?<=[ぁ-ん）」]) ．(?=\d)
      | (?<=[0-9A-Za-z]{{2}}) (?<!No|Mr|Ms|Dr|vs|St|Co) ．(?=[A-Z])
      # not in Yahoo!ニュース, /?q=1 or すごい！と思った
      | (?<![{_LATIN}!?！？]) [!?！？]+ (?![!?！？]|[a-z]+=|{_QUOTATIVE})
      | [!?！？](?=\s)
    ) [。｡!?！？]* (?:{_EMOJI})* [{_CLOSERS}]*
    | (?<=[ぁ-ん]) (?:{_EMOJI})+ (?=\s)
    | (?P<line>{_LINE_BREAK}\s*)
    """,
    re.VERBOSE | re.MULTILINE,
)
_ENDS_IN_STOP = re.compile(r"[。｡．.!?！？].$", re.DOTALL)
_PARTICLE = re.compile(rf"\s*(?:{_QUOTATIVE})|[のをがはもにで、，,]|など|なんて")
_MORE_TEXT = re.compile(rf"[^\s{re.escape(OPENERS)}]")
_VISIBLE = re.compile(r"\S")
_BLANK_LINE = re.compile(r"\n\s*\n")
_COMMAS = "、，,､"


class SentenceSplitter(Part):
    registered = {}

    def __call__(self, text: str) -> Iterator[tuple[int, int]]:
        """The spans of the sentences, in order. Only white space may lie outside them, and none at their edges."""
        raise NotImplementedError


@SentenceSplitter.register("rules")
class RuleSentenceSplitter(SentenceSplitter):
    """Ends a sentence at a stop or a line break, but not inside a quote or an aside that the sentence goes on past.

    # Parameters

    max_length : a sentence of more characters is cut, after a comma if it has one, since cost grows faster than length.
    """

    def __init__(self, max_length: int = 300) -> None:
        self._max_length = max_length

    def __call__(self, text: str) -> Iterator[tuple[int, int]]:
        for start, end in _split(text):
            if 0 < end - start <= self._max_length and is_simple(text[start:end]):
                yield start, end
                continue
            characters = list(find_characters(text, start, end))
            first = 0
            while first < len(characters):
                piece = characters[first : first + self._max_length]
                if first + len(piece) < len(characters):
                    pauses = [n for n, (at, to) in enumerate(piece, 1) if text[at] in _COMMAS or text[to].isspace()]
                    piece = piece[: max(pauses, default=None)]
                yield piece[0][0], piece[-1][1]
                first += len(piece)


def _split(text: str) -> Iterator[tuple[int, int]]:
    pairs = find_pairs(text, 0, len(text))[::-1]
    start = embedded_until = 0
    for end in _END.finditer(text):
        while pairs and pairs[-1][0] < end.start():
            if _is_embedded(text, start, *(pair := pairs.pop())):
                embedded_until = max(embedded_until, pair[1])
        if end.start() >= embedded_until and not (end["line"] and _is_wrapped(text[start : end.start()], end)):
            yield start, end.end()
            start = end.end()
    yield start, len(text)


def _is_embedded(text: str, sentence_start: int, start: int, end: int) -> bool:
    """True for the pairs in 「遅い。」と言った and 寝た（遅い。）, and not for a quote that stands by itself."""
    if text[start] in PARENTHESES and _VISIBLE.search(text, sentence_start, start):
        return True
    if _ENDS_IN_STOP.search(text, start, end):
        return bool(_PARTICLE.match(text, end))
    return bool(_PARTICLE.match(text, end) or _MORE_TEXT.match(text, end))


def _is_wrapped(line: str, line_break: re.Match[str]) -> bool:
    """After a comma, or between a quote and its と, a line break is only layout."""
    last = line.rstrip()[-1:]
    is_quoted = last in CLOSERS and _PARTICLE.match(line_break.string, line_break.start())
    return bool(last and (last in _COMMAS or is_quoted) and not _BLANK_LINE.search(line_break[0]))
