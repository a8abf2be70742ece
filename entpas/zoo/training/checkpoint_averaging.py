import logging
from pathlib import Path
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.nn.util import dist_reduce_sum
from allennlp.training import GradientDescentTrainer, TrainerCallback
from allennlp.training.util import get_metrics

logger = logging.getLogger(__name__)

_VALIDATION = "validation_"


@TrainerCallback.register("checkpoint_averaging")
class CheckpointAveraging(TrainerCallback):
    """Makes the archived model the mean of the epochs with the best validation metric (Chen et al. 2017).

    That mean is validated, and its figures become `best_validation_*`, which describe the archive in any run. Those of
    the best single epoch move to `best_epoch_validation_*`.
    """

    def __init__(self, serialization_dir: str, num_checkpoints: int = 5) -> None:
        super().__init__(serialization_dir)
        if num_checkpoints < 1:
            raise ConfigurationError("num_checkpoints must be 1 or more")
        self._num_checkpoints = num_checkpoints
        self._weights = Path(serialization_dir) / "best.th"
        self._folder = Path(serialization_dir) / "best_epochs"
        self._best: list[tuple[float, int]] = []  # score and epoch

    def on_epoch(
        self, trainer: GradientDescentTrainer, metrics: dict[str, Any], epoch: int, is_primary: bool = True, **_: Any
    ) -> None:
        if not is_primary:
            return
        validation = {name.removeprefix(_VALIDATION): metrics[name] for name in metrics if name.startswith(_VALIDATION)}
        # With no validation data every epoch ties, and the last ones win.
        score = trainer._metric_tracker.combined_score(validation) if validation else 0.0
        # An epoch that loses its place now is deleted next time: until the trainer saves, recovery still needs it.
        self._delete_others()
        self._folder.mkdir(exist_ok=True)
        torch.save(trainer.model.state_dict(), self._file(epoch))
        self._best = sorted([*self._best, (score, epoch)], reverse=True)[: self._num_checkpoints]

    def on_end(
        self,
        trainer: GradientDescentTrainer,
        metrics: dict[str, Any] | None = None,
        epoch: int | None = None,
        is_primary: bool = True,
        **_: Any,
    ) -> None:
        if metrics is None:  # The run was interrupted.
            return
        if self._best:  # Only the primary worker has any.
            metrics["averaged_epochs"] = self._average(trainer)
        if trainer._validation_data_loader is None:
            return
        if is_distributed():
            torch.distributed.barrier()  # Every worker validates its share, once the mean is saved.
            trainer.model.load_state_dict(torch.load(self._weights, map_location="cpu"))
        for name, value in _validate(trainer, epoch or 0).items():
            metrics[f"best_epoch_{_VALIDATION}{name}"] = metrics.get(f"best_{_VALIDATION}{name}")
            metrics[f"best_{_VALIDATION}{name}"] = value

    def _average(self, trainer: GradientDescentTrainer) -> list[int]:
        """Gives the model the mean, saves that as the weights to archive, and returns its epochs."""
        epochs = sorted(epoch for _, epoch in self._best)
        states = [torch.load(self._file(epoch), map_location="cpu") for epoch in epochs]
        averaged = states[-1]
        for name, _parameter in trainer.model.named_parameters():
            averaged[name] = torch.stack([state[name] for state in states]).mean(dim=0)
        trainer.model.load_state_dict(averaged)
        self._weights.unlink(missing_ok=True)  # it may be a hard link to a checkpoint
        torch.save(averaged, self._weights)
        self._delete_others()
        logger.info("Averaged the parameters of epochs %s", epochs)
        return epochs

    def _file(self, epoch: int) -> Path:
        return self._folder / f"{epoch}.th"

    def _delete_others(self) -> None:
        for file in set(self._folder.glob("*.th")) - {self._file(epoch) for _, epoch in self._best}:
            file.unlink()

    def state_dict(self) -> dict[str, Any]:
        return {"best": self._best}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._best = state_dict["best"]


@torch.no_grad()
def _validate(trainer: GradientDescentTrainer, epoch: int) -> dict[str, float]:
    """As the trainer does after an epoch, except that a moving average does not stand in for the model's weights."""
    moving_average, trainer._moving_average = trainer._moving_average, None
    loss, penalty, batches = trainer._validation_loss(epoch)
    trainer._moving_average = moving_average
    loss, batches = dist_reduce_sum(loss), dist_reduce_sum(batches)
    penalty = None if penalty is None else dist_reduce_sum(penalty)
    return get_metrics(trainer.model, loss, penalty, None, None, batches, reset=True)
