"""Lets a part that starts from the training data follow `allennlp train --overrides`."""

import json
from pathlib import Path

from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import CONFIG_NAME


def corpus_of_run(corpus: str, train_data_path: str | None, serialization_dir: str | None) -> str:
    """`corpus`, or if that is the config's `train_data_path`, whatever the run has in its place.

    AllenNLP applies the overrides after Jsonnet has copied that path, and saves the result before it builds the model.
    """
    if corpus != train_data_path or serialization_dir is None:
        return corpus
    saved = Path(serialization_dir, CONFIG_NAME)
    if not saved.exists():  # A program builds the model itself, and so has no overrides.
        return corpus
    real = json.loads(saved.read_bytes())["train_data_path"]
    if not isinstance(real, str):
        raise ConfigurationError("train_data_path names several corpora, so give each initializer the corpus to read")
    return real
