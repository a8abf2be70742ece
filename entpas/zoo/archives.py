"""Loads a model archive without trusting it.

AllenNLP's loader unpacks any path, runs the config as Jsonnet, imports any class that it names, and may unpickle
anything. So it is given a copy of the parts that it needs, once they are checked.
"""

import importlib.util
import json
import pickle
import re
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import torch
from allennlp.models import Model
from allennlp.models.archival import CONFIG_NAME, Archive, load_archive
from torch import Tensor

from entpas.errors import EntpasError, ModelError
from entpas.zoo.named_model import NamedModel, check_format

WEIGHTS_NAME = "weights.th"
_PART = re.compile(r"config\.json|weights\.th|vocabulary/\w[\w.-]*")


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
        except EntpasError:
            raise
        except Exception as error:  # tar, gzip, JSON, pickle, torch and AllenNLP each have errors of their own
            raise ModelError(f"{path}: cannot load this as a model archive: {error}") from error


def _unpack(path: Path, folder: Path) -> None:
    (folder / "vocabulary").mkdir()
    try:
        with tarfile.open(path, "r:gz") as archive:
            for member in archive:
                if member.isfile() and _PART.fullmatch(member.name) and (content := archive.extractfile(member)):
                    with open(folder / member.name, "wb") as copy:
                        shutil.copyfileobj(content, copy)
    except (EOFError, tarfile.TarError) as error:
        raise ValueError(f"it is cut short, or no .tar.gz file ({error})") from error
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
        raise ValueError(f"its model, {kind!r}, is not one of entpas's")
    checked = {section: _check(config[section]) for section in _SECTIONS if section in config}
    tokens = {key: value for key, value in config.get("vocabulary", {}).items() if key.endswith("_token")}
    return checked | {"vocabulary": tokens}


def _check(value: Any) -> Any:
    if isinstance(value, dict):
        if loaders := [key for key in _LOADERS if value.get(key)]:
            raise ValueError(f"its config has {loaders[0]!r}, which would load more than the archive")
        return {key: _check(each) for key, each in value.items() if key not in _DROPPED_AT_LOAD}
    if isinstance(value, list):
        return list(map(_check, value))
    if isinstance(value, str) and _is_import(value):
        raise ValueError(f"its config names the Python object {value!r}, and only registered names are loaded")
    return value


def _is_import(text: str) -> bool:
    """Any string may stand for a part, and AllenNLP imports an unregistered one that has a dot."""
    package, dot, _ = text.partition(".")
    return bool(package and dot) and importlib.util.find_spec(package) is not None


_ALLOWED = re.compile(r"collections\.OrderedDict|torch\._utils\._rebuild_tensor_v2|torch\.[A-Za-z0-9]+Storage")


class _TensorUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if not _ALLOWED.fullmatch(f"{module}.{name}"):
            raise ValueError(f"its weights hold {module}.{name}, which is no tensor")
        return super().find_class(module, name)


def read_weights(path: Path) -> dict[str, Tensor]:
    # torch.load would run a TorchScript file, which is a zip with these constants in it.
    with zipfile.ZipFile(path) as records:
        if any(name.endswith("constants.pkl") for name in records.namelist()):
            raise ValueError("its weights are a TorchScript program")
    unpickling = SimpleNamespace(__name__=__name__, Unpickler=_TensorUnpickler)  # with no `load`, for old formats
    options: dict[str, Any] = {} if torch.__version__ < "1.13" else {"weights_only": False}
    return torch.load(path, map_location="cpu", pickle_module=unpickling, **options)
