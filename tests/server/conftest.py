import re
import signal
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def server():
    """The address of `entpas serve`, which must end at Ctrl-C and have said nothing more."""
    pytest.importorskip("fastapi")
    command = [sys.executable, "-m", "entpas", "serve", "--port", "0", "--model", "ello_fast"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60)[0] == ""
