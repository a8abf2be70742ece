from typing import Any

from allennlp.training import GradientDescentTrainer, TrainerCallback


@TrainerCallback.register("sampling_schedule")
class SamplingSchedule(TrainerCallback):
    """Keeps `model.epoch` at the number of finished epochs. `track_epoch_callback` forgets it on recovery."""

    def __init__(self, serialization_dir: str) -> None:
        super().__init__(serialization_dir)
        self._epoch = 0

    def on_start(self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any) -> None:
        super().on_start(trainer, is_primary)
        trainer.model.epoch = self._epoch  # type: ignore[assignment]

    def on_epoch(
        self, trainer: GradientDescentTrainer, metrics: dict[str, Any], epoch: int, is_primary: bool = True, **_: Any
    ) -> None:
        self._epoch = epoch + 1
        self.on_start(trainer, is_primary)

    def state_dict(self) -> dict[str, Any]:
        return {"epoch": self._epoch}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._epoch = state_dict["epoch"]
