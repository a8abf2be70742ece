"""Cuts a document into words, sentences and paragraphs, with spaCy's rules for Spanish."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from entpas.ello.clean_text import read_spanish
from entpas.ello.document import Document, Span
from entpas.reading.blocks import Kind, Prose

if TYPE_CHECKING:
    from spacy.language import Language

_LONG_RUN = re.compile(r"(?<!\S)\S{200,}")
_DASH = re.compile("[—―]")  # spaCy leaves the dash of dialogue inside a word, as in perdió,—dijo.


class Word(NamedTuple):
    text: str
    """As it is read."""
    span: Span
    sentence: int
    paragraph: int
    in_heading: bool


@cache
def _spanish() -> "Language":
    import spacy  # this takes a second

    language = spacy.blank("es")
    language.add_pipe("sentencizer")
    return language


def _find_words(text: str) -> Iterator[Span]:
    """A very long run with no space, such as a hash, is one word. spaCy's rules would take quadratic time on it."""
    done = 0
    for start, end in [*(run.span() for run in _LONG_RUN.finditer(text)), (len(text), len(text))]:
        for token in _spanish().tokenizer(text[done:start]):
            if not token.is_space:
                yield Span(done + token.idx, done + token.idx + len(token))
        if start < end:
            yield Span(start, end)
        done = end


def split_words(document: Document) -> list[Word]:
    """A pronoun or a literal is a word of its own, even in `ello.Por`. No other label affects the cuts."""
    clean, language = read_spanish(document.prose or Prose.plain(document.text)), _spanish()
    edges = (clean.offset_of(edge) for occurrence in document.occurrences for edge in occurrence.pronoun)
    # Each cut costs a call of the tokenizer, which cuts at a space by itself.
    cuts = {edge for edge in edges if " " not in clean.text[edge - 1 : edge + 1]}
    cuts.update(edge for literal in clean.literals for edge in literal)
    cuts.update(edge for dash in _DASH.finditer(clean.text) for edge in dash.span() if not clean.is_in_literal(edge))
    literals = set(clean.literals)
    spans: list[Span] = []
    for start, end in pairwise(sorted({0, *cuts, len(clean.text)})):
        found = [Span(0, end - start)] if (start, end) in literals else _find_words(clean.text[start:end])
        spans += (Span(start + span.start, start + span.end) for span in found)
    texts = [span.of(clean.text) for span in spans]

    from spacy.tokens import Doc

    paragraph_starts = [block.start for block in clean.blocks]
    words: list[Word] = []
    sentence = 0
    for index, token in enumerate(language(Doc(language.vocab, words=texts))):
        paragraph = bisect_right(paragraph_starts, spans[index].start) - 1
        if index:
            gap = clean.text[spans[index - 1].end : spans[index].start]
            # spaCy also ends a sentence at the abbreviation in "art. 5". One line break alone may be a PDF's.
            after_stop = bool(token.is_sent_start) and not (token.text[0].islower() or token.text[0].isdigit())
            after_line = "\n" in gap and texts[index - 1] in (".", ":", ";")
            sentence += after_stop or after_line or paragraph != words[-1].paragraph
        span = Span(*clean.origin(*spans[index]))
        words.append(Word(token.text, span, sentence, paragraph, clean.blocks[paragraph].kind is Kind.HEADING))
    return words
