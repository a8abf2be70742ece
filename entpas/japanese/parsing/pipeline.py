from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Optional

from allennlp.common import FromParams
from allennlp.data import Instance

from entpas.errors import ModelError
from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.knp.formatting import sentence_ids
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

_Arcs = Sequence[tuple[int, str]]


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
        sentences = [list(self._segment(each)) for each in texts]
        instances = [
            self._chunk_reader.text_to_instance(morphemes, correct=text.morphemes is None)
            for text, found in zip(texts, sentences, strict=True)
            for _, morphemes in found
        ]
        outputs = run_by_size(self._chunker, self._chunk_reader, instances, _count_words, _WORDS_IN_A_BATCH)
        chunks = [output["chunks"] for output in outputs]
        parses = zip(chunks, self.attach(chunks), strict=True)
        return [
            _assemble(text, [sentence for sentence, _ in found], list(islice(parses, len(found))))
            for text, found in zip(texts, sentences, strict=True)
        ]

    def attach(self, sentences: Sequence[Sequence[Chunk]]) -> list[_Arcs]:
        """The head in its sentence of each phrase, or -1, and the type of the dependency."""
        instances = [self._dependency_reader.text_to_instance(chunks) for chunks in sentences]
        outputs = run_by_size(self._parser, self._dependency_reader, instances, _count_words, _WORDS_IN_A_BATCH)
        return [output["arcs"] for output in outputs]

    def _segment(self, raw: RawText) -> Iterator[tuple[Sentence, Sequence[Morpheme]]]:
        if raw.morphemes is None:
            for span in self._splitter(raw.text):
                sentence = Sentence.cut_from(raw.text, *span)
                yield sentence, self._analyzer(sentence.text)
        else:
            yield from filter(None, (Sentence.of_morphemes(raw.text, each) for each in raw.morphemes))


def _load(name: str, cuda_device: int, model_type: type, reader_type: type) -> tuple[Any, Any]:
    archive = open_archive(name, cuda_device)
    if not isinstance(archive.model, model_type) or not isinstance(archive.validation_dataset_reader, reader_type):
        raise ModelError(f"{name}: this archive is not of a {model_type.__name__}")
    return archive.model.eval(), archive.validation_dataset_reader


def _count_words(instance: Instance) -> int:
    return len(instance["words"])


def _assemble(raw: RawText, sentences: list[Sentence], parses: list[tuple[Sequence[Chunk], _Arcs]]) -> Document:
    phrases: list[Phrase] = []
    for number, (sentence, (chunks, arcs)) in enumerate(zip(sentences, parses, strict=True)):
        first = len(phrases)
        for phrase, (head, dependency) in zip(sentence.place(chunks, raw.text, number), arcs, strict=True):
            phrases.append(replace(phrase, head=None if head < 0 else first + head, dependency=dependency))
    return Document(raw.id, raw.text, sentence_ids(raw.id, len(sentences)), tuple(phrases))
