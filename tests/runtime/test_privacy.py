"""Running a model tries no connection and leaves nothing in the home folder, in native code as in Python."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT, shut_in

SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")


@pytest.fixture(autouse=True)
def _as_a_user_starts(monkeypatch):
    """This process has imported entpas, so its children would inherit the switches."""
    for name in [*SWITCHES, *(name for name in os.environ if name.startswith("XDG_"))]:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    "arguments",
    [
        ["analyze", "--text", "猫が寝た。"],
        ["ello", "--text", "Nevó. Por ello, cerró.", "--model", ROOT / "fixtures/archives/exported-1/span.entpas"],
    ],
    ids=["analyze", "ello with an encoder"],
)
def test_a_command_keeps_to_itself(arguments, tmp_path):
    done = shut_in(sys.executable, "-m", "entpas", *arguments, HOME=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert list(tmp_path.iterdir()) == []


def test_telemetry_is_off_before_its_libraries_are_imported():
    script = f"import entpas, os, sys; print('onnxruntime' in sys.modules, *map(os.getenv, {SWITCHES}))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False 1 1\n"


@pytest.mark.parametrize(
    ("call", "status"),
    [
        ("socket().connect_ex(('127.0.0.1', 9))", 0),
        ("socket().connect_ex(('127.0.0.1', 53))", 99),
        ("create_server(('127.0.0.1', 0))", 0),
        ("create_server(('', 0))", 99),
    ],
    ids=["calls loopback", "calls a name server", "listens on loopback", "listens everywhere"],
)
def test_the_watch_notices(call, status):
    assert shut_in(sys.executable, "-c", f"import socket; socket.{call}").returncode == status
