"""A parsed Japanese document: all that a model may see, and none of the answers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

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
_FUNCTION_POS = {"助詞", "助動詞", "判定詞", "特殊"}
_AFFIX_POS = {"接頭辞", "接尾辞"}
_VOICE_SUFFIXES = {"れる", "られる", "せる", "させる"}


@dataclass(frozen=True)
class Morpheme:
    """A word in the JUMAN tag set: 買った has the lemma 買う, the POS 動詞 and the conjugation タ形."""

    text: str
    lemma: str
    pos: str
    subpos: str
    conjugation: str

    @property
    def is_function_word(self) -> bool:
        return self.pos in _FUNCTION_POS or self.subpos in _VERBAL_SUFFIXES


@dataclass(frozen=True)
class Phrase:
    """A base phrase, the unit of analysis: one content word and its function words, such as パンを."""

    morphemes: tuple[Morpheme, ...]
    start: int
    """The offset of its first character in the document's text."""
    sentence: int
    head: int | None
    """The index in the document of the phrase that it depends on."""
    dependency: str
    """D (ordinary), P (parallel), A (apposition) or I (incomplete parallel)."""

    @cached_property
    def text(self) -> str:
        return "".join(morpheme.text for morpheme in self.morphemes)

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.start + len(self.text)

    @cached_property
    def is_predicate(self) -> bool:
        """Part of speech decides, since the places of gold tags would give the answers away."""
        return any(m.pos in _VERBAL_POS or m.subpos in _VERBAL_SUFFIXES for m in self.morphemes)

    @cached_property
    def is_mention(self) -> bool:
        return any(m.pos in ("名詞", "未定義語") or m.subpos in _NOMINAL_SUBPOS for m in self.morphemes)

    @cached_property
    def content(self) -> str:
        """The text without function words at its edges: お客様 for 「お客様」には."""
        kept = [index for index, morpheme in enumerate(self.morphemes) if not morpheme.is_function_word]
        return "".join(m.text for m in self.morphemes[kept[0] : kept[-1] + 1]) if kept else self.text

    @cached_property
    def content_word(self) -> str:
        """The lemma that dictionaries list it under: 客 for お客様には."""
        words = (m for m in self.morphemes if not m.is_function_word and m.pos not in _AFFIX_POS)
        return next(words, self.morphemes[0]).lemma

    @property
    def predicate_word(self) -> str:
        """The content word with its voice, which changes its cases: 食べる+られる for 食べられた."""
        voices = [m.lemma for m in self.morphemes if m.pos == "接尾辞" and m.lemma in _VOICE_SUFFIXES]
        return "+".join([self.content_word, *voices])


@dataclass(frozen=True)
class Document:
    id: str
    sentence_ids: tuple[str, ...]
    phrases: tuple[Phrase, ...]

    @property
    def text(self) -> str:
        return "".join(phrase.text for phrase in self.phrases)

    def to_json(self) -> dict[str, Any]:
        phrases = [
            {"span": list(phrase.span), "text": phrase.text, "sentence": phrase.sentence, "head": phrase.head}
            for phrase in self.phrases
        ]
        return {"id": self.id, "text": self.text, "phrases": phrases}
