"""The base of every reader here: it wraps a language package's words and arrays in AllenNLP's Fields."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

import numpy as np
from allennlp.data import DatasetReader, Field, Instance, Token, TokenIndexer
from allennlp.data.fields import TensorField, TextField
from overrides import overrides


class _FeatureToken(Token):
    """Unlike a Token, it takes any attribute, so an indexer's `feature_name` may be any field of a word."""


@lru_cache(maxsize=2**16)
def _token_of(word: NamedTuple) -> Token:
    token = _FeatureToken()
    for name, value in word._asdict().items():
        setattr(token, name, value)
    return token


def tensor_fields(arrays: Mapping[str, np.ndarray], padding: Mapping[str, int]) -> dict[str, Field]:
    return {name: TensorField(array, padding_value=padding.get(name, 0)) for name, array in arrays.items()}


class WordReader(DatasetReader):
    """Its Instances have one field of words, which `token_indexers` index."""

    words_name: ClassVar[str] = "words"

    def __init__(self, token_indexers: dict[str, TokenIndexer], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.token_indexers = token_indexers

    def settings(self) -> dict[str, Any]:
        """What the features need to know of it, as JSON."""
        return {}

    def words_field(self, words: Sequence[NamedTuple]) -> dict[str, Field]:
        return {self.words_name: TextField(list(map(_token_of, words)))}

    @overrides
    def apply_token_indexers(self, instance: Instance) -> None:
        words = instance[self.words_name]
        assert isinstance(words, TextField)
        words.token_indexers = self.token_indexers
