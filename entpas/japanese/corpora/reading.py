"""A Japanese corpus with its answers, in any of its formats: KNP, labelled JSON lines, or corrected restored text."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from entpas.io.corpora import find_files
from entpas.io.folders import Listing
from entpas.io.sources import ending_of
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.corpora.corrected import read_corrected
from entpas.japanese.corpora.labelled import LabelledText, project, read_labelled
from entpas.japanese.document import Document
from entpas.japanese.knp import parse_annotated, read_corpus
from entpas.japanese.raw_text import RawText
from entpas.runtime.batching import groups_of

Parse = Callable[[Sequence[RawText]], list[Document]]
_LABELLED = (".jsonl", ".ndjson", ".txt")
_TEXTS_AT_ONCE = 128


def is_labelled_text(location: Path | str) -> bool:
    """Whether a corpus is raw text with labels by offsets, and so must be parsed. Any other is KNP."""
    if Path(location).is_dir():
        endings = {ending_of(file.name) for file in Listing.of_folder(location, (".knp", *_LABELLED)).files}
        return bool(endings) and ".knp" not in endings
    return ending_of(location) in _LABELLED


def read_texts(location: Path | str, parse: Parse, encoding: str | None = None) -> Iterator[LabelledText]:
    """`location` is a file or a folder."""
    for file in find_files(Path(location), *_LABELLED):
        yield from read_corrected(file, parse, encoding) if ending_of(file) == ".txt" else read_labelled(file, encoding)


def read_annotated(
    location: Path | str,
    cases: Sequence[str],
    parse: Parse,
    join_every: int = 0,
    share: Callable[[Iterable], Iterable] = iter,
) -> Iterator[tuple[Document, Annotation]]:
    """`share` picks the documents that this process reads. With `join_every`, every nth text follows another."""
    if not is_labelled_text(location):
        for knp in share(read_corpus(location)):
            yield parse_annotated(knp, cases)
        return
    texts = read_texts(location, parse)
    for group in groups_of(share(_join(list(texts), join_every) if join_every else texts), _TEXTS_AT_ONCE):
        for labelled, document in zip(group, parse([RawText(one.id, one.text) for one in group]), strict=True):
            yield document, project(labelled, document, cases)


def _join(texts: list[LabelledText], every: int) -> list[LabelledText]:
    joined: list[LabelledText] = []
    for number, text in enumerate(random.Random(0).sample(texts, len(texts)), start=1):
        joined.append(joined.pop().followed_by(text) if joined and number % every == 0 else text)
    return joined
