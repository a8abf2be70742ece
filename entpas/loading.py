"""A model's name or archive to a Predictor."""

import importlib
import importlib.util
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from entpas.errors import EntpasError, InputError
from entpas.pretrained import DEFAULT_MODEL, find_archive

if TYPE_CHECKING:
    from entpas.japanese.predictors import JapanesePredictor


def load_predictor(model: Path | str = DEFAULT_MODEL, cuda_device: int = -1) -> "JapanesePredictor":
    """`model` is the name of a shipped model, or the path of an archive that `allennlp train` wrote."""
    path = find_archive(model)
    if not all(map(importlib.util.find_spec, ("allennlp", "allennlp_models"))):
        raise EntpasError("AllenNLP is missing; run: pip install --no-deps allennlp allennlp-models")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # AllenNLP's dependencies warn of their own deprecations
        importlib.import_module("entpas.plugin")
    from allennlp.models.archival import load_archive

    from entpas.japanese.predictors import JapanesePredictor

    try:
        archive = load_archive(path, cuda_device)
    except Exception as error:  # tar, gzip, JSON, pickle and torch each have errors of their own
        raise InputError(str(path), None, f"cannot load this as a model archive: {error}") from error
    predictor = JapanesePredictor.from_archive(archive)
    if not isinstance(predictor, JapanesePredictor):
        raise InputError(str(path), None, "this is not one of entpas's Japanese models")
    return predictor
