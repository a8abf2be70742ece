import json

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.data.data_loaders import MultiProcessDataLoader
from allennlp.models.archival import load_archive
from allennlp.training import TrainerCallback
from allennlp.training.util import evaluate

from tests.support import DEV, config

WEIGHT = "entity_buffer.lstm.weight_ih"


class CrashError(Exception):
    pass


@TrainerCallback.register("test_spy")
class Spy(TrainerCallback):
    """Records each epoch's schedule and weights, and can crash in the middle of one."""

    crash_in = None
    schedule = {}
    weights = {}

    def on_batch(self, trainer, inputs, outputs, metrics, epoch, batch_number, is_training, **_):
        if epoch == Spy.crash_in:
            raise CrashError
        if is_training:
            Spy.schedule[epoch] = trainer.model.epoch

    def on_epoch(self, trainer, metrics, epoch, **_):
        Spy.weights[epoch] = trainer.model.state_dict()[WEIGHT].clone()


@pytest.mark.parametrize("crash_in", [None, 5], ids=["straight through", "recovered"])
def test_the_schedule_follows_the_epochs_and_the_archive_averages_the_best_five(tmp_path, crash_in):
    settings = "{ trainer+: { num_epochs: 8, validation_metric: '+loss', callbacks+: [{ type: 'test_spy' }] } }"
    Spy.crash_in, Spy.schedule, Spy.weights = crash_in, {}, {}
    if crash_in:
        with pytest.raises(CrashError):
            train_model(config("joint", settings), tmp_path)
        Spy.crash_in = None
    train_model(config("joint", settings), tmp_path, recover=bool(crash_in))

    assert Spy.schedule == {epoch: epoch for epoch in range(8)}
    # The highest loss counts as best here, so that epochs from before the crash are among the five.
    losses = [json.loads((tmp_path / f"metrics_epoch_{n}.json").read_text())["validation_loss"] for n in range(8)]
    best = sorted(sorted(range(8), key=losses.__getitem__)[-5:])
    assert best[0] < 5
    assert json.loads((tmp_path / "metrics.json").read_text())["averaged_epochs"] == best
    archived = load_archive(tmp_path / "model.tar.gz").model.state_dict()[WEIGHT]
    torch.testing.assert_close(archived, sum(Spy.weights[epoch] for epoch in best) / 5)


def test_the_best_figures_are_those_of_the_archive(tmp_path):
    settings = "{ validation_data_loader: { batch_size: 8 }, trainer+: { num_epochs: 3, validation_metric: '-loss' } }"
    train_model(config("base", settings), tmp_path)
    archive = load_archive(tmp_path / "model.tar.gz")
    loader = MultiProcessDataLoader(archive.validation_dataset_reader, str(DEV), batch_size=8)
    loader.index_with(archive.model.vocab)
    scores = evaluate(archive.model, loader)
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert {name: metrics[f"best_validation_{name}"] for name in scores} == pytest.approx(scores)
    best_epoch = json.loads((tmp_path / f"metrics_epoch_{metrics['best_epoch']}.json").read_text())
    assert metrics["best_epoch_validation_loss"] == best_epoch["validation_loss"] != pytest.approx(scores["loss"])
