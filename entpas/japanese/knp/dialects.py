"""Rewrites the lines of older and other tools as today's KNP format."""

import re

from entpas.io.sources import Line
from entpas.japanese.knp.morphemes import format_tags

_NUMBERED = re.compile(r"(?P<mark>[*+]) \d+ (?P<rest>(-1|\d+)[DPAI]( .*)?)")
_PHRASE_NUMBER = re.compile(r'(sid="[^"]*") tag=')
_ABSENT = "*"


def modernise(lines: list[Line]) -> list[Line]:
    """`lines` are one sentence's."""
    if complaints := [Line(number, f"# {text}") for number, text in lines if _is_complaint(text)]:
        lines = complaints + [line for line in lines if not _is_complaint(line.text)]
    if _NUMBERED.fullmatch(next((text for _, text in lines if not text.startswith("#")), "")):
        return [Line(number, _from_kyoto_4(text)) for number, text in lines]
    return lines


def _is_complaint(text: str) -> bool:
    """KNP writes one, such as `;; Cannot detect consistent CS scopes.`, among the lines of a sentence."""
    return text.startswith(";; ") and not text.startswith(";; ;; ")


def _from_kyoto_4(text: str) -> str:
    """It numbers its phrases, and a morpheme has seven fields, with * for a lemma that is the same as the word."""
    if numbered := _NUMBERED.fullmatch(text):
        return f"{numbered['mark']} " + _PHRASE_NUMBER.sub(r"\1 id=", numbered["rest"])
    if len(fields := text.split(" ")) != 7 or text.startswith("# S-ID:"):
        return text
    word, reading, lemma, *tags = fields
    return f"{word} {reading} {word if lemma == _ABSENT else lemma} {format_tags(*tags)} NIL"
