"""A corpus's sentences, in the form that the chunker and the parser get from raw text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from entpas.japanese.document import Document, Phrase
from entpas.japanese.layout.characters import normalize
from entpas.japanese.parsing.sentence import Chunk


class GoldSentence(NamedTuple):
    text: str
    chunks: list[Chunk]
    heads: list[int]
    """Indices of `chunks`, and -1 for a root."""
    dependencies: list[str]


def gold_sentences(document: Document) -> Iterator[GoldSentence]:
    """Leaves out a sentence that has a phrase of white space alone."""
    first = 0
    for phrases in document.sentences:
        if all(phrase.text.strip() for phrase in phrases):
            heads = [-1 if phrase.head is None else phrase.head - first for phrase in phrases]
            yield GoldSentence(*normalize_phrases(phrases), heads, [phrase.dependency for phrase in phrases])
        first += len(phrases)


def normalize_phrases(phrases: Sequence[Phrase]) -> tuple[str, list[Chunk]]:
    text, chunks = "", []
    for phrase in phrases:
        morphemes = []
        for morpheme in phrase.morphemes:
            if morpheme.text.isspace():
                text = text and text.rstrip() + " "
            else:
                morphemes.append(
                    morpheme._replace(text=normalize(morpheme.text), lemma=normalize(morpheme.lemma), start=len(text))
                )
                text += morphemes[-1].text
        chunks.append(Chunk(tuple(morphemes), phrase.opens_bunsetsu))
    return text.rstrip(), chunks
