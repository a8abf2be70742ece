"""A model's name or archive to a Predictor."""

import importlib
import importlib.util
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from entpas.ello.pronouns import ELLO
from entpas.errors import ModelError
from entpas.pretrained import DEFAULT_ELLO_MODEL, DEFAULT_MODEL, find_archive

if TYPE_CHECKING:
    from allennlp.models.archival import Archive

    from entpas.zoo.ello.predictor import ElloPredictor
    from entpas.zoo.japanese.predictor import JapanesePredictor


def load_japanese(
    model: Path | str = DEFAULT_MODEL,
    cuda_device: int = -1,
    preprocessor: Mapping[str, Any] | None = None,
    min_probability: float = 0.0,
) -> "JapanesePredictor":
    """`model` is the name of a shipped Japanese model, or the path of an archive that `allennlp train` wrote.

    `preprocessor` changes the stages that parse raw text, as in `{"parser": "runs/parser/model.tar.gz"}`.
    Answers less likely than `min_probability` are left out.
    """
    return _load(model, cuda_device, "japanese", "Japanese", preprocessor=preprocessor, min_probability=min_probability)


def load_ello(
    model: Path | str = DEFAULT_ELLO_MODEL, cuda_device: int = -1, pronouns: Sequence[str] = ELLO
) -> "ElloPredictor":
    """The same for Spanish. `pronouns` are the words to resolve."""
    return _load(model, cuda_device, "ello", "Spanish", pronouns=pronouns)


def is_light(model: Path | str) -> bool:
    """Whether a second copy of a model starts in a moment and takes little memory, so that a second process pays."""
    return model == DEFAULT_MODEL


def import_plugin() -> None:
    if not all(map(importlib.util.find_spec, ("allennlp", "allennlp_models"))):
        raise ModelError("AllenNLP is missing; run: pip install --no-deps allennlp allennlp-models")
    # Read as torch loads. Threads that spin as they wait are 20 times slower once another program has a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # AllenNLP's dependencies warn of their own deprecations
        importlib.import_module("entpas.plugin")


def open_archive(model: Path | str, cuda_device: int = -1) -> "Archive":
    path = find_archive(model)
    import_plugin()
    import torch

    from entpas.zoo.archives import load_checked

    if cuda_device >= torch.cuda.device_count():
        raise ModelError(f"there is no GPU cuda:{cuda_device}; PyTorch finds {torch.cuda.device_count()} here")
    return load_checked(path, cuda_device)


def _load(model: Path | str, cuda_device: int, predictor: str, language: str, **arguments: Any) -> Any:
    archive = open_archive(model, cuda_device)
    from allennlp.predictors import Predictor

    if archive.model.default_predictor != predictor:
        raise ModelError(f"{model}: this is not one of entpas's {language} models")
    return Predictor.from_archive(archive, extra_args=arguments)
