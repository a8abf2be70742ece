"""Chunks for a search index. Each stands alone, since a referent is written in where the chunk first needs it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from entpas.japanese.analysis import Analysis, Referent
from entpas.japanese.document import Phrase
from entpas.japanese.names import NameKind, Names
from entpas.japanese.views.resolved import Change, Resolved

DEFAULT_SIZE = 500


class Chunk(NamedTuple):
    span: tuple[int, int]
    text: str
    changes: tuple[Change, ...]
    """Those of resolved text that it makes."""
    label: int | None
    """The label that it repeats, where it starts inside a turn."""

    def to_json(self, document_id: str) -> dict[str, Any]:
        return {"id": document_id, "span": list(self.span), "text": self.text}


def make_chunks(analysis: Analysis, names: Names, resolved: Resolved, size: int) -> Iterator[Chunk]:
    """Each has at most `size` characters, with what is written in, unless it is one sentence."""
    writer, sentences = _Writer(analysis, names, resolved), analysis.document.sentences
    first = 0
    while first < len(sentences):
        stop = first + 1
        while stop < len(sentences) and len(writer.shown(sentences[first : stop + 1])) <= size:
            stop += 1
        while stop > first + 1 and len(writer.write(sentences[first:stop]).text) > size:
            stop -= 1
        # The end of a paragraph is worth up to half of a chunk.
        for end in range(stop, first, -1):
            if end == len(sentences) or sentences[end][0].setting.paragraph != sentences[end - 1][0].setting.paragraph:
                stop = end if 2 * len(writer.shown(sentences[first:end])) >= size else stop
                break
        yield writer.write(sentences[first:stop])
        first = stop


class _Writer:
    def __init__(self, analysis: Analysis, names: Names, resolved: Resolved) -> None:
        self._document, self._names, self._resolved = analysis.document, names, resolved
        self._starts = [change.span[0] for change in resolved.changes]
        phrases = analysis.document.phrases
        self._labels = {phrase.setting.turn: index for index, phrase in enumerate(phrases) if phrase.is_label}
        # Where the text itself tells who each referent is, by offset. 男 does not tell that of one who has a name.
        self._namings: dict[Referent, list[int]] = {}
        for referent in {change.referent for change in resolved.changes if change.referent is not None}:
            number, best = names.entity_number(referent), names.of(referent)
            mentions = [referent] if number is None else analysis.entities[number].phrases
            telling = [at for at in mentions if names.mentions.alone(at).kind <= max(best.kind, NameKind.PROPER)]
            self._namings[names.identity(referent)] = [phrases[at].start for at in telling]

    def shown(self, sentences: Sequence[Sequence[Phrase]]) -> str:
        return self._document.shown(sentences[0][0].start, sentences[-1][-1].span[1])

    def write(self, sentences: Sequence[Sequence[Phrase]]) -> Chunk:
        opening, end = sentences[0][0], sentences[-1][-1].span[1]
        label = None if opening.is_label else self._labels.get(opening.setting.turn)
        text, named = "", set()
        if label is not None:
            text, named = f"{opening.setting.speaker}：", {self._names.identity(label)}
        made, done = [], opening.start
        for number in range(bisect_left(self._starts, opening.start), bisect_left(self._starts, end)):
            change = self._resolved.changes[number]
            assert change.referent is not None
            identity = self._names.identity(change.referent)
            namings = self._namings[identity]
            if identity not in named and bisect_left(namings, opening.start) == bisect_left(namings, change.span[0]):
                text += self._document.shown(done, change.span[0]) + self._resolved.words[number]
                done = change.span[1]
                made.append(change)
                named.add(identity)
        return Chunk((opening.start, end), text + self._document.shown(done, end), tuple(made), label)
