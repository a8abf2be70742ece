"""Cuts KNP lines into sentences and documents, keeping the line numbers that rhoknp's own chunkers drop."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from rhoknp import Sentence
from rhoknp.utils.comment import is_comment_line

from entpas.errors import InputError
from entpas.text_files import Line, split_lines

_ID_LINE = re.compile(r"# S-ID: ?(\S*)")
_ID_PATTERNS = (Sentence.SID_PAT_KWDLC, Sentence.SID_PAT_WAC, Sentence.SID_PAT)


@dataclass(frozen=True)
class KnpSentence:
    id: str
    document_id: str
    lines: tuple[Line, ...]
    """From its comment lines to its EOS."""


@dataclass(frozen=True)
class KnpDocument:
    """The lines of one document, not yet parsed."""

    id: str
    source: str
    sentences: tuple[KnpSentence, ...]

    @property
    def line(self) -> int:
        return self.sentences[0].lines[0].number


def split_documents(lines: Iterable[Line], source: str) -> Iterator[KnpDocument]:
    """Groups neighbouring sentences by their ids. Where the ids name no document, the file's name does."""
    for document_id, sentences in groupby(_split_sentences(lines, source), key=lambda s: s.document_id):
        yield KnpDocument(document_id or Path(source).stem, source, tuple(sentences))


def split_text(text: str, source: str = "<text>") -> Iterator[KnpDocument]:
    return split_documents(split_lines(text, source), source)


def _split_sentences(lines: Iterable[Line], source: str) -> Iterator[KnpSentence]:
    pending: list[Line] = []
    count = 0
    for line in lines:
        pending.append(line)
        if line.text == Sentence.EOS:
            count += 1
            yield _identify(pending, count, source)
            pending = []
    if not all(is_comment_line(line.text) for line in pending):
        yield _identify([*pending, Line(pending[-1].number, Sentence.EOS)], count + 1, source)


def _identify(lines: list[Line], position: int, source: str) -> KnpSentence:
    for line in lines:
        if id_line := _ID_LINE.match(line.text):
            for pattern in _ID_PATTERNS:
                if id_line[1] and (ids := pattern.match(id_line[1])):
                    return KnpSentence(ids["sid"], ids["did"], tuple(lines))
            problem = f"the sentence id {id_line[1]!r} must be made of ASCII letters, digits, '-' and '_'"
            raise InputError(source, line.number, problem)
    # A <rel> tag names its target's sentence, so every sentence needs an id.
    return KnpSentence(str(position), "", (Line(lines[0].number, f"# S-ID:{position}"), *lines))
