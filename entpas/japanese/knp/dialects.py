"""Rewrites the lines of older and other tools as today's KNP format."""

import re

from entpas.io.sources import Line
from entpas.japanese.knp.morphemes import format_tags

_NUMBERED = re.compile(r"(?P<mark>[*+]) \d+ (?P<rest>(-1|\d+)[DPAI]( .*)?)")
_PHRASE_NUMBER = re.compile(r'(sid="[^"]*") tag=')
_ABSENT = "*"
# KNP writes a complaint, such as `;; Cannot detect consistent CS scopes.`, among the lines of a sentence.
_COMPLAINT = re.compile(";; (?!;; )")
# Some numbers and counters of the Kyoto Corpus lack a field: `日 日 接尾辞 14 名詞性名詞助数辞 3 * 0 * 0`.
_SHORT_MORPHEME = re.compile(
    r'(?P<word>[^ ]+) (?P<reading>[^ ]+) (?P<tags>[^ \d]+ \d+ [^ ]+ \d+ \* 0 \* 0)(?P<notes> NIL| "[^"]+")?'
    r"(?P<features> <.*>)?$"
)
_NEEDS_REWRITING = re.compile(r";; |[^ ]+ [^ ]+ [^ ]+ \d+ [^ ]+ \d+ \*")


def modernise(lines: list[Line]) -> list[Line]:
    """Takes the lines of one sentence. Most need nothing, and pass one quick test."""
    if any(map(_NEEDS_REWRITING.match, [text for _, text in lines])):
        comments = [Line(number, f"# {text}") for number, text in lines if _COMPLAINT.match(text)]
        lines = comments + [Line(number, _fill_fields(text)) for number, text in lines if not _COMPLAINT.match(text)]
    if _NUMBERED.fullmatch(next((text for _, text in lines if not text.startswith("#")), "")):
        return [Line(number, _from_kyoto_4(text)) for number, text in lines]
    return lines


def _fill_fields(text: str) -> str:
    """Such a word does not conjugate, so it is its own lemma."""
    short = _SHORT_MORPHEME.match(text)
    if not short:
        return text
    word = short["word"]
    reading = word if short["reading"] == _ABSENT else short["reading"]
    return f"{word} {reading} {word} {short['tags']}{short['notes'] or ' NIL'}{short['features'] or ''}"


def _from_kyoto_4(text: str) -> str:
    """Version 4.0 numbers its phrases. A morpheme has seven fields, with * for a lemma that is the same as the word."""
    if numbered := _NUMBERED.fullmatch(text):
        return f"{numbered['mark']} " + _PHRASE_NUMBER.sub(r"\1 id=", numbered["rest"])
    if len(fields := text.split(" ")) != 7 or text.startswith("# S-ID:"):
        return text
    word, reading, lemma, *tags = fields
    return f"{word} {reading} {word if lemma == _ABSENT else lemma} {format_tags(*tags)} NIL"
