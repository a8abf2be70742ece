"""What the readers of Japanese share."""

from typing import Any, Optional

from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer
from overrides import overrides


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
