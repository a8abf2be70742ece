"""A model's name or file to something that analyses text. Only an archive needs torch."""

import os
import warnings
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from entpas.ello.lexicon import ELLO
from entpas.errors import EntpasError, SettingError, import_extra
from entpas.pretrained import DEFAULT_ELLO_MODEL, DEFAULT_MODEL, find_model
from entpas.runtime.model_file import check_archive, is_exported, read_manifest

# Each language, and ONNX Runtime, is imported when it is needed, so that `import entpas` takes no time.
if TYPE_CHECKING:
    from entpas.ello.resolver import Resolver
    from entpas.japanese.analyzer import Analyzer
    from entpas.runtime.network import Network


def load_japanese(
    model: Path | str = DEFAULT_MODEL,
    cuda_device: int = -1,
    preprocessor: Mapping[str, Any] | None = None,
    min_probability: float = 0.0,
) -> "Analyzer":
    """Loads a Japanese model: a shipped one by its name, an exported file, or an archive of `allennlp train`.

    `cuda_device` is the number of a GPU, or -1 for the CPU. `preprocessor` changes the stages that parse raw text, as
    in `{"parser": "runs/parser/model.tar.gz"}`. Answers less likely than `min_probability` are left out.
    """
    from entpas.japanese.analyzer import Analyzer
    from entpas.japanese.parsing.pipeline import Preprocessor

    _check_probability(min_probability)
    open_on_device = partial(open_network, cuda_device=cuda_device)
    network = open_on_device(model, "japanese")
    return Analyzer(network, partial(Preprocessor, open_on_device, preprocessor), min_probability)


def load_ello(
    model: Path | str = DEFAULT_ELLO_MODEL,
    cuda_device: int = -1,
    pronouns: Sequence[str] = ELLO,
    min_probability: float = 0.0,
) -> "Resolver":
    """Loads a Spanish model in the same way. `pronouns` are the words to resolve, or one word."""
    from entpas.ello.resolver import Resolver

    _check_probability(min_probability)
    return Resolver(open_network(model, "span", "sacre", cuda_device=cuda_device), pronouns, min_probability)


def _check_probability(min_probability: float) -> None:
    if not 0 <= min_probability <= 1:
        raise SettingError(f"min_probability must be from 0 to 1, such as 0.8, not {min_probability!r}")


def open_network(model: Path | str, *kinds: str, cuda_device: int = -1) -> "Network":
    from entpas.runtime.exported import open_model

    return open_model(model, kinds, cuda_device, _open_archive)


def is_light(model: Path | str) -> bool:
    """Whether a second copy of a model starts in a moment and takes little memory, so that a second process pays."""
    return is_exported(path := find_model(model)) and read_manifest(path)["encoder"] is None


def import_zoo(module: str) -> ModuleType:
    """Imports a module of `entpas.zoo`, and all that registers with AllenNLP, or says how to install that."""
    # torch reads these as it loads. Threads that spin as they wait are 20 times slower once another program has a
    # core, and by default it keeps hundreds of megabytes of LSTM kernels, one for each shape of input.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    for capacity in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(capacity, "16")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # AllenNLP's dependencies warn of their own deprecations
        import_extra("entpas.plugin", "train")
        return import_extra(f"entpas.zoo.{module}", "train")


@cache
def include_package(name: str) -> None:
    """Imports a user's module or package as `allennlp --include-package` does, so that its parts register."""
    archives = import_zoo("archives")
    try:
        archives.import_parts(name)
    except Exception as error:  # A user's code may raise anything.
        raise EntpasError(f"cannot import {name}: {type(error).__name__}: {error}") from error


def _open_archive(path: Path, cuda_device: int) -> "Network":
    check_archive(path)
    return import_zoo("networks").open_archive(path, cuda_device)
