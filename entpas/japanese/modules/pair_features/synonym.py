from collections.abc import Iterator, Sequence
from typing import Optional

from allennlp.common import FromParams
from torch import Tensor

from entpas.japanese.knp import load_annotated
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.count_table import CountTable
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions
from entpas.japanese.resources.synonyms import COLUMNS, collect_synonyms
from entpas.japanese.resources.tables import Row, read_table


class SynonymSource(FromParams):
    """Files in the format of `entpas synonyms`, and a corpus to run that command's method on."""

    def __init__(self, files: Sequence[str] = (), corpus: str | None = None, sudachi: bool = False) -> None:
        self._files, self._corpus, self._sudachi = files, corpus, sudachi

    def __iter__(self) -> Iterator[Row]:
        for file in self._files:
            yield from read_table(file, COLUMNS)
        if self._corpus:
            yield from collect_synonyms(load_annotated(self._corpus), self._sudachi)


@PairFeature.register("synonym")
class SynonymFeature(PairFeature):
    """Whether the dictionary pairs the two words. AllenNLP drops `initializer` when it loads an archive."""

    def __init__(self, initializer: Optional[SynonymSource] = None) -> None:
        super().__init__()
        self.table = CountTable(initializer or (), len(COLUMNS))

    def get_output_dim(self) -> int:
        return 1

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        documents = batch.document_keys[questions.documents, None]  # (questions, 1)
        target, others = questions.select(batch.word_keys)[:, None], batch.word_keys[questions.documents]
        counts = self.table(documents, target, others) + self.table(documents, others, target)
        return counts[:, :, None] > 0
