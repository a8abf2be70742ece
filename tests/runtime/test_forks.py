"""A pre-forking server loads a model, runs it, and then forks."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT

SERVER = """
import os, signal, sys
import entpas

resolve = entpas.load_ello(sys.argv[1])
text = "Nevó. Por ello, cerró."
expected = resolve(text).to_json()
if os.fork() == 0:
    signal.alarm(120)  # This is there only so that a child that hangs fails the test.
    sys.exit(sys.argv[2] == "uses it" and resolve(text).to_json() != expected)
print(os.waitstatus_to_exitcode(os.wait()[1]), resolve(text).to_json() == expected)
"""


@pytest.mark.parametrize("child", ["uses it", "never uses it"])
def test_a_child_ends_after_an_encoder_ran_on_two_threads(child):
    command = [sys.executable, "-c", SERVER, ROOT / "fixtures/archives/exported-1/span.entpas", child]
    assert subprocess.check_output(command, env=os.environ | {"OMP_NUM_THREADS": "2"}, text=True) == "0 True\n"
