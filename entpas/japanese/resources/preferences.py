"""Selectional preferences: how often a noun fills a case of a predicate."""

from collections.abc import Iterable, Iterator

from rhoknp.cohesion.argument import HIRA2KATA

from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.document import Document
from entpas.japanese.resources.tables import Row, count_rows

COLUMNS = ("predicate", "case", "argument")


def collect_preferences(corpus: Iterable[tuple[Document, Annotation]]) -> Iterator[Row]:
    """Counts the tagged arguments of an annotated document, and the case-marked dependants of any other."""
    for document, annotation in corpus:
        links = _tagged_arguments(annotation) if annotation.is_tagged else _marked_dependants(document)
        phrases = document.phrases
        entries = ((phrases[head].predicate_word, case, phrases[filler].content_word) for head, case, filler in links)
        yield from count_rows(entries, document.id)


def _tagged_arguments(annotation: Annotation) -> Iterator[tuple[int, str, int]]:
    for (predicate, case), gold in annotation.arguments.items():
        for argument in gold.tagged:
            if isinstance(argument.referent, int):
                yield predicate, case, argument.referent


def _marked_dependants(document: Document) -> Iterator[tuple[int, str, int]]:
    for index, phrase in enumerate(document.phrases):
        particles = [morpheme.text for morpheme in phrase.morphemes if morpheme.subpos == "格助詞"]
        if particles and phrase.head is not None and document.phrases[phrase.head].is_predicate:
            yield phrase.head, particles[-1].translate(HIRA2KATA), index
