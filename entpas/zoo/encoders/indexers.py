"""Token indexers for `AdaptedTransformer`. The subwords are the runtime's own, so an export reads the same ones."""

from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, TokenIndexer, Vocabulary
from overrides import overrides

from entpas.runtime.hub import find_encoder
from entpas.runtime.subwords import RunningText, Subwords, WordByWord
from entpas.zoo.encoders.hub import load_tokenizer


class SubwordIndexer(TokenIndexer):
    def __init__(self, subwords: Subwords) -> None:
        super().__init__()
        self.subwords = subwords

    @overrides
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]):  # type: ignore[no-untyped-def]
        """The tokenizer has its own vocabulary."""

    @overrides(check_signature=False)
    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, list[Any]]:
        return self.subwords([token.ensure_text() for token in tokens])


@TokenIndexer.register("adapted_transformer")
class WordByWordIndexer(SubwordIndexer):
    """For a language with spaces. The parameters must be the embedder's."""

    def __init__(self, model_name: str, max_length: int = 512, revision: Optional[str] = None) -> None:
        super().__init__(WordByWord(load_tokenizer(find_encoder(model_name, revision)), max_length))


@TokenIndexer.register("windowed_transformer")
class RunningTextIndexer(SubwordIndexer):
    """Reads a Japanese document as running text, in overlapping windows.

    # Parameters

    model_name, max_length, revision : as the embedder has them.
    overlap : the subwords that neighbouring windows share.
    separator : goes between the words: " " for an encoder that was trained on the words of Juman++.
    even : whether the windows of a text are of one length, which spares the padding of a short last one.
    """

    def __init__(
        self,
        model_name: str,
        max_length: int = 512,
        overlap: int = 128,
        separator: str = "",
        revision: Optional[str] = None,
        even: bool = False,
    ) -> None:
        if not 0 < overlap <= max_length // 2:
            raise ConfigurationError("overlap must be above 0, and at most half of max_length")
        tokenizer = load_tokenizer(find_encoder(model_name, revision))
        super().__init__(RunningText(tokenizer, max_length, overlap, separator, even))
