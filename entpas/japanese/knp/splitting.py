"""Cuts KNP lines into sentences and documents, keeping the line numbers that rhoknp's own chunkers drop."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby

from rhoknp import Sentence

from entpas.errors import InputError
from entpas.io.limits import MAX_KNP_DOCUMENT, MAX_KNP_LINE
from entpas.io.sources import Line, split_lines, without_gz
from entpas.japanese.knp.dialects import modernise
from entpas.japanese.knp.morphemes import read_morpheme

GROUPINGS = ("id", "file", "sentence")
"""What makes a document: neighbouring sentences whose ids name the same one, a whole file, or each sentence."""

_END_OF_DOCUMENT = "EOD"  # as KWJA writes it
_TOOL_MARK = re.compile(r" (?:MOD|MEMO):")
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
    """The name of its file."""
    sentences: tuple[KnpSentence, ...]

    @property
    def line(self) -> int:
        return self.sentences[0].lines[0].number

    @property
    def is_from_corpus(self) -> bool:
        """Whether a sentence's first line has the marks that Kyoto University's annotation tool leaves there."""
        return any(_TOOL_MARK.search(sentence.lines[0].text) for sentence in self.sentences)


def split_documents(lines: Iterable[Line], source: str, group: str = "id") -> Iterator[KnpDocument]:
    """`source` is the file's name, and `group` one of GROUPINGS. Where the ids name no document, the file does."""
    sentences = _split_sentences(lines, source)
    if group == "sentence":
        for sentence in sentences:
            yield KnpDocument(sentence.id, source, (sentence,))
        return
    for document_id, members in groupby(sentences, key=lambda sentence: sentence.document_id if group == "id" else ""):
        yield KnpDocument(document_id or without_gz(source).stem, source, tuple(_within_limit(members, source)))


def split_text(text: str, source: str = "<text>") -> Iterator[KnpDocument]:
    return split_documents(split_lines(text, source), source)


def is_comment(line: str) -> bool:
    return line.startswith("#") and (len(line) > MAX_KNP_LINE or read_morpheme(line) is None)


def _within_limit(sentences: Iterable[KnpSentence], source: str) -> Iterator[KnpSentence]:
    size = 0
    for sentence in sentences:
        size += sum(len(line.text) for line in sentence.lines)
        _check_size(size, sentence.lines[0], source)
        yield sentence


def _check_size(size: int, line: Line, source: str) -> None:
    if size > MAX_KNP_DOCUMENT:
        problem = f"this document is past the limit of {MAX_KNP_DOCUMENT:,} characters of KNP; split it, or see --group"
        raise InputError(source, line.number, problem)


def _split_sentences(lines: Iterable[Line], source: str) -> Iterator[KnpSentence]:
    """KWJA names documents by the minute, so one that follows an EOD may have the id of the last. It is renamed."""
    last_id, copy = None, 1
    for position, (sentence_lines, follows_eod) in enumerate(_cut_at_ends(lines, source), start=1):
        sentence = _identify(modernise(sentence_lines), position)
        if sentence.document_id != last_id:
            last_id, copy = sentence.document_id, 1
        elif follows_eod:
            copy += 1
        yield sentence if copy == 1 else _rename(sentence, f"{last_id or without_gz(source).stem}_{copy}")


def _cut_at_ends(lines: Iterable[Line], source: str) -> Iterator[tuple[list[Line], bool]]:
    """The lines of each sentence, and whether an EOD stands before it. The last EOS of a document may be missing."""
    pending: list[Line] = []
    size = 0
    follows_eod = False
    for line in chain(lines, [Line(0, _END_OF_DOCUMENT)]):
        if line.text == _END_OF_DOCUMENT:
            if not all(is_comment(text) for _, text in pending):
                yield [*pending, Line(pending[-1].number, Sentence.EOS)], follows_eod
            pending, size, follows_eod = [], 0, True
            continue
        pending.append(line)
        size += len(line.text)
        if line.text == Sentence.EOS:
            yield pending, follows_eod
            pending, size, follows_eod = [], 0, False
        elif size > MAX_KNP_DOCUMENT:
            _check_size(size, pending[0], source)


def _rename(sentence: KnpSentence, document_id: str) -> KnpSentence:
    """Moves a sentence to another document, with the ids in its tags."""
    if not sentence.document_id:
        return KnpSentence(sentence.id, document_id, sentence.lines)
    old_id = re.compile(f'(S-ID: ?|sid="|[:;]){re.escape(sentence.document_id)}(?=-?\\d)')
    lines = tuple(
        Line(number, old_id.sub(lambda match: match[1] + document_id, text) if text[0] in "#+" else text)
        for number, text in sentence.lines
    )
    return KnpSentence(_identify(list(lines), 0).id, document_id, lines)


def _identify(lines: list[Line], position: int) -> KnpSentence:
    for line in lines:
        if id_line := _ID_LINE.match(line.text):
            sentence_id = id_line[1]
            matches = (pattern.match(sentence_id[:MAX_KNP_LINE]) for pattern in _ID_PATTERNS)
            document_id = next((ids["did"] for ids in matches if ids), sentence_id.rpartition("-")[0])
            return KnpSentence(sentence_id, document_id, tuple(lines))
    # A <rel> tag names its target's sentence, so every sentence needs an id.
    return KnpSentence(str(position), "", (Line(lines[0].number, f"# S-ID:{position}"), *lines))
