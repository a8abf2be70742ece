"""Starts a model from one with another transformer, so that only the adapters have to learn from nothing."""

import random
from collections.abc import Iterator
from typing import Any

import torch
from allennlp.data import Batch, Instance
from allennlp.models import Model
from allennlp.nn.util import move_to_device
from allennlp.training import GradientDescentTrainer, TrainerCallback
from torch import Tensor, nn

from entpas.pretrained import find_archive
from entpas.zoo.archives import load_checked
from entpas.zoo.training.fine_tuning import StartFromArchive

_RENEWED = ("encoder.word_embedder.token_embedder_subwords.", "encoder.phrase_map.")
_RIDGE = 0.05


@TrainerCallback.register("start_from_other_encoder")
class StartFromOtherEncoder(StartFromArchive):
    """Takes the archive's weights but for its transformer's, and fits the map from words to phrases by least squares.

    The parts above that map then see nearly the vectors that they were trained on. Both transformers must cut text into
    the same subwords, as the sizes of XLM-R do.

    # Parameters

    num_phrases : how many phrases of the training data the map is fitted on.
    """

    def __init__(self, serialization_dir: str, archive: str, num_phrases: int = 10_000) -> None:
        super().__init__(serialization_dir, archive)
        self._num_phrases = num_phrases

    def _start(self, trainer: GradientDescentTrainer) -> None:
        new: Any = trainer.model
        old = load_checked(find_archive(self._archive)).model.to(trainer.cuda_device)
        kept = {name: weight for name, weight in old.state_dict().items() if not name.startswith(_RENEWED)}
        new.load_state_dict(new.state_dict() | kept)
        inputs, targets = [], []
        # The new model's dropout is on, so that the map does not lean on a few dimensions.
        old.eval(), new.train()
        for tensors in self._sample(list(trainer.data_loader.iter_instances()), trainer.cuda_device):
            inputs.append(_through_phrase_map(new, tensors)[0])
            targets.append(_through_phrase_map(old, tensors)[1])
        fit_linear(new.encoder.phrase_map, torch.cat(inputs), torch.cat(targets))

    def _sample(self, instances: list[Instance], device: torch.device) -> Iterator[dict[str, Any]]:
        """Batches of one, which have no padding."""
        num_phrases = 0
        for instance in random.Random(0).sample(instances, len(instances)):
            tensors: dict[str, Any] = Batch([instance]).as_tensor_dict()
            if size := len(tensors["document"][0].phrases):
                yield move_to_device(tensors, device)
            if (num_phrases := num_phrases + size) >= self._num_phrases:
                return


def _through_phrase_map(model: Model, tensors: dict[str, Any]) -> tuple[Tensor, Tensor]:
    """What goes into the map and what comes out. Shapes: (phrases, 3 * word_dim) and (phrases, phrase_dim)"""
    encoder: Any = model.encoder
    seen = []
    hook = encoder.phrase_map.register_forward_hook(lambda _, given, made: seen.append((given[0][0], made[0])))
    with hook, torch.no_grad():
        model.score(**tensors)  # type: ignore[operator]
    return seen[0]


def fit_linear(linear: nn.Linear, inputs: Tensor, targets: Tensor) -> None:
    """Ridge regression, with a penalty in step with each input's variance."""
    inputs, targets = inputs.double(), targets.double()
    centred = inputs - inputs.mean(dim=0)  # (rows, in_features)
    products = centred.T @ centred
    weight = torch.linalg.solve(products + torch.diag(_RIDGE * products.diag() + 1e-6), centred.T @ targets).T
    with torch.no_grad():
        linear.weight.copy_(weight)
        linear.bias.copy_(targets.mean(dim=0) - weight @ inputs.mean(dim=0))
