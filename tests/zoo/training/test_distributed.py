"""Training in two processes, and training that is killed."""

import json
import subprocess
import sys
import time
from pathlib import Path
from zipfile import is_zipfile

import pytest
from allennlp.commands.train import train_model

from tests.support import ROOT, config


def start_training(params, folder, *arguments):
    params.to_file(file := folder.with_suffix(".json"))
    command = [Path(sys.executable).with_name("allennlp"), "train", file, "-s", folder, *arguments]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def metrics_of(folder, name="metrics.json"):
    return json.loads((folder / name).read_text())


def test_two_processes_validate_as_one_does(archive, tmp_path):
    """One worker gets a document more than the other, and with it a batch more."""
    settings = f"""(import '{ROOT}/training_config/fine_tune.libsonnet')('{archive}') + {{
        validation_data_path: self.train_data_path,
        validation_dataset_reader: self.dataset_reader + {{ max_instances: 9 }},
        validation_data_loader: {{ type: 'even', batch_size: 2 }},
        trainer+: {{ num_epochs: 1, optimizer+: {{ lr: 0 }} }},
    }}"""
    train_model(config("joint", settings), tmp_path / "one")
    two = config("joint", settings + " + { distributed: { cuda_devices: [-1, -1] } }")
    assert start_training(two, tmp_path / "two").wait() == 0
    alone, shared = (
        # The loss is AllenNLP's mean over batches.
        {name: value for name, value in metrics.items() if "validation_" in name and not name.endswith("_loss")}
        for metrics in (metrics_of(tmp_path / "one"), metrics_of(tmp_path / "two"))
    )
    assert alone["validation_zar"] == alone["best_validation_zar"] == alone["best_epoch_validation_zar"] > 0
    assert shared == pytest.approx(alone)


def test_a_worker_closes_its_process_group_before_it_exits(monkeypatch):
    """What is registered first runs last, so the line is printed after the plugin has cleaned up."""
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo0" if sys.platform == "darwin" else "lo")
    worker = (
        "import atexit, torch.distributed as dist; atexit.register(lambda: print('open:', dist.is_initialized()));"
        "import entpas.plugin; dist.init_process_group('gloo', store=dist.HashStore(), rank=0, world_size=1)"
    )
    assert "open: False" in subprocess.check_output([sys.executable, "-c", worker], text=True)


def test_a_killed_run_recovers_with_its_best_epochs(tmp_path):
    settings = "{ trainer+: { num_epochs: 12, validation_metric: '+loss' } }"  # so the first epochs are best
    with start_training(config("joint", settings), tmp_path / "run") as process:
        while process.poll() is None and not (tmp_path / "run/metrics_epoch_3.json").exists():
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "run/model.tar.gz").exists()
    model = train_model(config("joint", settings), tmp_path / "run", recover=True)
    losses = [metrics_of(tmp_path / "run", f"metrics_epoch_{n}.json")["validation_loss"] for n in range(12)]
    best = sorted(sorted(range(12), key=losses.__getitem__)[-5:])
    assert (model.epoch, metrics_of(tmp_path / "run")["averaged_epochs"], best[0]) == (12, best, 0)


@pytest.mark.parametrize("written", [("half",), ("whole",), ("whole", "half")], ids=" and ".join)
def test_a_run_that_is_killed_as_it_saves_goes_back_to_the_checkpoint_before(tmp_path, written):
    settings = "{ trainer+: { num_epochs: 2, callbacks: [] } }"
    train_model(config("base", settings), tmp_path)
    last = [tmp_path / f"{state}_state_e2_b0.th" for state in ("model", "training")]
    contents = [file.read_bytes() for file in last]
    for file in (*last, tmp_path / "metrics_epoch_1.json", tmp_path / "model.tar.gz"):
        file.unlink()
    for file, content, share in zip(last, contents, written, strict=False):
        file.write_bytes(content if share == "whole" else content[: len(content) // 2])
    first_epoch = metrics_of(tmp_path, "metrics_epoch_0.json")
    train_model(config("base", settings), tmp_path, recover=True)
    assert metrics_of(tmp_path, "metrics_epoch_0.json") == first_epoch  # its duration would differ if it ran again
    assert metrics_of(tmp_path, "metrics_epoch_1.json")["epoch"] == 1
    assert all(map(is_zipfile, last))
