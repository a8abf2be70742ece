"""Clues that come from counts in a corpus: synonyms, selectional preferences and valency."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Optional

import torch
from allennlp.common import FromParams
from torch import Tensor, nn

from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE, column_of
from entpas.japanese.inference.features.keys import join_keys, key_of
from entpas.japanese.knp import load_annotated
from entpas.japanese.resources import preferences, synonyms
from entpas.japanese.resources.tables import Row, count_rows, read_table
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions
from entpas.zoo.japanese.modules.pair_layer import PairFeature
from entpas.zoo.training.training_data import corpus_of_run


class CountTable(nn.Module):
    """How often each tuple of words was seen. The table is saved with the weights, so an archive needs no file.

    In training, a document does not count what was seen in it. So its own answers stay out of its features, and
    the counts look as they will for a new document. Those counts are saved too, since fine-tuning may meet it again.
    """

    keys: Tensor
    counts: Tensor
    own_keys: Tensor
    own_counts: Tensor

    def __init__(self, rows: Iterable[Row], width: int) -> None:
        super().__init__()
        cells = [[row.times, key_of(row.document), *map(key_of, row.words)] for row in rows]
        times, documents, *words = torch.tensor(cells, dtype=torch.long).reshape(-1, 2 + width).unbind(dim=1)
        for prefix, keys in (("", join_keys(*words)), ("own_", join_keys(*words, documents))):
            distinct, places = keys.unique(sorted=True, return_inverse=True)
            counts = torch.zeros(len(distinct)).index_add(0, places, times.float())
            self.register_buffer(f"{prefix}keys", distinct)
            self.register_buffer(f"{prefix}counts", counts)

    def forward(self, documents: Tensor, *words: Tensor) -> Tensor:
        """All arguments are keys, and broadcast together."""
        keys = join_keys(*words)
        counts = _look_up(self.keys, self.counts, keys)
        if self.training:
            return counts - _look_up(self.own_keys, self.own_counts, join_keys(keys, documents))
        return counts

    def _load_from_state_dict(self, state_dict: dict[str, Tensor], prefix: str, *args: Any, **kwargs: Any) -> None:
        # A model that is loaded from an archive is built with an empty table.
        for name, buffer in list(self.named_buffers()):
            if prefix + name in state_dict:
                setattr(self, name, buffer.new_empty(state_dict[prefix + name].shape))
        super()._load_from_state_dict(state_dict, prefix, *args, **kwargs)


def _look_up(keys: Tensor, counts: Tensor, wanted: Tensor) -> Tensor:
    if not len(keys):
        return counts.new_zeros(wanted.shape)
    places = torch.searchsorted(keys, wanted.contiguous()).clamp(max=len(keys) - 1)
    return counts[places] * (keys[places] == wanted)


class SynonymSource(FromParams):
    """Files in the format of `entpas synonyms`, and a corpus to run that command's method on."""

    def __init__(
        self,
        files: Sequence[str] = (),
        corpus: str | None = None,
        sudachi: bool = False,
        train_data_path: str | None = None,
        serialization_dir: str | None = None,
    ) -> None:
        self._files, self._sudachi = files, sudachi
        self._corpus = corpus and corpus_of_run(corpus, train_data_path, serialization_dir)

    def __iter__(self) -> Iterator[Row]:
        for file in self._files:
            yield from read_table(file, synonyms.COLUMNS)
        if self._corpus:
            yield from synonyms.collect_synonyms(load_annotated(self._corpus), self._sudachi)


@PairFeature.register("synonym")
class SynonymFeature(PairFeature):
    """Whether the dictionary pairs the two words. AllenNLP drops `initializer` when it loads an archive."""

    def __init__(self, initializer: Optional[SynonymSource] = None) -> None:
        super().__init__()
        self.table = CountTable(initializer or (), len(synonyms.COLUMNS))

    def get_output_dim(self) -> int:
        return 1

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        documents = batch.document_keys[questions.documents, None]  # (questions, 1)
        target, others = questions.select(batch.word_keys)[:, None], questions.of_candidates(batch.word_keys)
        counts = self.table(documents, target, others) + self.table(documents, others, target)
        return counts[:, :, None] > 0


_ANY_WORD = ""
_SMOOTHING = 0.5


class PreferenceSource(FromParams):
    """Files in the format of `entpas preferences`, and a corpus to run that command's method on."""

    def __init__(
        self,
        files: Sequence[str] = (),
        corpus: str | None = None,
        train_data_path: str | None = None,
        serialization_dir: str | None = None,
    ) -> None:
        self._files = files
        self._corpus = corpus and corpus_of_run(corpus, train_data_path, serialization_dir)

    def read(self, cases: Sequence[str]) -> Iterator[Row]:
        for file in self._files:
            yield from read_table(file, preferences.COLUMNS)
        if self._corpus:
            yield from preferences.collect_preferences(load_annotated(self._corpus, cases))


@PairFeature.register("preference")
class PreferenceFeature(PairFeature):
    """For each case, how much more often than chance the word fills it: log((seen + 0.5) / (expected + 0.5)).

    AllenNLP drops `initializer` when it loads an archive.
    """

    def __init__(self, cases: Sequence[str], initializer: Optional[PreferenceSource] = None) -> None:
        super().__init__()
        self._case_keys = [key_of(case) for case in cases]
        self.table = CountTable(
            _with_totals(initializer.read(cases) if initializer else (), cases), len(preferences.COLUMNS)
        )

    def get_output_dim(self) -> int:
        return len(self._case_keys)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        documents = batch.document_keys[questions.documents, None, None]  # (questions, 1, 1)
        predicates = questions.select(batch.predicate_keys)[:, None, None]  # (questions, 1, 1)
        words = questions.of_candidates(batch.word_keys)[:, :, None]  # (questions, phrases, 1)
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


_FILLERS = ("none", "author", "reader", "unspecified", "phrase")  # in the order of the candidate columns
_ANY_PREDICATE = ""
_PRIOR_WEIGHT = 2.0


class ValencySource(FromParams):
    def __init__(self, corpus: str, train_data_path: str | None = None, serialization_dir: str | None = None) -> None:
        self.corpus = corpus_of_run(corpus, train_data_path, serialization_dir)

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
        return ratios[:, FIRST_PHRASE:].expand(-1, questions.candidates(batch).size(1), -1)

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
