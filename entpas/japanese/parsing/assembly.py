"""Puts parsed sentences back on their page, as a Document whose offsets index the user's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from entpas.japanese.characters import normalize
from entpas.japanese.document import Document, Morpheme, Phrase, Setting
from entpas.japanese.knp.formatting import sentence_ids
from entpas.japanese.layout.page import Name, Page
from entpas.japanese.layout.quotes import Quotes
from entpas.japanese.parsing.attachment import Arcs
from entpas.japanese.parsing.sentence import Chunk, Sentence
from entpas.japanese.raw_text import RawText

_OPENING_MARKS = re.compile(r"(?:[｜\[]|\*\*|<[a-zA-Z][^<>]*>)+$")
_LONGEST_OPENING = 300


@dataclass
class ParsedSentence:
    sentence: Sentence | None
    """None for a label that nothing follows."""
    turn: int | None = None
    speaker: str | None = None
    names: Sequence[Name] = ()
    """The labels that open it."""
    chunks: Sequence[Chunk] = ()
    arcs: Arcs = ()


class _Draft(NamedTuple):
    """A phrase that does not yet know where it ends."""

    morphemes: tuple[Morpheme, ...]
    start: int
    sentence: int
    opens_bunsetsu: bool
    head: int | None
    dependency: str
    setting: Setting
    is_label: bool


def assemble(raw: RawText, page: Page, sentences: Sequence[ParsedSentence]) -> Document:
    """Every character but white space is in a phrase. What is not read joins the phrase before it, or opens a line."""
    quotes = Quotes(page.text)
    drafts: list[_Draft] = []
    for number, parsed in enumerate(sentences):
        drafts += _draft_phrases(page, quotes, parsed, number, len(drafts))

    starts = [len(raw.text) - len(raw.text.lstrip())]
    for before, draft in zip(drafts, drafts[1:], strict=False):
        starts.append(draft.start if page.is_unchanged else _take_opening_marks(raw.text, before, draft))
    phrases = (
        Phrase(draft.morphemes, raw.text[start:end].rstrip(), start, *draft[2:])
        for draft, start, end in zip(drafts, starts, [*starts[1:], len(raw.text)], strict=False)
    )
    return Document(raw.id, raw.text, sentence_ids(raw.id, len(sentences)), tuple(phrases))


def _draft_phrases(page: Page, quotes: Quotes, parsed: ParsedSentence, number: int, first: int) -> Iterator[_Draft]:
    """`first` is the index in the document of the sentence's first phrase."""
    sentence = parsed.sentence
    opening = sentence.span[0] if sentence and not parsed.names else parsed.names[0].span[0]
    place = page.paragraph_at(opening), page.section_at(opening)
    for position, name in enumerate(parsed.names):
        morphemes = tuple(_name_morphemes(page, name))
        setting = Setting(*place, 0, None, parsed.turn, parsed.speaker)
        yield _Draft(morphemes, morphemes[0].start, number, True, None, "D", setting, is_label=position == 0)
    if sentence is None:
        return
    first += len(parsed.names)
    for position, (chunk, (head, dependency)) in enumerate(zip(parsed.chunks, parsed.arcs, strict=True)):
        morphemes = tuple([_place(morpheme, sentence, page) for morpheme in chunk.morphemes])
        offset = sentence.starts[chunk.morphemes[0].start]
        # An aside that opens a sentence belongs to its first phrase.
        start = morphemes[0].start if position else page.origin(sentence.span[0], sentence.span[0] + 1)[0]
        setting = Setting(*place, *quotes.at(offset), parsed.turn, parsed.speaker)
        placed_head = None if head < 0 else first + head
        yield _Draft(morphemes, start, number, chunk.opens_bunsetsu, placed_head, dependency, setting, False)


def _place(morpheme: Morpheme, sentence: Sentence, page: Page) -> Morpheme:
    word, lemma, pos, subpos, conjugation, conjugation_type, reading, semantics, first, _ = morpheme
    start, end = sentence.starts[first], sentence.ends[first + len(word) - 1]
    text = page.text[start:end]
    if len(text) != len(word):  # it may have an aside inside it
        positions = range(first, first + len(word))
        text = "".join(page.text[sentence.starts[position] : sentence.ends[position]] for position in positions)
    if not page.is_unchanged:
        start, end = page.origin(start, end)
    unread = end - start - len(text)
    return Morpheme._make((text, lemma, pos, subpos, conjugation, conjugation_type, reading, semantics, start, unread))


def _name_morphemes(page: Page, name: Name) -> Iterator[Morpheme]:
    """The name is one word whatever it is made of, since a nickname may look like a verb."""
    parts = (
        (name.span[0], name.name[0], "特殊", "括弧始"),
        (*name.name, "名詞", "人名"),
        (name.name[1], name.span[1], "特殊", "記号"),
    )
    for first, last, pos, subpos in parts:
        if text := page.text[first:last].strip():
            first = page.text.index(text, first)
            start, end = page.origin(first, first + len(text))
            word = normalize(text)
            yield Morpheme(text, word, pos, subpos, "*", reading=word, start=start, unread=end - start - len(text))


def _take_opening_marks(text: str, before: _Draft, draft: _Draft) -> int:
    """The start of a phrase, with the marks before it that open its line or its word."""
    gap_start = max(before.morphemes[-1].end, draft.start - _LONGEST_OPENING)
    gap = text[gap_start : draft.start]
    if before.sentence != draft.sentence and "\n" in gap:
        return draft.start - len(gap.rpartition("\n")[2].lstrip())
    marks = _OPENING_MARKS.search(gap)
    return gap_start + marks.start() if marks else draft.start
