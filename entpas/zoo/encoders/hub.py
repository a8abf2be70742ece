"""Loads an encoder's folder into AllenNLP."""

import logging
from pathlib import Path
from typing import Any

from allennlp.common import cached_transformers
from allennlp.modules.token_embedders import PretrainedTransformerMismatchedEmbedder

_NO_HUB_CODE: dict[str, Any] = {"trust_remote_code": False}


def load_tokenizer(folder: Path) -> str:
    """Its JSON, which transformers can also make from an older tokenizer's files."""
    return cached_transformers.get_tokenizer(str(folder), **_NO_HUB_CODE).backend_tokenizer.to_str()


def load_embedder(
    folder: Path, max_length: int, train_parameters: bool, attention: str | None
) -> PretrainedTransformerMismatchedEmbedder:
    """AllenNLP's embedder, around the encoder as transformers loaded it.

    AllenNLP would cache that encoder and use a copy. But its weights are mapped from their file, so with no copy only
    the rows of the vocabulary that a text uses take up memory.
    """
    logging.getLogger("transformers.modeling_utils").addFilter(_is_not_about_renaming)
    options: dict[str, Any] = _NO_HUB_CODE | ({"attn_implementation": attention} if attention else {})
    cached_transformers._model_cache.clear()  # what is there belongs to others
    encoder = cached_transformers.get(str(folder), make_copy=False, **options)
    encoder.__deepcopy__ = lambda memo: encoder
    try:
        return PretrainedTransformerMismatchedEmbedder(
            str(folder),
            max_length,
            train_parameters=train_parameters,
            tokenizer_kwargs=_NO_HUB_CODE,
            transformer_kwargs=options,
        )
    finally:
        del encoder.__deepcopy__
        cached_transformers._model_cache.clear()


def _is_not_about_renaming(record: logging.LogRecord) -> bool:
    """transformers 4.43 warns of each of BERT's weights named gamma or beta."""
    return "will be renamed internally" not in record.getMessage()
