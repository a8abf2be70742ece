"""The base of every model here, and the format of its weights."""

from collections.abc import Mapping
from typing import Any, ClassVar, Optional

import numpy as np
import torch
from allennlp.common.util import is_distributed
from allennlp.data import Vocabulary
from allennlp.models import Model

FORMAT_VERSION = 3
"""Of archives. Raise it with any change that an older release could not load, and migrate the older ones."""


def check_format(weights: Mapping[str, Any]) -> None:
    if (version := int(weights.get("format_version", 1))) > FORMAT_VERSION:
        raise ValueError(f"it has format version {version}, and this entpas reads up to {FORMAT_VERSION}; upgrade it")


def _from_format_1(weights: Mapping[str, Any], current: Mapping[str, Any]) -> dict[str, Any]:
    """It has another name for one of the parser's weights, no checksum of its encoder, and no counts by document."""
    migrated = {name.replace("clause_edges.", "bunsetsu_edges."): value for name, value in weights.items()}
    added = (".encoder_checksum", ".own_keys", ".own_counts")
    return {name: value for name, value in current.items() if name.endswith(added)} | migrated


def to_numpy(tensors: Mapping[str, torch.Tensor]) -> dict[str, np.ndarray]:
    """Scores for decoding, in full precision even if they were computed in less."""
    return {
        name: (tensor.float() if tensor.is_floating_point() else tensor).detach().cpu().numpy()
        for name, tensor in tensors.items()
    }


def _involve_every_parameter(model: torch.nn.Module, _: Any, output: dict[str, Any]) -> None:
    """Distributed training fails when a worker's batch leaves a parameter with no gradient."""
    if model.training and is_distributed():
        unchanged = sum(parameter.sum() for parameter in model.parameters() if parameter.requires_grad)
        output["loss"] = output["loss"] + 0 * unchanged


class NamedModel(Model):
    """A subclass has a method `score`, from tensors to a dict of tensors, which running and export both call.

    Its `forward` adds the loss, and outside training decodes the scores with the code of its language's package.

    # Parameters

    name, version : what JSON output calls the model. By default its registered name, and no version.
    """

    kind: ClassVar[str]
    """As in a network's `Description`."""

    def __init__(
        self, vocab: Vocabulary, name: Optional[str] = None, version: Optional[str] = None, **kwargs: Any
    ) -> None:
        super().__init__(vocab, **kwargs)
        registered = (known for known in Model.list_available() if Model.resolve_class_name(known)[0] is type(self))
        self.identity = {"name": name or next(registered, type(self).__name__), "version": version}
        self.register_buffer("format_version", torch.tensor(FORMAT_VERSION))
        self.register_forward_hook(_involve_every_parameter)

    def settings(self) -> dict[str, Any]:
        """What decoding needs to know of it, as JSON."""
        return {}

    def load_state_dict(self, state_dict: Mapping[str, Any], *_: Any, **__: Any) -> Any:
        """Always strict: AllenNLP's loader overlooks any missing weight once a model holds a transformer."""
        check_format(state_dict)
        if int(state_dict.get("format_version", 1)) == 1:
            state_dict = _from_format_1(state_dict, self.state_dict())
        return super().load_state_dict({**state_dict, "format_version": self.get_buffer("format_version")}, strict=True)
