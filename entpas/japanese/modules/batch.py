from dataclasses import dataclass

import torch
from allennlp.data import TextFieldTensors
from torch import Tensor


@dataclass(frozen=True)
class DocumentBatch:
    """The tensors that `KnpReader` makes of some documents. None of them depends on a gold tag."""

    words: TextFieldTensors  # (documents, words)
    word_spans: Tensor  # (documents, phrases, 2), [start, end) in the words
    sentences: Tensor  # (documents, phrases), padded with -1
    heads: Tensor  # (documents, phrases), -1 for a root
    dependencies: Tensor  # (documents, phrases), indices of DEPENDENCY_TYPES
    is_mention: Tensor  # (documents, phrases)
    is_predicate: Tensor  # (documents, phrases), with the nouns if the cases have ノ
    markers: Tensor  # (documents, phrases, MARKERS)
    string_matches: Tensor  # (documents, phrases, phrases, match types)
    document_keys: Tensor  # (documents,)
    word_keys: Tensor  # (documents, phrases)
    predicate_keys: Tensor  # (documents, phrases)
    paths: Tensor | None = None  # (documents, paths, steps)
    path_rows: Tensor | None = None  # (documents, phrases, phrases)

    @property
    def phrase_mask(self) -> Tensor:
        return self.sentences >= 0

    @property
    def positions(self) -> Tensor:
        """Shape: (phrases,)"""
        return torch.arange(self.sentences.size(1), device=self.sentences.device)


@dataclass(frozen=True)
class Encoding:
    """A batch as vectors."""

    words: Tensor  # (documents, words, word_dim)
    candidates: Tensor  # (documents, candidates, phrase_dim)
