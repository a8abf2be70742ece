"""Reads weights, and nothing else that a pickle can hold. torch 1.12 has no `weights_only`."""

import pickle
import re
import zipfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor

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
