"""What the readers of Japanese share."""

from typing import Any, Optional

from allennlp.data import TokenIndexer
from allennlp.data.token_indexers import SingleIdTokenIndexer

from entpas.zoo.word_reader import WordReader


class MorphemeReader(WordReader):
    """An indexer's `feature_name` may be any field of a `Word`. By default, words are indexed by lemma."""

    def __init__(self, token_indexers: Optional[dict[str, TokenIndexer]] = None, **kwargs: Any) -> None:
        token_indexers = token_indexers or {"lemmas": SingleIdTokenIndexer("lemmas", feature_name="lemma_")}
        super().__init__(token_indexers, manual_distributed_sharding=True, manual_multiprocess_sharding=True, **kwargs)
