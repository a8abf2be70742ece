"""A config does what it seems to, or is refused."""

import json
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params

from tests.support import DEV, NOUNS, ROOT, config

UNTRAINED = "{ trainer+: { num_epochs: 1, optimizer+: { lr: 0 } } }"


def weights(folder, settings, **overrides):
    config("base", f"{UNTRAINED} + {settings}").to_file(file := str(folder.with_suffix(".json")))
    return train_model(Params.from_file(file, json.dumps(overrides)), folder).state_dict()


@pytest.mark.parametrize(
    "settings",
    ["{}", f"{{ argument_clues+:: {{ preference+: {{ initializer: {{ corpus: '{DEV}' }} }} }} }}"],
    ids=["the training data", "one clue has its own corpus"],
)
def test_counts_and_vectors_follow_an_overridden_corpus(tmp_path, settings):
    overridden = weights(tmp_path / "overridden", settings, train_data_path=str(NOUNS))
    written = weights(tmp_path / "written", f"{settings} + {{ train_data_path: '{NOUNS}' }}")
    torch.testing.assert_close(overridden, written)


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        ("joint", "{ argument_clues+:: { paths: null } }", "no clue paths to switch off.* path,"),
        ("joint", "{ coreference_clues+:: { path: null } }", "no clue path to switch off"),
        ("joint", "{ extra_coreference_clues+:: { marker: null } }", "no clue marker to switch off"),
        ("joint", "{ argument_clue+:: { path: null } }", "no setting argument_clue.* argument_clues,"),
        ("fast", "{ argument_clues+:: { voice: null } }", "no clue voice to switch off"),
        ("fast", "{ drop_out:: 0 }", "no setting drop_out"),
        ("parser", "{ vector:: 'none' }", "no setting vector\\."),
        ("span", "{ tunning:: {} }", "no setting tunning"),
    ],
)
def test_a_misspelt_ablation_is_refused(model, settings, message):
    with pytest.raises(RuntimeError, match=message):
        config(model, settings)


@pytest.mark.parametrize("clue", ["path", "salience"])
def test_null_switches_a_clue_off_from_either_group(clue):
    usual, ablated = (
        config("joint", settings).as_dict(quiet=True)["model"]["argument_scorer"]["features"]
        for settings in ("{}", f"{{ argument_clues+:: {{ {clue}: null }} }}")
    )
    assert usual.keys() - ablated.keys() == {clue}


def test_copied_configs_find_their_samples_from_any_folder(entpas, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    entpas("configs", "Ana's 設定")
    monkeypatch.chdir(tmp_path / "Ana's 設定/ello")
    samples = list(tmp_path.glob("*/*.jsonnet"))
    assert len(samples) == len(list(ROOT.glob("training_config/*.jsonnet")))
    for sample in samples:
        params = Params.from_file(sample)
        for path in filter(None, (params["train_data_path"], params["validation_data_path"])):
            assert (tmp_path / "Ana's 設定/fixtures") in Path(path).parents
            assert Path(path).is_file()
    train_model(Params.from_file("../base.jsonnet", '{"trainer.num_epochs": 1}'), tmp_path / "run")
    assert (tmp_path / "run/model.tar.gz").is_file()
