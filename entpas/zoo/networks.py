"""A model archive as a Network, so that the language packages run it as they run an exported model."""

import os
from pathlib import Path
from typing import Any

import torch
from allennlp.data import Batch, DatasetReader, Instance
from allennlp.models import Model
from allennlp.nn.util import move_to_device

from entpas.errors import ModelError
from entpas.runtime.exported import open_model
from entpas.runtime.network import Arrays, Description, Network, Words
from entpas.zoo.archives import load_checked
from entpas.zoo.named_model import NamedModel, to_numpy
from entpas.zoo.word_reader import WordReader


class TorchNetwork:
    def __init__(self, model: Model, reader: DatasetReader, origin: tuple[Path, int] | None = None) -> None:
        """`origin` is its archive and its device, from which a pickled copy is loaded again."""
        assert isinstance(model, NamedModel)
        assert isinstance(reader, WordReader)
        self.model, self.reader, self._origin = model.eval(), reader, origin
        self.description = Description(model.kind, model.identity, reader.settings() | model.settings())
        self._process = os.getpid()

    def __reduce__(self) -> tuple[Any, tuple]:
        if self._origin is None:
            return TorchNetwork, (self.model, self.reader)
        return open_archive, self._origin

    def tensors(self, words: Words | None, arrays: Arrays) -> dict[str, Any]:
        """The arguments of a graph."""
        tensors: dict[str, Any] = {name: torch.from_numpy(array) for name, array in arrays.items()}
        if words is not None:
            batch = Batch([Instance(self.reader.words_field(example)) for example in words])
            for instance in batch:
                self.reader.apply_token_indexers(instance)
            batch.index_instances(self.model.vocab)
            tensors |= batch.as_tensor_dict()
        return move_to_device(tensors, self.model._get_prediction_device())

    def run(self, graph: str, words: Words | None, arrays: Arrays) -> Arrays:
        if os.getpid() != self._process:
            torch.set_num_threads(1)  # after a fork, torch would wait for threads that are gone
        with torch.no_grad():
            return to_numpy(getattr(self.model, graph)(**self.tensors(words, arrays)))


def open_archive(path: Path, cuda_device: int = -1) -> TorchNetwork:
    if cuda_device >= torch.cuda.device_count():
        raise ModelError(f"there is no GPU cuda:{cuda_device}; PyTorch finds {torch.cuda.device_count()} here")
    archive = load_checked(path, cuda_device)
    return TorchNetwork(archive.model, archive.validation_dataset_reader, (path.absolute(), cuda_device))


def open_network(model: Path | str, *kinds: str, cuda_device: int = -1) -> Network:
    """Any model that readers and predictors use beside their own, such as the parser or a teacher."""
    return open_model(model, kinds, cuda_device, open_archive)
