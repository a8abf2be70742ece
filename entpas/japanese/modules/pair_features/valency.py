from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Optional

import torch
from allennlp.common import FromParams
from torch import Tensor

from entpas.japanese.candidates import FIRST_PHRASE, NONE, column_of
from entpas.japanese.knp import load_annotated
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.count_table import CountTable
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions
from entpas.japanese.resources.keys import key_of
from entpas.japanese.resources.tables import Row, count_rows

_FILLERS = ("none", "author", "reader", "unspecified", "phrase")  # in the order of the candidate columns
_ANY_PREDICATE = ""
_PRIOR_WEIGHT = 2.0


@dataclass
class ValencySource(FromParams):
    corpus: str

    def read(self, cases: Sequence[str]) -> Iterator[Row]:
        for document, annotation in load_annotated(self.corpus, cases):
            entries = []
            for index, phrase in enumerate(document.phrases):
                for case in cases if phrase.is_predicate and annotation.is_tagged else ():
                    gold = annotation.arguments.get((index, case))
                    column = column_of(gold.tagged[0].referent) if gold and gold.tagged else NONE
                    filler = _FILLERS[min(column, FIRST_PHRASE)]
                    entries += [(phrase.predicate_word, case, filler), (_ANY_PREDICATE, case, filler)]
            yield from count_rows(entries, document.id)


@PairFeature.register("valency")
class ValencyFeature(PairFeature):
    """For each case, how often the predicate leaves it empty, and how often it takes this sort of candidate.

    The paper has no such clue. AllenNLP drops `initializer` when it loads an archive.
    """

    def __init__(self, cases: Sequence[str], initializer: Optional[ValencySource] = None) -> None:
        super().__init__()
        self._case_keys = [key_of(case) for case in cases]
        self.table = CountTable(initializer.read(cases) if initializer else (), 3)

    def get_output_dim(self) -> int:
        return 2 * len(self._case_keys)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        ratios = self._ratios(batch, questions)
        return ratios[:, FIRST_PHRASE:].expand(-1, len(batch.positions), -1)

    def describe_outside(self, batch: DocumentBatch, questions: Questions) -> Tensor:
        return self._ratios(batch, questions)[:, :FIRST_PHRASE]

    def _ratios(self, batch: DocumentBatch, questions: Questions) -> Tensor:
        """Shape: (questions, FIRST_PHRASE + 1, output_dim)"""
        documents = batch.document_keys[questions.documents, None, None]  # (questions, 1, 1)
        predicates = questions.select(batch.predicate_keys)[:, None, None]  # (questions, 1, 1)
        cases = predicates.new_tensor(self._case_keys)
        fillers = predicates.new_tensor([key_of(filler) for filler in _FILLERS])[:, None]
        # (questions, fillers, cases)
        counts = self.table(documents, predicates, cases, fillers)
        overall = self.table(documents, torch.full_like(predicates, key_of(_ANY_PREDICATE)), cases, fillers) + 1
        prior = overall / overall.sum(dim=1, keepdim=True)
        shares = (counts + _PRIOR_WEIGHT * prior) / (counts.sum(dim=1, keepdim=True) + _PRIOR_WEIGHT)
        ratios = (shares / prior).log()
        return torch.cat([ratios, ratios[:, :1].expand_as(ratios)], dim=2)
