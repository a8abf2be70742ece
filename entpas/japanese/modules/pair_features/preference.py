from collections.abc import Iterable, Iterator, Sequence
from typing import Optional

from allennlp.common import FromParams
from torch import Tensor

from entpas.japanese.knp import load_annotated
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.count_table import CountTable
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions
from entpas.japanese.resources.keys import key_of
from entpas.japanese.resources.preferences import COLUMNS, collect_preferences
from entpas.japanese.resources.tables import Row, read_table

_ANY_WORD = ""
_SMOOTHING = 0.5


class PreferenceSource(FromParams):
    """Files in the format of `entpas preferences`, and a corpus to run that command's method on."""

    def __init__(self, files: Sequence[str] = (), corpus: str | None = None) -> None:
        self._files, self._corpus = files, corpus

    def read(self, cases: Sequence[str]) -> Iterator[Row]:
        for file in self._files:
            yield from read_table(file, COLUMNS)
        if self._corpus:
            yield from collect_preferences(load_annotated(self._corpus, cases))


@PairFeature.register("preference")
class PreferenceFeature(PairFeature):
    """For each case, how much more often than chance the word fills it: log((seen + 0.5) / (expected + 0.5)).

    AllenNLP drops `initializer` when it loads an archive.
    """

    def __init__(self, cases: Sequence[str], initializer: Optional[PreferenceSource] = None) -> None:
        super().__init__()
        self._case_keys = [key_of(case) for case in cases]
        self.table = CountTable(_with_totals(initializer.read(cases) if initializer else (), cases), len(COLUMNS))

    def get_output_dim(self) -> int:
        return len(self._case_keys)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        documents = batch.document_keys[questions.documents, None, None]  # (questions, 1, 1)
        predicates = questions.select(batch.predicate_keys)[:, None, None]  # (questions, 1, 1)
        words = batch.word_keys[questions.documents, :, None]  # (questions, phrases, 1)
        cases, anything = words.new_tensor(self._case_keys), words.new_tensor(key_of(_ANY_WORD))

        def count(predicate: Tensor, word: Tensor) -> Tensor:
            return self.table(documents, predicate, cases, word)

        expected = count(predicates, anything) * count(anything, words) / count(anything, anything).clamp(min=1)
        return ((count(predicates, words) + _SMOOTHING) / (expected + _SMOOTHING)).log()


def _with_totals(rows: Iterable[Row], cases: Sequence[str]) -> Iterator[Row]:
    for row in rows:
        predicate, case, word = row.words
        if case in cases:
            for first in (predicate, _ANY_WORD):
                yield from (row._replace(words=(first, case, last)) for last in (word, _ANY_WORD))
