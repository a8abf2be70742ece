"""Optional dependencies. They are imported late, since AllenNLP imports every module of a plugin."""

import importlib
from types import ModuleType
from typing import Any

from entpas.errors import EntpasError


def import_training_extra(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise EntpasError(f'this needs {name}; in the entpas checkout, run: pip install ".[train]"') from error


def load_sudachi_dictionary() -> Any:
    import_training_extra("sudachidict_small")
    return import_training_extra("sudachipy").Dictionary(dict="small")
