"""Finds the line at fault in a malformed document. rhoknp names no line, and only logs some faults."""

import re
from enum import Enum

from rhoknp import Sentence

from entpas.errors import InputError
from entpas.io.limits import MAX_KNP_LINE
from entpas.io.sources import Line, check_decoded
from entpas.japanese.knp.morphemes import is_homograph, read_morpheme
from entpas.japanese.knp.splitting import KnpDocument, KnpSentence

DEPENDENCY_LINE = re.compile(r"(?P<bare>(?P<mark>[*+]) (?P<head>-1|[0-9]{1,9})(?P<type>[DPAI]))(?: (?P<tags><.*>))?$")
BARE_LINE = re.compile(r"[*+](?: <.*>)?$")
"""The line of a bunsetsu or a phrase that has no dependency, as KWJA writes it with that step left out."""
NO_HEAD = "<係り先なし>"
"""Our feature on a phrase that depends on nothing, but that the format needs to hang from its sentence's root."""
_SENTENCE_ID = re.compile(r"[A-Za-z0-9_-]+")


class _Kind(Enum):
    COMMENT = "a comment"
    BUNSETSU = "a '*' line"
    PHRASE = "a '+' line"
    MORPHEME = "a morpheme"
    HOMOGRAPH = "an '@' line"
    END = "EOS"


_MAY_FOLLOW = {
    _Kind.COMMENT: (_Kind.BUNSETSU, _Kind.COMMENT, _Kind.END),
    _Kind.BUNSETSU: (_Kind.PHRASE,),
    _Kind.PHRASE: (_Kind.MORPHEME,),
    _Kind.MORPHEME: (_Kind.MORPHEME, _Kind.PHRASE, _Kind.BUNSETSU, _Kind.HOMOGRAPH, _Kind.END),
}


def is_phrase_line(text: str) -> bool:
    """Whether the line opens a base phrase, which the line of the morpheme + does not."""
    return text.startswith("+") and DEPENDENCY_LINE.match(text) is not None


def check_structure(document: KnpDocument) -> None:
    seen: set[str] = set()
    for sentence in document.sentences:
        check_lines(sentence, document.source)
        _check_line_order(sentence, document.source)
        if not _SENTENCE_ID.fullmatch(sentence.id):
            problem = f"the sentence id {sentence.id[:60]!r} must be made of ASCII letters, digits, '-' and '_'"
            raise InputError(document.source, sentence.lines[0].number, problem)
        _check_dependencies(phrase_lines(sentence), document.source)
        if sentence.id in seen:
            raise InputError(document.source, sentence.lines[0].number, f"the sentence id {sentence.id} is used twice")
        seen.add(sentence.id)


def phrase_lines(sentence: KnpSentence) -> list[Line]:
    return [line for line in sentence.lines if is_phrase_line(line.text)]


def _kind_of(text: str) -> _Kind | None:
    if text == Sentence.EOS:
        return _Kind.END
    if dependency := DEPENDENCY_LINE.match(text):
        return _Kind.BUNSETSU if dependency["mark"] == "*" else _Kind.PHRASE
    if is_homograph(text):
        return _Kind.HOMOGRAPH
    if read_morpheme(text):
        return _Kind.MORPHEME
    return _Kind.COMMENT if text.startswith("#") else None


def check_lines(sentence: KnpSentence, file_name: str) -> None:
    for number, text in sentence.lines:
        if len(text) > MAX_KNP_LINE:
            raise InputError(file_name, number, f"this line is past the limit of {MAX_KNP_LINE:,} characters")
        check_decoded(text, file_name, number)


def _check_line_order(sentence: KnpSentence, file_name: str) -> None:
    previous = _Kind.COMMENT
    for line in sentence.lines:
        kind = _kind_of(line.text)
        if kind is None:
            problem = "has no dependency, such as 2D" if BARE_LINE.match(line.text) else "is not KNP format"
            raise InputError(file_name, line.number, f"this line {problem}: {line.text[:60]!r}")
        if kind not in _MAY_FOLLOW[previous]:
            expected = " or ".join(follower.value for follower in _MAY_FOLLOW[previous])
            raise InputError(file_name, line.number, f"expected {expected}, but found {kind.value}")
        previous = _Kind.MORPHEME if kind is _Kind.HOMOGRAPH else kind


def _check_dependencies(lines: list[Line], file_name: str) -> None:
    heads = [int(line.text.split()[1][:-1]) for line in lines]
    for line, head in zip(lines, heads, strict=True):
        if head >= len(lines):
            raise InputError(file_name, line.number, f"the head is phrase {head}, but the last is {len(lines) - 1}")
    rooted = {-1}
    for start, line in enumerate(lines):
        walked: set[int] = set()
        phrase = start
        while phrase not in rooted:
            if phrase in walked:
                raise InputError(file_name, line.number, "the dependencies from this phrase go round in a circle")
            walked.add(phrase)
            phrase = heads[phrase]
        rooted |= walked
