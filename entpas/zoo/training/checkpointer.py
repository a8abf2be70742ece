"""Recovers a run whose last checkpoint was cut short."""

from contextlib import suppress
from zipfile import is_zipfile

from allennlp.training import Checkpointer
from allennlp.training.trainer import TrainerCheckpoint


@Checkpointer.register("kill_safe")
class KillSafeCheckpointer(Checkpointer):
    """AllenNLP's own cannot recover a run that was killed as it saved. This one goes back to the checkpoint before."""

    def load_checkpoint(self) -> TrainerCheckpoint | None:
        for point in sorted(self._find_all_checkpoints(), reverse=True):
            # Each is a zip file, whose directory is written last.
            if is_zipfile(self._model_state_path(*point)) and is_zipfile(self._training_state_path(*point)):
                break
            with suppress(FileNotFoundError):  # another worker may have been quicker
                self._remove_checkpoint(*point)
        return super().load_checkpoint()
