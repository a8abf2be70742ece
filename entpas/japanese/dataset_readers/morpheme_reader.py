"""What the readers of Japanese share: morphemes as tokens."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Optional

from allennlp.data import DatasetReader, Instance, Token, TokenIndexer
from allennlp.data.fields import TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer
from overrides import overrides

from entpas.japanese.characters import normalize
from entpas.japanese.document import Morpheme

_SCRIPTS = ("HIRAGANA", "KATAKANA", "CJK", "LATIN", "DIGIT")
_LONG_WORD = 5


class MorphemeToken(Token):
    """A token indexer's `feature_name` may be `lemma_`, `pos_`, or any of the slots."""

    __slots__ = ("conjugation_", "first_", "last_", "shape_", "subpos_")

    def __init__(self, morpheme: Morpheme, follows_gap: bool) -> None:
        text = normalize(morpheme.text)
        super().__init__(text=text, lemma_=normalize(morpheme.lemma), pos_=morpheme.pos)
        self.subpos_ = morpheme.subpos
        self.conjugation_ = morpheme.conjugation
        self.first_, self.last_ = text[0], text[-1]
        self.shape_ = f"{_script(text[0])}-{_script(text[-1])}-{min(len(text), _LONG_WORD)}-{follows_gap}"


@lru_cache(maxsize=2**14)
def _script(character: str) -> str:
    name = unicodedata.name(character, "")
    return next((script for script in _SCRIPTS if script in name), "OTHER")


def words_field(morphemes: Iterable[Morpheme]) -> TextField:
    tokens: list[Token] = []
    end = None
    for morpheme in morphemes:
        tokens.append(MorphemeToken(morpheme, follows_gap=end is not None and end < morpheme.start))
        end = morpheme.end
    return TextField(tokens)


class MorphemeReader(DatasetReader):
    """Its Instances have a `words_field` named `words`, which `token_indexers` index: by default, by lemma."""

    def __init__(self, token_indexers: Optional[dict[str, TokenIndexer]] = None, **kwargs: Any) -> None:
        super().__init__(manual_distributed_sharding=True, manual_multiprocess_sharding=True, **kwargs)
        self._token_indexers = token_indexers or {"lemmas": SingleIdTokenIndexer("lemmas", feature_name="lemma_")}

    @overrides
    def apply_token_indexers(self, instance: Instance) -> None:
        words = instance["words"]
        assert isinstance(words, TextField)
        words.token_indexers = self._token_indexers
