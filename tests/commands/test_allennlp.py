"""The design's `allennlp` commands, as a researcher types them in the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from allennlp.commands import main

from tests.support import DEV, knp_text


@pytest.fixture
def allennlp(monkeypatch, capsys):
    """In this process, since a new one takes half a minute to import its plugins."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["allennlp", *map(str, arguments)])
        main()
        return capsys.readouterr().out

    return run


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    command = [Path(sys.executable).with_name("allennlp"), "train", "training_config/joint.jsonnet", "-s", folder]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stderr[-3000:]
    return folder / "model.tar.gz"


def test_predict_takes_a_knp_file_or_json_lines(allennlp, trained, tmp_path):
    ids = ["cat", "umbrella", "reply"]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"knp": knp_text(each)}) + "\n" for each in ids))
    allennlp("predict", trained, tmp_path / "in.jsonl", "--output-file", tmp_path / "out.jsonl", "--silent")
    printed = allennlp("predict", trained, DEV, "--use-dataset-reader")
    written = (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["id"] for line in written] == ids
    assert "猫が魚を食べた。" in written[0]
    assert all(line in printed for line in written)


def test_evaluate_writes_metrics_and_predictions(allennlp, trained, tmp_path):
    metrics, predictions = tmp_path / "metrics.json", tmp_path / "predictions.jsonl"
    allennlp("evaluate", trained, DEV, "--output-file", metrics, "--predictions-output-file", predictions)
    assert json.loads(metrics.read_text())["overt"] > 0.5
    assert "umbrella" in predictions.read_text(encoding="utf-8")
