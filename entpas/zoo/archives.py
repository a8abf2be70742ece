"""Loads a model archive without trusting it.

AllenNLP's loader unpacks any path, runs the config as Jsonnet, imports any class that it names, and may unpickle
anything. So it is given a copy of the parts that it needs, once they are checked.
"""

import gzip
import importlib.util
import json
import pickle
import re
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from allennlp.common.util import import_module_and_submodules
from allennlp.models import Model
from allennlp.models.archival import CONFIG_NAME, Archive, load_archive
from torch import Tensor

from entpas.errors import EntpasError, ModelError
from entpas.zoo.named_model import NamedModel, check_format

WEIGHTS_NAME = "weights.th"
_PART = re.compile(r"config\.json|weights\.th|vocabulary/\w[\w.-]*")
_UNKNOWN_PART = re.compile(r"'?([^ ']+)'? (?:not in acceptable choices|is not a registered name)")
_IF_YOUR_OWN = "If it is your own, name its module with --include-package, or in Python import that first"


def import_parts(package: str) -> None:
    """Only the user names a package to import, and never an archive. It may be in the working folder."""
    import_module_and_submodules(package)


def load_checked(path: Path, cuda_device: int = -1) -> Archive:
    with unpacked(path) as folder:
        return load_archive(folder, cuda_device)


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """A temporary folder with the checked parts of an archive, or of the folder of a training run."""
    with TemporaryDirectory(prefix="entpas-") as name:
        folder = Path(name)
        try:
            _unpack(path / "model.tar.gz" if path.is_dir() else path, folder)
            check_format(read_weights(folder / WEIGHTS_NAME))
            config = check_config(json.loads((folder / CONFIG_NAME).read_bytes()))
            (folder / CONFIG_NAME).write_text(json.dumps(config), encoding="ascii")
            yield folder
        except (EntpasError, MemoryError):
            raise
        except Exception as error:  # tar, gzip, JSON, pickle, torch and AllenNLP each have errors of their own
            if isinstance(error, OSError) and error.errno:  # a full disk, say, is no fault of the archive
                raise
            raise ModelError(f"{path}: cannot load this as a model archive: {_explain(error)}") from error


def _explain(error: Exception) -> str:
    """AllenNLP's message for an unknown part lists every known one, and suggests a way that is refused here."""
    if unknown := _UNKNOWN_PART.match(str(error)):
        return f"it has a part of the type {unknown[1]}, which entpas lacks. {_IF_YOUR_OWN}"
    return str(error)


def _unpack(path: Path, folder: Path) -> None:
    (folder / "vocabulary").mkdir()
    try:
        with gzip.open(path) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
            for member in archive:
                if member.isfile() and _PART.fullmatch(member.name) and (content := archive.extractfile(member)):
                    with open(folder / member.name, "wb") as copy:
                        shutil.copyfileobj(content, copy)
            while stream.read(2**20):  # gzip's checksum is at the very end, past what tar reads
                pass
    except (EOFError, tarfile.TarError, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"it is damaged or cut short, or no .tar.gz file ({error})") from error
    if missing := [part for part in (CONFIG_NAME, WEIGHTS_NAME) if not (folder / part).exists()]:
        raise ValueError(f"it has no {missing[0]}")


_SECTIONS = ("dataset_reader", "validation_dataset_reader", "model")
_DROPPED_AT_LOAD = ("initializer", "pretrained_file")
# Each names an archive, a pickle, or code on the hub.
_LOADERS = ("_pretrained", "archive_file", "override_weights_file", "weights_file_path", "trust_remote_code")


def check_config(config: dict[str, Any]) -> dict[str, Any]:
    """Returns the sections that loading needs."""
    kind = config["model"]["type"]
    model_class = Model.by_name(kind) if kind in Model.list_available() else None
    if not (isinstance(model_class, type) and issubclass(model_class, NamedModel)):
        raise ValueError(f"its model, {kind!r}, is not one of entpas's. {_IF_YOUR_OWN}")
    checked = {section: _check(config[section]) for section in _SECTIONS if section in config}
    tokens = {key: value for key, value in config.get("vocabulary", {}).items() if key.endswith("_token")}
    return checked | {"vocabulary": tokens}


def _check(value: Any) -> Any:
    if isinstance(value, dict):
        if loaders := [key for key in _LOADERS if value.get(key)]:
            raise ValueError(f"its config has {loaders[0]!r}, which would load more than the archive")
        return {key: _check(inner) for key, inner in value.items() if key not in _DROPPED_AT_LOAD}
    if isinstance(value, list):
        return list(map(_check, value))
    if isinstance(value, str) and _is_import(value):
        raise ValueError(f"its config names the Python object {value!r}, and only registered names are loaded")
    return value


def _is_import(text: str) -> bool:
    """Any string may stand for a part, and AllenNLP imports an unregistered one that has a dot."""
    package, dot, _ = text.partition(".")
    return bool(package and dot) and importlib.util.find_spec(package) is not None


def read_weights(path: Path) -> dict[str, Tensor]:
    try:
        return torch.load(path, map_location="cpu", weights_only=True)
    except pickle.UnpicklingError as error:
        raise ValueError("its weights hold something that is no tensor") from error
