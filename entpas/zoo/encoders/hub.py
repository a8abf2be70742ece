"""Gets encoders from the Hugging Face hub, or from a folder."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allennlp.common import cached_transformers
from allennlp.modules.token_embedders import PretrainedTransformerMismatchedEmbedder

from entpas.errors import ModelError

NO_HUB_CODE: dict[str, Any] = {"trust_remote_code": False}


def load_embedder(
    model_name: str, max_length: int, train_parameters: bool, attention: str | None
) -> PretrainedTransformerMismatchedEmbedder:
    """AllenNLP's embedder, around the encoder as transformers loaded it.

    AllenNLP would cache that encoder and use a copy. But its weights are mapped from their file, so with no copy only
    the rows of the vocabulary that a text uses take up memory.
    """
    options: dict[str, Any] = NO_HUB_CODE | ({"attn_implementation": attention} if attention else {})
    with fetching(model_name):
        cached_transformers._model_cache.clear()  # what is there belongs to others
        encoder = cached_transformers.get(model_name, make_copy=False, **options)
        encoder.__deepcopy__ = lambda memo: encoder
        try:
            return PretrainedTransformerMismatchedEmbedder(
                model_name,
                max_length,
                train_parameters=train_parameters,
                tokenizer_kwargs=NO_HUB_CODE,
                transformer_kwargs=options,
            )
        finally:
            del encoder.__deepcopy__
            cached_transformers._model_cache.clear()


@contextmanager
def fetching(model_name: str) -> Iterator[None]:
    logging.getLogger("transformers.modeling_utils").addFilter(_is_not_about_renaming)
    try:
        yield
    except OSError as error:
        raise ModelError(
            f"cannot get the encoder {model_name}. It is downloaded from huggingface.co on first use: check its "
            "name and your connection, or copy another machine's Hugging Face cache here and set HF_HOME to it"
        ) from error


def _is_not_about_renaming(record: logging.LogRecord) -> bool:
    """transformers 4.43 warns of each of BERT's weights named gamma or beta."""
    return "will be renamed internally" not in record.getMessage()
