"""Archives that an earlier release saved. Never rewrite one to make this pass: write a migration."""

import json
import tarfile

import pytest
from allennlp.models import Model

from tests.support import ROOT, assert_holds, frozen_answers

ARCHIVES = sorted((ROOT / "fixtures/archives").glob("*.tar.gz"))


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda each: each.name)
def test_an_archive_gives_the_answers_that_it_gave_when_saved(archive):
    saved = json.loads(archive.with_name(archive.name.replace(".tar.gz", ".json")).read_text(encoding="utf-8"))
    assert_holds(frozen_answers(archive), saved)


def test_each_model_has_an_archive():
    def model_of(archive):
        with tarfile.open(archive) as file:
            return json.load(file.extractfile("config.json"))["model"]["type"]

    ours = {name for name in Model.list_available() if Model.by_name(name).__module__.startswith("entpas.")}
    assert set(map(model_of, ARCHIVES)) == ours
