"""Starts training from an archive. AllenNLP's own `from_archive` makes a model that needs the old archive to load."""

from collections.abc import Iterable
from typing import Any, Optional

import torch
from allennlp.data import Instance, Vocabulary
from allennlp.training import GradientDescentTrainer, TrainerCallback

from entpas.pretrained import find_archive
from entpas.zoo.archives import WEIGHTS_NAME, read_weights, unpacked


@Vocabulary.register("of_archive", constructor="of_archive")
class ArchiveVocabulary(Vocabulary):
    @classmethod
    def of_archive(
        cls, archive: str, instances: Iterable[Instance] = (), extend: Optional[dict[str, int]] = None
    ) -> Vocabulary:
        """`archive` is a shipped model's name, or a path. Each namespace of `extend` gains the labels that are seen
        that many times."""
        with unpacked(find_archive(archive)) as folder:
            vocabulary = Vocabulary.from_files(folder / "vocabulary")
        if extend:
            seen = Vocabulary.from_instances(instances, min_count=extend)
            for namespace in extend:
                vocabulary.add_tokens_to_namespace(list(seen.get_token_to_index_vocabulary(namespace)), namespace)
        return vocabulary


@TrainerCallback.register("start_from_archive")
class StartFromArchive(TrainerCallback):
    """Loads the archive's weights, unless a run is being recovered. The model must have all its parts, at their sizes.

    It may have more. A new part starts as it was made. A map with more inputs or outputs gives the new ones no
    weight, so they must come last, as the clue `voices` does by its name.
    """

    def __init__(self, serialization_dir: str, archive: str) -> None:
        super().__init__(serialization_dir)
        self._archive, self._started = archive, False

    def on_start(self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any) -> None:
        super().on_start(trainer, is_primary)
        if not self._started:
            self._start(trainer)
        self._started = True

    def _start(self, trainer: GradientDescentTrainer) -> None:
        with unpacked(find_archive(self._archive)) as folder:
            weights = read_weights(folder / WEIGHTS_NAME)
        trainer.model.load_state_dict(_grown(weights, trainer.model))

    def state_dict(self) -> dict[str, Any]:
        return {"started": self._started}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._started = state_dict["started"]


def _grown(weights: dict[str, torch.Tensor], model: torch.nn.Module) -> dict[str, torch.Tensor]:
    grown = model.state_dict() | weights
    for name, parameter in model.named_parameters():
        if name in weights and parameter.dim() == weights[name].dim():
            added = [max(new - old, 0) for new, old in zip(parameter.shape, weights[name].shape, strict=True)]
            grown[name] = torch.nn.functional.pad(weights[name], [side for n in reversed(added) for side in (0, n)])
    return grown
