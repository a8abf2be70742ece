"""Fixtures, and the quick tier: with `--quick`, or in a plain install, the tests that need torch skip."""

import os
import shutil
import string
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from entpas import load_japanese
from entpas.commands import main
from entpas.ello.corpus import read_corpus
from entpas.ello.words import split_words
from entpas.errors import MissingPackageError
from entpas.streaming.process import tune_process
from tests.ello.support import TRAIN, tiny_config
from tests.support import ROOT, config, tiny_encoder, train_model

settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")
tune_process()

_SHARED_DATA = os.environ.get("ENTPAS_TEST_DATA") and Path(os.environ["ENTPAS_TEST_DATA"]).resolve()
_NOT_IN_A_PLAIN_INSTALL = ("torch", "allennlp", "transformers", "_jsonnet", "gensim", "sudachipy", "scipy", "ray")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip the tests that need more than a plain install")


def pytest_configure(config):
    if config.getoption("--quick"):
        sys.modules.update(dict.fromkeys(_NOT_IN_A_PLAIN_INSTALL))  # Importing one now fails as if it were missing.
    if find_spec("torch"):
        import torch

        import entpas.plugin  # noqa: F401

        torch.set_num_threads(1)  # the sample is too small to gain from more


def _skip_for_a_missing_package(error):
    """With torch there, nothing may be missing, so no test skips."""
    cause = error.__cause__ if isinstance(error, MissingPackageError) else error
    if not isinstance(cause, ModuleNotFoundError) or find_spec("torch"):
        return
    package = str(cause.name).partition(".")[0]
    if package not in ("entpas", "tests"):
        pytest.skip(f"this needs {package}", allow_module_level=True)


class _Module(pytest.Module):
    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            # pytest keeps the half-made module, and a test file that imports from it would fail with another error.
            sys.modules.pop(".".join(self.path.relative_to(ROOT).with_suffix("").parts), None)
            _skip_for_a_missing_package(error.__cause__)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return _Module.from_parent(parent, path=module_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except (ModuleNotFoundError, MissingPackageError) as error:
        _skip_for_a_missing_package(error)
        raise


pytest_runtest_setup = pytest_runtest_call  # A fixture may be what needs the package.


@pytest.fixture(scope="session", autouse=True)
def _in_the_checkout():
    """The sample configs name their data from there."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        yield


@pytest.fixture(autouse=True)
def _seeded():
    if torch := sys.modules.get("torch"):
        torch.manual_seed(0)


@pytest.fixture(scope="session")
def kwdlc():
    if not _SHARED_DATA:
        pytest.skip("set ENTPAS_TEST_DATA to a folder that holds a checkout of KWDLC, named kwdlc")
    return _SHARED_DATA / "kwdlc"


@pytest.fixture(scope="session")
def genres():
    if not _SHARED_DATA or not (_SHARED_DATA / "genres").is_dir():
        pytest.skip("set ENTPAS_TEST_DATA to a folder that holds the labelled whole documents, named genres")
    return _SHARED_DATA / "genres"


@pytest.fixture(scope="session")
def ello_data():
    if not _SHARED_DATA or not (_SHARED_DATA / "ello").is_dir():
        pytest.skip("set ENTPAS_TEST_DATA to a folder that holds the labelled Spanish passages, named ello")
    return _SHARED_DATA / "ello"


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def entpas(capsys):
    def run(*arguments, status=0):
        capsys.readouterr()
        assert main([str(argument) for argument in arguments]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """The joint model, trained on the sample."""
    folder = tmp_path_factory.mktemp("joint")
    train_model(config("joint", "{ trainer+: { num_epochs: 3 } }"), folder)
    return folder / "model.tar.gz"


@pytest.fixture(scope="session")
def stages(tmp_path_factory):
    """The archives of a chunker and a parser, trained until they know the sample by heart."""
    folders = {stage: tmp_path_factory.mktemp(stage) for stage in ("chunker", "parser")}
    # Their own metrics are perfect before the bunsetsus are.
    trainer = "{ num_epochs: 30, validation_metric: '-loss', checkpointer: null }"
    settings = f"{{ validation_data_path: self.train_data_path, trainer+: {trainer} }}"
    for stage, folder in folders.items():
        train_model(config(stage, settings), folder)
    return {stage: str(folder / "model.tar.gz") for stage, folder in folders.items()}


@pytest.fixture(scope="session")
def predictor(archive, stages):
    """The same as `allennlp predict` runs it."""
    from allennlp.models.archival import load_archive
    from allennlp.predictors import Predictor

    return Predictor.from_archive(load_archive(archive), extra_args={"preprocessor": stages})


@pytest.fixture(scope="session")
def japanese(archive, stages):
    return load_japanese(archive, preprocessor=stages)


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """It knows the sample's words and spells out the rest."""
    folder = tmp_path_factory.mktemp("encoder")
    letters = string.ascii_letters + string.punctuation + "áéíóúñ"
    words = {word.text for document in read_corpus(TRAIN) for word in split_words(document)}
    return tiny_encoder(folder, [*sorted({*words, *letters}), *(f"##{c}" for c in letters)])


@pytest.fixture(scope="session")
def ello_archives(encoder, tmp_path_factory):
    """Each model, trained until it knows the sample by heart."""
    settings = """{
        validation_data_path:: null,
        dataset_reader+: { cut_off_every: if $.model.type == 'sacre' then 0 else 1 },
        trainer+: { num_epochs: 40, checkpointer: null, optimizer+: { lr: 0.005 } },
    }"""
    folders = {model: tmp_path_factory.mktemp(model) for model in ("sacre", "span")}
    for model, folder in folders.items():
        train_model(tiny_config(model, encoder, settings), folder)
    return {model: folder / "model.tar.gz" for model, folder in folders.items()}
