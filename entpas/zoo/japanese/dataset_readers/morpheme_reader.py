"""What the readers of Japanese share: morphemes as a TextField."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any, Optional

from allennlp.data import DatasetReader, Instance, Token, TokenIndexer, Vocabulary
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

    def __init__(self, text: str, lemma: str, pos: str, subpos: str, conjugation: str, follows_gap: bool) -> None:
        text = normalize(text)
        super().__init__(text=text, lemma_=normalize(lemma), pos_=pos)
        self.subpos_, self.conjugation_ = subpos, conjugation
        self.first_, self.last_ = text[0], text[-1]
        self.shape_ = f"{_script(text[0])}-{_script(text[-1])}-{min(len(text), _LONG_WORD)}-{follows_gap}"


_token = lru_cache(maxsize=2**14)(MorphemeToken)
_FEATURES = {"text", "lemma_", "pos_", *MorphemeToken.__slots__}


@lru_cache(maxsize=2**14)
def _script(character: str) -> str:
    name = unicodedata.name(character, "")
    return next((script for script in _SCRIPTS if script in name), "OTHER")


class WordsField(TextField):
    """Looks up plain `single_id` features in one pass, since AllenNLP's loop costs as much as a small network."""

    @overrides(check_signature=False)
    def index(self, vocab: Vocabulary) -> None:
        self._indexed_tokens = {name: self._indices(each, vocab) for name, each in self.token_indexers.items()}

    def _indices(self, indexer: TokenIndexer, vocab: Vocabulary) -> dict[str, list]:
        if (
            type(indexer) is SingleIdTokenIndexer
            and indexer._feature_name in _FEATURES
            and not (indexer.lowercase_tokens or indexer._start_tokens or indexer._end_tokens)
            and vocab._oov_token in (table := vocab._token_to_index.get(indexer.namespace, {}))
        ):
            unknown = table[vocab._oov_token]
            features = map(attrgetter(indexer._feature_name), self.tokens)
            return {"tokens": [table.get(feature, unknown) for feature in features]}
        return indexer.tokens_to_indices(self.tokens, vocab)


def words_field(morphemes: Iterable[Morpheme]) -> WordsField:
    tokens: list[Token] = []
    end = None
    for each in morphemes:
        follows_gap = end is not None and end < each.start
        tokens.append(_token(each.text, each.lemma, each.pos, each.subpos, each.conjugation, follows_gap))
        end = each.end
    return WordsField(tokens)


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
