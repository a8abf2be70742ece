"""Synonyms: pairs of different words that can name one thing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations

from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.document import Document
from entpas.japanese.resources.sudachi import load_sudachi_dictionary
from entpas.japanese.resources.tables import Row, count_rows

COLUMNS = ("word", "synonym")


def collect_synonyms(corpus: Iterable[tuple[Document, Annotation]], sudachi: bool = False) -> Iterator[Row]:
    """Pairs the words of each gold chain. With `sudachi`, adds SudachiDict's synonyms of the corpus's nouns."""
    nouns: set[str] = set()
    for document, annotation in corpus:
        nouns.update(phrase.content_word for phrase in document.phrases if phrase.is_mention)
        chains = [{document.phrases[index].content_word for index in entity.phrases} for entity in annotation.entities]
        yield from count_rows((pair for words in chains for pair in combinations(sorted(words), 2)), document.id)
    if sudachi:
        yield from map(Row, _sudachi_pairs(nouns))


def _sudachi_pairs(nouns: Collection[str]) -> list[tuple[str, str]]:
    groups: defaultdict[int, set[str]] = defaultdict(set)
    for entry in load_sudachi_dictionary().entries():
        for group in entry.synonym_group_ids():
            groups[group].add(entry.dictionary_form())
    pairs = {pair for words in groups.values() for pair in combinations(sorted(words), 2)}
    return sorted(pair for pair in pairs if pair[0] in nouns or pair[1] in nouns)
