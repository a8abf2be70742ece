"""Section 2.2: one labelled sequence of words for each occurrence."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from entpas.ello.document import AntecedentType, Document, Occurrence, Relation, Span
from entpas.ello.pronouns import RELATIVES
from entpas.ello.words import Word, split_words

BEFORE, AFTER = 245, 10

ANTECEDENT, CONNECTIVE, PRONOUN, OTHER = CLASSES = ("ANTECEDENT", "CONNECTIVE_PHRASE", "ELLO", "OTHER")
NA = "NA"
RELATIONS = (*(relation.value for relation in Relation), NA)
TYPES = (*(antecedent_type.value for antecedent_type in AntecedentType), NA)


class Tagging(NamedTuple):
    """The last three columns of Table 1: a label for each word of a window."""

    classes: tuple[str, ...]
    relations: tuple[str, ...]
    types: tuple[str, ...]


LABELS = Tagging(CLASSES, RELATIONS, TYPES)


@dataclass(frozen=True)
class Window:
    """The words around one pronoun. Only that occurrence is labelled; another ello here is `OTHER`."""

    words: tuple[Word, ...]
    pronoun: int
    """Its index among `words`. That of lo cual is its second word's."""
    antecedent: range = range(0)
    """Indices of `words`. They run past its ends where the antecedent lies outside the window."""
    connective: range = range(0)
    relation: Relation | None = None
    antecedent_type: AntecedentType | None = None
    document: Document | None = field(default=None, compare=False, repr=False)
    """What it was cut from."""

    @property
    def pronoun_words(self) -> range:
        """The pronoun's own word, or both words of lo cual and lo que."""
        before = max(self.pronoun - 1, 0)
        pair = " ".join(word.text for word in self.words[before : self.pronoun + 1])
        return range(before if pair.lower() in RELATIVES else self.pronoun, self.pronoun + 1)

    def words_outside(self, indices: range) -> int:
        return len(indices) - len(range(max(indices.start, 0), min(indices.stop, len(self.words))))

    def span_of(self, indices: range) -> Span | None:
        return Span(self.words[indices[0]].span.start, self.words[indices[-1]].span.end) if indices else None

    def tagging(self) -> Tagging:
        def class_of(index: int) -> str:
            if index in pronoun_words:
                return PRONOUN
            return CONNECTIVE if index in self.connective else ANTECEDENT if index in self.antecedent else OTHER

        def at_pronoun(label: Relation | AntecedentType | None) -> tuple[str, ...]:
            return tuple(label.value if label and index == self.pronoun else NA for index in indices)

        indices, pronoun_words = range(len(self.words)), self.pronoun_words
        return Tagging(tuple(map(class_of, indices)), at_pronoun(self.relation), at_pronoun(self.antecedent_type))

    def without_answers(self) -> "Window":
        return Window(self.words, self.pronoun, document=self.document)

    def occurrence(self, confidence: dict[str, float]) -> Occurrence:
        spans = self.span_of(self.antecedent), self.span_of(self.connective)
        form = " ".join(self.words[index].text.lower() for index in self.connective) or None
        pronoun = Span(self.words[self.pronoun_words.start].span.start, self.words[self.pronoun].span.end)
        sentence = self.words[self.pronoun].sentence + 1
        return Occurrence(pronoun, *spans, self.relation, self.antecedent_type, confidence, form, sentence)


def cut_windows(
    document: Document, before: int = BEFORE, after: int = AFTER, whole_texts: bool = False
) -> Iterator[Window]:
    """The text is tokenised once, so a book takes linear time.

    With `whole_texts`, a window ends with the pronoun's sentence, since an antecedent that follows stands in that.
    """
    words = split_words(document) if document.occurrences else []
    starts, ends = [word.span.start for word in words], [word.span.end for word in words]
    sentences = [word.sentence for word in words]

    def overlapping(span: Span | None, first: int = 0) -> range:
        return (
            range(bisect_right(ends, span.start) - first, bisect_left(starts, span.end) - first) if span else range(0)
        )

    for occurrence in document.occurrences:
        pronoun = overlapping(occurrence.pronoun)[-1]
        first = max(pronoun - before, 0)
        stop = pronoun + after + 1
        if whole_texts:
            stop = min(stop, bisect_right(sentences, sentences[pronoun]))
        spans = overlapping(occurrence.antecedent, first), overlapping(occurrence.connective, first)
        labels = occurrence.relation, occurrence.antecedent_type
        yield Window(tuple(words[first:stop]), pronoun - first, *spans, *labels, document)
