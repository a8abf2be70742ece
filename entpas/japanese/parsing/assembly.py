"""Puts parsed sentences back on their page, as a Document whose offsets index the user's text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from entpas.japanese.document import Document, Marks, Morpheme, Phrase, Setting
from entpas.japanese.knp.formatting import sentence_ids
from entpas.japanese.layout.characters import normalize
from entpas.japanese.layout.page import STAND_IN, Page
from entpas.japanese.layout.quotes import Quotes
from entpas.japanese.parsing.attachment import Arcs
from entpas.japanese.parsing.sentence import Chunk, Sentence
from entpas.japanese.raw_text import RawText
from entpas.reading.blocks import Name


@dataclass
class ParsedSentence:
    sentence: Sentence | None
    """None for a label that nothing follows."""
    voice: Setting = Setting()
    """Its turn, speaker and addressee."""
    names: Sequence[Name] = ()
    """The labels that open it."""
    chunks: Sequence[Chunk] = ()
    arcs: Arcs = ()


class _Draft(NamedTuple):
    """A phrase whose span does not yet have the marks around it."""

    morphemes: tuple[Morpheme, ...]
    span: tuple[int, int]
    sentence: int
    opens_bunsetsu: bool
    head: int | None
    dependency: str
    setting: Setting
    is_label: bool


def assemble(raw: RawText, page: Page, sentences: Sequence[ParsedSentence]) -> Document:
    """In plain text, every character but white space is in a phrase. A format's markup is left between them."""
    quotes = Quotes(page.masked)
    drafts: list[_Draft] = []
    joins: set[int] = set()
    for number, parsed in enumerate(sentences):
        drafts += _draft_phrases(page, quotes, parsed, number, len(drafts))
        joins.update(_find_joins(page, parsed))

    spans = [draft.span for draft in drafts] if raw.prose else _cover(raw.text, page, drafts)
    phrases = (
        Phrase(draft.morphemes, raw.text[start:end].rstrip(), start, *draft[2:])
        for draft, (start, end) in zip(drafts, spans, strict=False)
    )
    literals = frozenset(page.origin(*literal)[0] for literal in page.prose.literals)
    marks = Marks(page.prose.escape, page.prose.openings, literals, frozenset(joins), raw.prose)
    return Document(raw.id, raw.text, sentence_ids(raw.id, len(sentences)), tuple(phrases), marks)


def _draft_phrases(page: Page, quotes: Quotes, parsed: ParsedSentence, number: int, first: int) -> Iterator[_Draft]:
    """`first` is the index in the document of the sentence's first phrase."""
    sentence, voice = parsed.sentence, parsed.voice
    paragraph, section = page.place_of(sentence.span[0] if sentence and not parsed.names else parsed.names[0].span[0])
    voice = voice._replace(paragraph=paragraph, section=section)
    for position, name in enumerate(parsed.names):
        morphemes = tuple(_name_morphemes(page, name))
        span = morphemes[0].start, morphemes[-1].end
        yield _Draft(morphemes, span, number, True, None, "D", voice, is_label=position == 0)
    if sentence is None:
        return
    first += len(parsed.names)
    offsets = [sentence.starts[chunk.morphemes[0].start] for chunk in parsed.chunks]
    # An aside belongs to the phrase before it, or to the first.
    edges = pairwise([sentence.span[0], *offsets[1:], sentence.span[1]])
    for chunk, (head, dependency), offset, (start, end) in zip(parsed.chunks, parsed.arcs, offsets, edges, strict=True):
        morphemes = tuple([_place(morpheme, sentence, page) for morpheme in chunk.morphemes])
        span = page.origin(start, start + len(page.masked[start:end].rstrip()))
        depth, quote = quotes.at(offset)
        setting = voice._replace(quote_depth=depth, quote=quote) if depth else voice
        placed_head = None if head < 0 else first + head
        yield _Draft(morphemes, span, number, chunk.opens_bunsetsu, placed_head, dependency, setting, False)


def _place(morpheme: Morpheme, sentence: Sentence, page: Page) -> Morpheme:
    word, lemma, pos, subpos, conjugation, conjugation_type, reading, semantics, first, _ = morpheme
    start, end = sentence.starts[first], sentence.ends[first + len(word) - 1]
    text = page.text[start:end]
    if len(text) != len(word):  # it may have an aside inside it
        positions = range(first, first + len(word))
        text = "".join(page.text[sentence.starts[position] : sentence.ends[position]] for position in positions)
    if page.masked[start] == STAND_IN != text[0]:  # the parser saw only a stand-in for this literal
        lemma = reading = normalize(text)
        pos, subpos, conjugation, conjugation_type = "名詞", "普通名詞", "*", "*"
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


def _find_joins(page: Page, parsed: ParsedSentence) -> Iterator[int]:
    """The start of each word that is read straight after the one before, though something stands between them."""
    if not page.prose.offsets or (sentence := parsed.sentence) is None:
        return
    for before, word in pairwise(word for chunk in parsed.chunks for word in chunk.morphemes):
        offset = sentence.starts[word.start]
        if sentence.ends[before.end - 1] == offset:
            start = page.origin(offset, offset + 1)[0]
            if page.origin(offset - 1, offset)[1] < start:
                yield start


def _cover(text: str, page: Page, drafts: Sequence[_Draft]) -> list[tuple[int, int]]:
    """What is not read joins the phrase before it, unless it opens a line or a word."""
    starts = [len(text) - len(text.lstrip())]
    for before, draft in pairwise(drafts):
        start = draft.span[0]
        gap = text[before.span[1] : start]
        if before.sentence != draft.sentence and "\n" in gap:
            starts.append(start - len(gap.rpartition("\n")[2].lstrip()))
        else:
            starts.append(max(page.prose.openings.get(start, start), before.span[1]))
    return list(pairwise([*starts, len(text)]))
