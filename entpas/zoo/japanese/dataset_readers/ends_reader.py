"""Teaches the chunker where a sentence ends with no stop, from raw text whose stops are taken out."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import TensorField
from overrides import overrides

from entpas.japanese.corpora.labelled import read_labelled
from entpas.japanese.parsing.chunking import Tagged
from entpas.japanese.parsing.sentence import Sentence
from entpas.japanese.parsing.sentence_ends import without_stops
from entpas.zoo.japanese.dataset_readers.sentence_readers import ChunkReader

_STRAY_SPACE = re.compile("(?<=[はがをにでものと一-鿿ァ-ヶ])(?=[一-鿿ァ-ヶ])")


@DatasetReader.register("sentence_ends")
class EndsReader(ChunkReader):
    """Reads JSON lines of raw text, and runs a few sentences together, with a space or with nothing between them."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._chance = random.Random(0)

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        for passage in self.shard_iterable(read_labelled(file_path)):
            sentences = without_stops(passage.text)
            while sentences:
                count = self._chance.randint(1, 4)
                yield self._run_together(sentences[:count])
                del sentences[:count]

    def _run_together(self, sentences: Sequence[str]) -> Instance:
        between, comma = self._chance.choice([("", ""), ("", ""), (" ", " "), (" ", " "), (" ", "、"), (" ", "")])
        text, starts = "", set()
        for sentence in sentences:
            starts.add(len(text))
            if between:  # Subtitles also have spaces where a speaker takes a breath.
                sentence = _STRAY_SPACE.sub(lambda _: " " * (self._chance.random() < 0.04), sentence)
            sentence = sentence.replace("、", comma).strip()
            text += Sentence.cut_from(sentence, 0, len(sentence)).text + between
        words = self._analyzer(text.strip())
        instance = self.text_to_instance(Tagged(words))
        instance.add_field("gold_ends", TensorField(np.array([word.start in starts for word in words])))
        return instance
