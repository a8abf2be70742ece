"""A Document as KNP lines, for one that was not read from any."""

import re
from collections.abc import Iterator
from itertools import accumulate, count

from entpas.io.sources import Line
from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.knp.morphemes import format_tags
from entpas.japanese.knp.splitting import KnpDocument, KnpSentence

_UNSAFE_IN_ID = re.compile(r"[^A-Za-z0-9_-]")
# White space ends a field. At the start of a longer word, @ would mark a homograph, and \ an escape.
_PIECE = re.compile(r"[@\\]|[^@\\\s]+")


def sentence_ids(document_id: str, number: int) -> tuple[str, ...]:
    """Ids are ASCII, so any other character of the document's is written as its code."""
    name = _UNSAFE_IN_ID.sub(lambda match: f"_{ord(match[0]):x}", document_id)
    return tuple(f"{name}-{each}" for each in range(1, number + 1))


def format_document(document: Document) -> KnpDocument:
    """Every character but white space is in a morpheme. An aside is a symbol."""
    numbers = count(1)
    sentences = []
    first = 0
    for phrases in document.sentences:
        sentence_id = document.sentence_ids[phrases[0].sentence]
        lines = [f"# S-ID:{sentence_id}", *_sentence_lines(phrases, first), "EOS"]
        sentences.append(KnpSentence(sentence_id, document.id, tuple(Line(next(numbers), line) for line in lines)))
        first += len(phrases)
    return KnpDocument(document.id, document.id, tuple(sentences))


def _sentence_lines(phrases: tuple[Phrase, ...], first: int) -> Iterator[str]:
    heads = [-1 if phrase.head is None else phrase.head - first for phrase in phrases]
    bunsetsus = [number - 1 for number in accumulate(int(phrase.opens_bunsetsu) for phrase in phrases)]
    last_phrases = {bunsetsu: index for index, bunsetsu in enumerate(bunsetsus)}
    for index, phrase in enumerate(phrases):
        if phrase.opens_bunsetsu:
            last = last_phrases[bunsetsus[index]]
            yield f"* {-1 if heads[last] < 0 else bunsetsus[heads[last]]}{phrases[last].dependency}"
        yield f"+ {heads[index]}{phrase.dependency}"
        done = 0
        for morpheme in phrase.morphemes:
            yield from _symbol_lines(phrase.text[done : morpheme.start - phrase.start])
            written = phrase.text[morpheme.start - phrase.start : morpheme.end - phrase.start]
            yield from _morpheme_lines(morpheme._replace(text=written))
            done = morpheme.end - phrase.start
        yield from _symbol_lines(phrase.text[done:])


def _symbol_lines(text: str) -> Iterator[str]:
    return _morpheme_lines(Morpheme(text, text, "特殊", "記号", "*", reading=text))


def _morpheme_lines(m: Morpheme) -> Iterator[str]:
    tags = format_tags(m.pos, m.subpos, m.conjugation_type, m.conjugation)
    for piece in _PIECE.findall(m.text):
        names = (m.reading, m.lemma) if piece == m.text else (piece, piece)
        yield f"{piece} {' '.join(''.join(name.split()) for name in names)} {tags} {m.semantics}"
