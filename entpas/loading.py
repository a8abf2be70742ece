"""A model's name or archive to a Predictor."""

import importlib
import importlib.util
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from entpas.ello.pronouns import ELLO
from entpas.errors import EntpasError, InputError
from entpas.pretrained import DEFAULT_ELLO_MODEL, DEFAULT_MODEL, find_archive

if TYPE_CHECKING:
    from entpas.ello.predictors import ElloPredictor
    from entpas.japanese.predictors import JapanesePredictor


def load_predictor(model: Path | str = DEFAULT_MODEL, cuda_device: int = -1) -> "JapanesePredictor":
    """`model` is the name of a shipped Japanese model, or the path of an archive that `allennlp train` wrote."""
    return _load(model, cuda_device, "japanese", "Japanese")


def load_ello_predictor(
    model: Path | str = DEFAULT_ELLO_MODEL, cuda_device: int = -1, pronouns: Sequence[str] = ELLO
) -> "ElloPredictor":
    """The same for Spanish. `pronouns` are the words to resolve."""
    return _load(model, cuda_device, "ello", "Spanish", pronouns=pronouns)


def import_plugin() -> None:
    if not all(map(importlib.util.find_spec, ("allennlp", "allennlp_models"))):
        raise EntpasError("AllenNLP is missing; run: pip install --no-deps allennlp allennlp-models")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # AllenNLP's dependencies warn of their own deprecations
        importlib.import_module("entpas.plugin")


def _load(model: Path | str, cuda_device: int, predictor: str, language: str, **arguments: Any) -> Any:
    path = find_archive(model)
    import_plugin()
    from allennlp.models.archival import load_archive
    from allennlp.predictors import Predictor

    try:
        archive = load_archive(path, cuda_device)
    except EntpasError:
        raise
    except Exception as error:  # tar, gzip, JSON, pickle and torch each have errors of their own
        raise InputError(str(path), None, f"cannot load this as a model archive: {error}") from error
    if archive.model.default_predictor != predictor:
        raise InputError(str(path), None, f"this is not one of entpas's {language} models")
    return Predictor.from_archive(archive, extra_args=arguments)
