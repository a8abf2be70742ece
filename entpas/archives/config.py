"""Refuses a config that would make AllenNLP import code, or load another archive."""

import importlib.util
from typing import Any

from allennlp.models import Model

from entpas.named_model import NamedModel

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
