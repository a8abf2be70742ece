"""A parsed Japanese document: all that a model may see, and none of the answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import groupby
from typing import Any, NamedTuple

from entpas.reading.blocks import Prose

DEPENDENCY_TYPES = ("D", "P", "A", "I")
"""Ordinary, parallel, apposition and incomplete parallel. Models number them in this order."""

_VERBAL_POS = {"動詞", "形容詞", "判定詞"}
_VERBAL_SUFFIXES = {"動詞性接尾辞", "形容詞性述語接尾辞", "形容詞性名詞接尾辞"}
_NOMINAL_SUBPOS = {
    "名詞形態指示詞",
    "名詞接頭辞",
    "名詞性名詞接尾辞",
    "名詞性述語接尾辞",
    "名詞性名詞助数辞",
    "名詞性特殊接尾辞",
}
_NAME_SUBPOS = {"固有名詞", "人名", "地名", "組織名"}
_FUNCTION_POS = {"助詞", "助動詞", "判定詞", "特殊"}
_AFFIX_POS = {"接頭辞", "接尾辞"}
_VOICE_SUFFIXES = {"れる", "られる", "せる", "させる"}
_FORMAL_NOUNS = {"形式名詞", "副詞的名詞", "時相名詞"}
_VERBAL, _NOMINAL, _NAME, _FORMAL, _FUNCTION, _AFFIX = (1 << bit for bit in range(6))


@cache
def _traits_of(pos: str, subpos: str) -> int:
    traits = {
        _VERBAL: pos in _VERBAL_POS or subpos in _VERBAL_SUFFIXES,
        _NOMINAL: pos in ("名詞", "未定義語") or subpos in _NOMINAL_SUBPOS,
        _NAME: subpos in _NAME_SUBPOS,
        _FORMAL: subpos in _FORMAL_NOUNS,
        _FUNCTION: pos in _FUNCTION_POS or subpos in _VERBAL_SUFFIXES,
        _AFFIX: pos in _AFFIX_POS,
    }
    return sum(bit for bit, holds in traits.items() if holds)


class Morpheme(NamedTuple):
    """A word in the JUMAN tag set: 買った has the lemma 買う, the POS 動詞 and the conjugation タ形."""

    text: str
    """What is read of the user's text: 食べた for 食《た》べた."""
    lemma: str
    pos: str
    subpos: str
    conjugation: str
    conjugation_type: str = "*"
    reading: str = "*"
    semantics: str = "NIL"
    """The dictionary's notes, as KNP format writes them."""
    start: int = 0
    """The offset of its first character in the document's text."""
    unread: int = 0
    """How many more characters it takes up there: those of ruby, marks and line breaks inside it."""

    @property
    def end(self) -> int:
        return self.start + len(self.text) + self.unread

    @property
    def is_function_word(self) -> bool:
        return self.pos in _FUNCTION_POS or self.subpos in _VERBAL_SUFFIXES


class Setting(NamedTuple):
    """Where on its page a phrase stands, and who says it."""

    paragraph: int = 0
    section: int = 0
    """Blank lines part sections."""
    quote_depth: int = 0
    quote: int | None = None
    """The number of the outermost quote around it."""
    turn: int | None = None
    """The number of the turn that it is said in: a line of a transcript, a subtitle, or a quoted mail."""
    speaker: str | None = None
    """The name in that turn's label, if it has one."""
    addressee: str | None = None
    """The name of whom the turn addresses, where its label is followed by one, as the To of a mail is."""


@dataclass(frozen=True)
class Phrase:
    """A base phrase, the unit of analysis: one content word and its function words, such as パンを."""

    morphemes: tuple[Morpheme, ...]
    text: str
    """As the user wrote it. Between the morphemes it may have white space, asides and marks, which no model reads."""
    start: int
    sentence: int
    opens_bunsetsu: bool
    """Whether a bunsetsu starts here: true for 京都 in 京都/大学は."""
    head: int | None = None
    """The index in the document of the phrase that it depends on."""
    dependency: str = "D"
    """One of DEPENDENCY_TYPES."""
    setting: Setting = Setting()
    is_label: bool = False
    """Whether it is a speaker's label, such as 田中：. That opens a sentence, but has no head."""
    is_predicate: bool = field(init=False, compare=False)
    """Part of speech decides, since the places of gold tags would give the answers away."""
    is_mention: bool = field(init=False, compare=False)
    is_name: bool = field(init=False, compare=False)
    has_formal_noun: bool = field(init=False, compare=False)
    """Such as こと, ため and 今日, which seldom stand for a person or a thing."""
    particles: tuple[str, ...] = field(init=False, compare=False)
    content_span: tuple[int, int] = field(init=False, compare=False)
    content_word: str = field(init=False, compare=False)
    """The lemma that dictionaries list it under: 客 for お客様には."""
    predicate_word: str = field(init=False, compare=False)
    """The content word with its voice, which changes its cases: 食べる+られる for 食べられた."""

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.start + len(self.text)

    def __post_init__(self) -> None:
        """Reads the morphemes once, since every model asks each phrase for all of this."""
        traits = 0
        particles, voices = [], []
        word = first = last = None
        for morpheme in self.morphemes:
            traits |= (own := _traits_of(morpheme.pos, morpheme.subpos))
            if not own & _FUNCTION:
                first, last = first or morpheme, morpheme
                if word is None and not own & _AFFIX:
                    word = morpheme.lemma
            if morpheme.pos == "助詞":
                particles.append(morpheme.lemma)
            elif morpheme.pos == "接尾辞" and morpheme.lemma in _VOICE_SUFFIXES:
                voices.append(morpheme.lemma)
        word = self.morphemes[0].lemma if word is None else word
        vars(self).update(
            is_predicate=bool(traits & _VERBAL),
            is_mention=bool(traits & _NOMINAL),
            is_name=bool(traits & _NAME),
            has_formal_noun=bool(traits & _FORMAL),
            particles=tuple(particles),
            content_span=((first or self.morphemes[0]).start, (last or self.morphemes[-1]).end),
            content_word=word,
            predicate_word="+".join([word, *voices]),
        )

    @property
    def content(self) -> str:
        """The text without function words at its edges: お客様 for 「お客様」には."""
        start, end = self.content_span
        for morpheme in self.morphemes:
            if morpheme.start == start and morpheme.end == end:  # most phrases have one content word
                return morpheme.text
        return self.read(start, end)

    def read(self, start: int, end: int) -> str:
        """What is read between two offsets of the document: no ruby, aside or mark, and one space for any."""
        pieces: list[str] = []
        done = start
        for morpheme in self.morphemes:
            if start <= morpheme.start < end:
                if pieces and done < morpheme.start and self.text[done - self.start] in " 　\t":
                    pieces.append(" ")
                pieces.append(morpheme.text)
                done = morpheme.end
        return "".join(pieces)


class Marks(NamedTuple):
    """What a view that writes into a document's text must know of its format. Offsets index that text."""

    escape: Callable[[str], str] = str
    """Spells a word as the format needs it."""
    openings: Mapping[int, int] = {}
    """For a word that opens a link, stress or ruby, where that mark starts."""
    literals: frozenset[int] = frozenset()
    """The starts of URLs, code and their like."""
    joins: frozenset[int] = frozenset()
    """The starts of the words that only a mark or layout parts from the word before."""
    prose: Prose | None = None
    """What the format shows, where it is not plain text."""


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    sentence_ids: tuple[str, ...]
    phrases: tuple[Phrase, ...]
    marks: Marks = field(default=Marks(), compare=False, repr=False)

    @cached_property
    def sentences(self) -> tuple[tuple[Phrase, ...], ...]:
        """The phrases of each sentence that has any."""
        return tuple(tuple(phrases) for _, phrases in groupby(self.phrases, key=lambda phrase: phrase.sentence))

    def shown(self, start: int, end: int) -> str:
        """A span as its format shows it, with no tags or times."""
        return self.marks.prose.shown(start, end) if self.marks.prose else self.text[start:end]

    def bunsetsu_start(self, index: int) -> int:
        """The index of the phrase that opens this one's bunsetsu."""
        return next(earlier for earlier in range(index, -1, -1) if self.phrases[earlier].opens_bunsetsu)

    def to_json(self) -> dict[str, Any]:
        phrases = [
            {"span": list(phrase.span), "text": phrase.text, "sentence": phrase.sentence, "head": phrase.head}
            for phrase in self.phrases
        ]
        sentences = []
        first, label = 0, None
        for sentence in self.sentences:
            setting = sentence[0].setting
            if sentence[0].is_label or setting.speaker is None:
                label = first if sentence[0].is_label else None
            span = [sentence[0].start, sentence[-1].span[1]]
            sentences.append({"span": span, "paragraph": setting.paragraph, "speaker": label})
            first += len(sentence)
        return {"id": self.id, "text": self.text, "sentences": sentences, "phrases": phrases}
