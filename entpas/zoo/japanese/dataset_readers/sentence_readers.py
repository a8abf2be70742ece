"""The readers of the chunker and the parser: one Instance for each sentence of a KNP corpus."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Union

import numpy as np
from allennlp.data import DatasetReader, Instance, Token
from allennlp.data.fields import MetadataField, TensorField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.data.vocabulary import DEFAULT_OOV_TOKEN
from overrides import overrides

from entpas.japanese.document import DEPENDENCY_TYPES
from entpas.japanese.inference.features.arrays import PADDING
from entpas.japanese.inference.features.words import describe_words
from entpas.japanese.knp import parse_document, read_corpus
from entpas.japanese.parsing.attachment import describe_chunks
from entpas.japanese.parsing.chunking import Tagged
from entpas.japanese.parsing.corrections import find_labels
from entpas.japanese.parsing.gold_sentences import GoldSentence, gold_sentences
from entpas.japanese.parsing.morpheme_analyzer import MorphemeAnalyzer
from entpas.japanese.parsing.sentence import Chunk
from entpas.zoo.japanese.dataset_readers.morpheme_reader import MorphemeReader
from entpas.zoo.word_reader import tensor_fields

CORRECTIONS = "corrections"
"""The vocabulary's namespace. A correction that is too rare to be in it is not learnt."""


class _SentenceReader(MorphemeReader):
    def _sentences(self, location: Path | str) -> Iterator[GoldSentence]:
        for knp in self.shard_iterable(read_corpus(location)):
            yield from gold_sentences(parse_document(knp))


@DatasetReader.register("knp_chunks")
class ChunkReader(_SentenceReader):
    """Analyses each sentence's text again, and labels the words with what turns them into the corpus's.

    # Parameters

    analyzer : what cuts the text into words.
    gold_every : every nth sentence is also given in the corpus's own morphemes, which are like those of Juman++.
    """

    def __init__(self, analyzer: Union[str, dict[str, Any], None] = None, gold_every: int = 0, **kwargs: Any) -> None:  # noqa: UP007
        super().__init__(**kwargs)
        self._analyzer_choice, self._analyzer = analyzer, MorphemeAnalyzer.choose(analyzer)
        self._gold_every = gold_every

    @overrides
    def settings(self) -> dict[str, Any]:
        return {"analyzer": self._analyzer_choice}

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        for number, sentence in enumerate(self._sentences(file_path)):
            yield self.text_to_instance(Tagged(self._analyzer(sentence.text)), sentence.chunks)
            if self._gold_every and number % self._gold_every == 0:
                morphemes = [morpheme for chunk in sentence.chunks for morpheme in chunk.morphemes]
                yield self.text_to_instance(Tagged(morphemes, may_correct=False), sentence.chunks)

    @overrides(check_signature=False)
    def text_to_instance(self, sentence: Tagged, gold: Sequence[Chunk] | None = None) -> Instance:
        fields = self.words_field(describe_words(sentence.morphemes)) | {"sentence": MetadataField(sentence)}
        if gold is not None:
            openings, corrections = zip(*find_labels(sentence.morphemes, gold), strict=True)
            labels = [Token(label if label and sentence.may_correct else DEFAULT_OOV_TOKEN) for label in corrections]
            fields["gold"] = MetadataField(gold)
            fields["gold_openings"] = TensorField(np.array(openings, dtype=np.int64))
            fields["gold_corrections"] = TextField(labels, {CORRECTIONS: SingleIdTokenIndexer(CORRECTIONS)})
        return Instance(fields)


@DatasetReader.register("knp_dependencies")
class DependencyReader(_SentenceReader):
    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        for sentence in self._sentences(file_path):
            yield self.text_to_instance(sentence.chunks, sentence)

    @overrides(check_signature=False)
    def text_to_instance(self, chunks: Sequence[Chunk], gold: GoldSentence | None = None) -> Instance:
        words, arrays = describe_chunks(chunks)
        fields = self.words_field(words) | tensor_fields(arrays, PADDING)
        if gold is not None:
            fields["gold_heads"] = TensorField(np.array(gold.heads), padding_value=-1)
            fields["gold_types"] = TensorField(np.array([DEPENDENCY_TYPES.index(kind) for kind in gold.dependencies]))
        return Instance(fields)
