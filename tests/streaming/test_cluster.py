"""Ray keeps to loopback, asks nothing outside and writes no file of the user's. It starts only where it is shut in."""

import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support import ROOT, shut_in

pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="this needs ray")


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def run(home, tmp_path, monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    with TemporaryDirectory() as scratch:  # The path of a socket must be short.
        settings = {
            "HOME": home,
            "HF_HOME": tmp_path / "hub",  # transformers writes there as it is imported.
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "RAY_TMPDIR": scratch,
            "RAY_OVERRIDE_RESOURCES": '{"CPU": 3}',
        }
        yield lambda *command, **variables: shut_in(*command, **settings, **variables)


def test_on_one_machine(run, home, tmp_path):
    cases = ROOT / "tests/streaming/cluster_cases.py"
    done = run(sys.executable, "-m", "pytest", "--noconftest", "--basetemp", tmp_path / "cases", cases)
    assert done.returncode == 0, done.stdout + done.stderr
    assert " skipped" not in done.stdout.splitlines()[-1]
    assert [file for file in home.rglob("*") if file.is_file()] == []


def test_on_a_cluster_that_starts_as_the_docs_say(run, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "猫が寝た。"}', encoding="utf-8")
    recipe = f"""
        ray get-auth-token --generate > /dev/null
        entpas ray head
        RAY_ADDRESS=auto entpas ray analyze {tmp_path}/in.jsonl --output-folder {tmp_path}/out --actors 1
    """
    done = run("bash", "-ec", recipe, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0)  # This cluster's address is loopback.
    assert done.returncode == 0, done.stdout + done.stderr
    [file] = (tmp_path / "out").iterdir()
    assert len(json.loads(file.read_bytes())["predicates"]) == 1
