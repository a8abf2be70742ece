"""Trains and tests one config on a fold. What is finished is kept, so that a run can be resumed."""

import json
import os
import sys
from contextlib import redirect_stdout
from functools import cached_property
from pathlib import Path

import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.data import DatasetReader
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models.archival import load_archive
from allennlp.training.util import evaluate

from entpas.errors import EntpasError, InputError
from entpas.io.corpora import IDS_SEPARATOR
from entpas.io.drafts import draft_of
from entpas.zoo.ello.baselines import Baseline
from entpas.zoo.ello.crossval.folds import Folds
from entpas.zoo.ello.metrics import TaggingScores
from entpas.zoo.ello.palinka_reader import PalinkaReader

Measures = dict[str, float]


class System:
    """A config for `allennlp train`, or one with a `baseline` in place of its model and trainer."""

    def __init__(self, config: Path, runs: Path) -> None:
        try:
            self._config = Params.from_file(config).as_dict(quiet=True)
        except RuntimeError as error:  # Jsonnet's
            raise InputError(str(config), None, " ".join(str(error).split())) from error
        if not {"train_data_path", "dataset_reader"} <= self._config.keys():
            raise InputError(str(config), None, "this config needs a train_data_path and a dataset_reader")
        self.name = config.stem
        self.corpus: str = self._config["train_data_path"]
        self._folder = runs / self.name

    def run(self, folds: Folds, fold: int) -> Measures:
        folder = self._folder / f"fold-{fold}"
        folder.mkdir(parents=True, exist_ok=True)
        train_ids = [document_id for other in folds if other != fold for document_id in folds[other]]
        _write_or_confirm(folder / "config.json", json.dumps(self._config, indent=2, sort_keys=True))
        train, test = (
            self._split(folder / name, ids) for name, ids in (("train.id", train_ids), ("test.id", folds[fold]))
        )
        if not (result := folder / "scores.json").exists():
            scores = (
                self._run_baseline(train, test) if "baseline" in self._config else self._run_model(train, test, folder)
            )
            _write_or_confirm(result, json.dumps(scores, indent=2))
        return json.loads(result.read_text(encoding="utf-8"))

    def _split(self, file: Path, ids: list[str]) -> str:
        _write_or_confirm(file, "\n".join(ids))
        return f"{self.corpus.partition(IDS_SEPARATOR)[0]}{IDS_SEPARATOR}{file.resolve()}"

    def _part(self, key: str) -> Params:
        return Params(self._config[key]).duplicate()

    @cached_property
    def _baseline(self) -> Baseline:
        return Baseline.from_params(self._part("baseline"))

    def _run_baseline(self, train: str, test: str) -> Measures:
        reader = DatasetReader.from_params(self._part("dataset_reader"))
        if not isinstance(reader, PalinkaReader):
            raise EntpasError(f"{self.name}: a baseline needs the palinka reader")
        self._baseline.fit(reader.read_windows(train))
        golds, metric = reader.read_windows(test), TaggingScores()
        metric((self._baseline.tag(gold.without_answers()) for gold in golds), golds)
        return {
            name: value
            for name, value in metric.get_metric(reset=True).items()
            if name.startswith(("relation_", "type_")) == self._baseline.classifies
        }

    def _run_model(self, train: str, test: str, folder: Path) -> Measures:
        """With no validation data, the last epoch is the model. So the test fold chooses nothing."""
        config = {key: self._config[key] for key in self._config.keys() - {"validation_data_path", "test_data_path"}}
        folder /= "training"
        recover = any(folder.glob("training_state_*.th"))
        os.environ.setdefault("ALLENNLP_LOG_LEVEL", "WARNING")  # leaves the progress bars
        with redirect_stdout(sys.stderr):  # AllenNLP logs to standard output
            params = Params(config | {"train_data_path": train}).duplicate()
            train_model(params, folder, recover=recover, force=not recover)
            archive = load_archive(folder / "model.tar.gz", 0 if _trains_on_gpu(config) else -1)
            instances = list(archive.validation_dataset_reader.read(test))
            loader = SimpleDataLoader(instances, batch_size=8, vocab=archive.model.vocab)
            scores = evaluate(archive.model, loader, archive.model._get_prediction_device())
        return {name: value for name, value in scores.items() if name != "loss"}


def _trains_on_gpu(config: dict) -> bool:
    return torch.cuda.is_available() and config["trainer"].get("cuda_device", 0) >= 0


def _write_or_confirm(file: Path, text: str) -> None:
    if not file.exists():
        with draft_of(file) as draft:
            draft.write_text(text + "\n", encoding="utf-8")
    elif file.read_text(encoding="utf-8") != text + "\n":
        raise EntpasError(f"{file} is from a run with another config or other folds; remove its folder, or change -s")
