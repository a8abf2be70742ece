from collections.abc import Iterator, Sequence
from typing import Any, Optional

from allennlp.common import FromParams
from allennlp.data import Instance

from entpas.errors import ModelError
from entpas.japanese.document import Document, Morpheme
from entpas.japanese.layout.page import Page
from entpas.japanese.parsing.assembly import Arcs, ParsedSentence, assemble
from entpas.japanese.parsing.morpheme_analyzer import MorphemeAnalyzer
from entpas.japanese.parsing.sentence import Chunk, Sentence
from entpas.japanese.parsing.sentence_splitter import RuleSentenceSplitter, SentenceSplitter
from entpas.japanese.raw_text import RawText
from entpas.loading import open_archive
from entpas.zoo.batching import run_by_size
from entpas.zoo.japanese.dataset_readers.sentence_readers import ChunkReader, DependencyReader
from entpas.zoo.japanese.models.chunker import Chunker
from entpas.zoo.japanese.models.parser import DependencyParser

_WORDS_IN_A_BATCH = 2000


class Preprocessor(FromParams):
    """Raw text to parsed Documents.

    # Parameters

    splitter : finds the sentences.
    analyzer : finds their morphemes. By default, the one that the chunker was trained with.
    chunker, parser : each a shipped model's name, or the path of an archive.
    """

    def __init__(
        self,
        splitter: Optional[SentenceSplitter] = None,
        analyzer: Optional[MorphemeAnalyzer] = None,
        chunker: str = "chunker",
        parser: str = "parser",
        cuda_device: int = -1,
    ) -> None:
        self._splitter = splitter or RuleSentenceSplitter()
        self._chunker, self._chunk_reader = _load(chunker, cuda_device, Chunker, ChunkReader)
        self._parser, self._dependency_reader = _load(parser, cuda_device, DependencyParser, DependencyReader)
        self._analyzer = analyzer or self._chunk_reader.analyzer

    def __call__(self, texts: Sequence[RawText]) -> list[Document]:
        pages = [_read_page(raw) for raw in texts]
        found = [list(self._find_sentences(raw, page)) for raw, page in zip(texts, pages, strict=True)]
        instances = [
            self._chunk_reader.text_to_instance(
                morphemes, correct=raw.morphemes is None, breaks=parsed.sentence.breaks()
            )
            for raw, sentences in zip(texts, found, strict=True)
            for parsed, morphemes in sentences
            if parsed.sentence
        ]
        outputs = run_by_size(self._chunker, self._chunk_reader, instances, _count_words, _WORDS_IN_A_BATCH)
        chunks = [output["chunks"] for output in outputs]
        parses = zip(chunks, self.attach(chunks), strict=True)
        documents = []
        for raw, page, sentences in zip(texts, pages, found, strict=True):
            filled = [ParsedSentence(p.sentence, *next(parses), *p[3:]) if p.sentence else p for p, _ in sentences]
            documents.append(assemble(raw, page, filled))
        return documents

    def attach(self, sentences: Sequence[Sequence[Chunk]]) -> list[Arcs]:
        """The head in its sentence of each phrase, or -1, and the type of the dependency."""
        instances = [self._dependency_reader.text_to_instance(chunks) for chunks in sentences]
        outputs = run_by_size(self._parser, self._dependency_reader, instances, _count_words, _WORDS_IN_A_BATCH)
        return [output["arcs"] for output in outputs]

    def _find_sentences(self, raw: RawText, page: Page) -> Iterator[tuple[ParsedSentence, Sequence[Morpheme]]]:
        """Each sentence, with no phrases yet, and its words."""
        if raw.morphemes is not None:
            for sentence, morphemes in filter(
                None, (Sentence.of_morphemes(raw.text, given) for given in raw.morphemes)
            ):
                yield ParsedSentence(sentence, (), (), None, None, ()), morphemes
            return
        for number, stretch in enumerate(page.stretches):
            names = stretch.names
            turn, speaker = (number, page.text[slice(*names[0].name)]) if names else (None, None)
            for start, end in self._splitter(page.text[stretch.start : stretch.end]):
                sentence = Sentence.cut_from(page.text, stretch.start + start, stretch.start + end)
                yield ParsedSentence(sentence, (), (), turn, speaker, names), self._analyzer(sentence.text)
                names = ()
            if names:
                yield ParsedSentence(None, (), (), turn, speaker, names), ()


def _read_page(raw: RawText) -> Page:
    """A text of marks alone is read as it stands, so that none of it is lost."""
    page = Page(raw.text, plain=raw.morphemes is not None)
    return page if page.text.strip() else Page(raw.text, plain=True)


def _load(name: str, cuda_device: int, model_type: type, reader_type: type) -> tuple[Any, Any]:
    archive = open_archive(name, cuda_device)
    if not isinstance(archive.model, model_type) or not isinstance(archive.validation_dataset_reader, reader_type):
        raise ModelError(f"{name}: this archive is not of a {model_type.__name__}")
    return archive.model.eval(), archive.validation_dataset_reader


def _count_words(instance: Instance) -> int:
    return len(instance["words"])
