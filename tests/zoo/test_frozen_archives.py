"""Models that an earlier release saved. Never rewrite one to make this pass: write a migration."""

import json
import tarfile

import pytest
from allennlp.models import Model

from entpas.runtime import model_file
from entpas.zoo import named_model
from tests.support import ROOT, assert_holds, frozen_answers

FOLDER = ROOT / "fixtures/archives"
MODELS = sorted([*FOLDER.rglob("*.tar.gz"), *FOLDER.rglob("*.entpas")])


@pytest.mark.parametrize("model", MODELS, ids=lambda model: str(model.relative_to(FOLDER)))
def test_a_model_gives_the_answers_that_it_gave_when_saved(model):
    saved = json.loads(model.with_name(f"{model.name.partition('.')[0]}.json").read_text(encoding="utf-8"))
    assert_holds(frozen_answers(model), saved)


def test_each_model_has_an_archive_of_the_current_format():
    def model_of(archive):
        with tarfile.open(archive) as file:
            return json.load(file.extractfile("config.json"))["model"]["type"]

    ours = {name for name in Model.list_available() if Model.by_name(name).__module__.startswith("entpas.")}
    assert set(map(model_of, FOLDER.glob(f"format-{named_model.FORMAT_VERSION}/*.tar.gz"))) == ours
    assert any(FOLDER.glob(f"exported-{model_file.FORMAT_VERSION}/*.entpas"))
