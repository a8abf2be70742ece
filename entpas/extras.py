"""Optional dependencies. They are imported late, since AllenNLP imports every module of a plugin."""

import importlib
from types import ModuleType
from typing import Any

from entpas.errors import EntpasError


def import_extra(name: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise EntpasError(f'this needs {name}; in the entpas checkout, run: pip install ".[{extra}]"') from error


def load_sudachi_dictionary() -> Any:
    import_extra("sudachidict_small", "train")
    return import_extra("sudachipy", "train").Dictionary(dict="small")
