"""Cuts KNP lines into sentences and documents, keeping the line numbers that rhoknp's own chunkers drop."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from rhoknp import Sentence

from entpas.errors import InputError
from entpas.io.limits import MAX_KNP_DOCUMENT, MAX_KNP_LINE
from entpas.io.sources import Line, split_lines, without_gz
from entpas.japanese.knp.dialects import modernise
from entpas.japanese.knp.morphemes import read_morpheme

GROUPINGS = ("id", "file", "sentence")
"""What makes a document: neighbouring sentences whose ids name the same one, a whole file, or each sentence."""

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


def split_documents(lines: Iterable[Line], source: str, group: str = "id") -> Iterator[KnpDocument]:
    """`group` is one of GROUPINGS. Where the ids name no document, the file's name does."""
    sentences = _split_sentences(lines, source)
    if group == "sentence":
        yield from (KnpDocument(each.id, source, (each,)) for each in sentences)
        return
    for document_id, members in groupby(sentences, key=lambda each: each.document_id if group == "id" else ""):
        yield KnpDocument(document_id or without_gz(source).stem, source, tuple(_within_limit(members, source)))


def split_text(text: str, source: str = "<text>") -> Iterator[KnpDocument]:
    return split_documents(split_lines(text, source), source)


def is_comment(line: str) -> bool:
    return line.startswith("#") and (len(line) > MAX_KNP_LINE or read_morpheme(line) is None)


def _within_limit(sentences: Iterable[KnpSentence], source: str) -> Iterator[KnpSentence]:
    size = 0
    for sentence in sentences:
        _check_size(size := size + sum(len(line.text) for line in sentence.lines), sentence.lines[0], source)
        yield sentence


def _check_size(size: int, line: Line, source: str) -> None:
    if size > MAX_KNP_DOCUMENT:
        problem = f"this document is past the limit of {MAX_KNP_DOCUMENT:,} characters of KNP; split it, or see --group"
        raise InputError(source, line.number, problem)


def _split_sentences(lines: Iterable[Line], source: str) -> Iterator[KnpSentence]:
    pending: list[Line] = []
    count = size = 0
    for line in lines:
        pending.append(line)
        size += len(line.text)
        if line.text == Sentence.EOS:
            count += 1
            yield _identify(modernise(pending), count)
            pending, size = [], 0
        elif size > MAX_KNP_DOCUMENT:
            _check_size(size, pending[0], source)
    if not all(is_comment(line.text) for line in pending):
        yield _identify(modernise([*pending, Line(pending[-1].number, Sentence.EOS)]), count + 1)


def _identify(lines: list[Line], position: int) -> KnpSentence:
    for line in lines:
        if id_line := _ID_LINE.match(line.text):
            sentence_id = id_line[1]
            matches = (pattern.match(sentence_id[:MAX_KNP_LINE]) for pattern in _ID_PATTERNS)
            document_id = next((ids["did"] for ids in matches if ids), sentence_id.rpartition("-")[0])
            return KnpSentence(sentence_id, document_id, tuple(lines))
    # A <rel> tag names its target's sentence, so every sentence needs an id.
    return KnpSentence(str(position), "", (Line(lines[0].number, f"# S-ID:{position}"), *lines))
