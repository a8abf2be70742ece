from collections.abc import Mapping
from typing import Any, Optional

import torch
from allennlp.common.util import is_distributed
from allennlp.data import Vocabulary
from allennlp.models import Model

FORMAT_VERSION = 1
"""Of archives. Raise it with any change that an older release could not load, and migrate the older ones."""


def check_format(weights: Mapping[str, Any]) -> None:
    if (version := int(weights.get("format_version", 1))) > FORMAT_VERSION:
        raise ValueError(f"it has format version {version}, and this entpas reads up to {FORMAT_VERSION}; upgrade it")


def _involve_every_parameter(model: torch.nn.Module, _: Any, output: dict[str, Any]) -> None:
    """Distributed training fails when a worker's batch leaves a parameter with no gradient."""
    if model.training and is_distributed():
        output["loss"] = output["loss"] + 0 * sum(each.sum() for each in model.parameters() if each.requires_grad)


class NamedModel(Model):
    """The base of every model here.

    # Parameters

    name, version : what JSON output calls the model. By default its registered name, and no version.
    """

    def __init__(
        self, vocab: Vocabulary, name: Optional[str] = None, version: Optional[str] = None, **kwargs: Any
    ) -> None:
        super().__init__(vocab, **kwargs)
        registered = (each for each in Model.list_available() if Model.resolve_class_name(each)[0] is type(self))
        self.identity = {"name": name or next(registered, type(self).__name__), "version": version}
        self.register_buffer("format_version", torch.tensor(FORMAT_VERSION))
        self.register_forward_hook(_involve_every_parameter)

    def load_state_dict(self, state_dict: Mapping[str, Any], *_: Any, **__: Any) -> Any:
        """Always strict: AllenNLP's loader overlooks any missing weight once a model holds a transformer."""
        check_format(state_dict)
        return super().load_state_dict({**state_dict, "format_version": self.get_buffer("format_version")}, strict=True)
