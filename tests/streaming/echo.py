"""`entpas ello` with no model, so that tests of reading, writing and workers are quick. Workers import this too."""

import io
import json
import os
import signal
import sys
import threading
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from entpas.commands import main
from entpas.io.json_lines import dump_line, pass_through
from entpas.streaming.tasks import Task


class EchoTask(Task):
    """Answers a document with its id, its text and its other fields."""

    def __init__(self, *_):
        pass

    def convert(self, documents):
        for document in documents:
            yield dump_line(pass_through(document.fields, {"id": document.id, "text": document.text, "model": "echo"}))


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def ids(self):
        return [record["id"] for record in self.records]

    @property
    def texts(self):
        return [record["text"] for record in self.records]


def echo(*arguments, task=EchoTask, light=False):
    """Runs the command in this process. `light` says whether its model counts as a light one."""
    out, err = io.StringIO(), io.StringIO()
    with (
        patch("entpas.commands.ello.ElloTask", task),
        patch("entpas.commands.stream.is_light", lambda _: light),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        status = main(["ello", "--output", "json", *map(str, arguments)])
    return Run(status, out.getvalue(), err.getvalue())


class SharedTask(EchoTask):
    """Says which process answered. The main one waits for a worker to take a batch, or it would take them all."""

    def __init__(self, sign: Path, in_worker: str = "answer"):
        self._sign, self._in_worker, self._main = sign, in_worker, os.getpid()

    def convert(self, documents):
        if os.getpid() == self._main:
            wait_for(self._sign.exists)
            if self._in_worker == "hang":
                raise KeyboardInterrupt
        elif documents:
            self._sign.with_suffix(".draft").write_text(str(os.getpid()))
            self._sign.with_suffix(".draft").replace(self._sign)
            print("A library prints this.")
            if self._in_worker == "die":
                os.kill(os.getpid(), signal.SIGKILL)
            if self._in_worker == "hang":
                threading.Event().wait()
        details = {"process": os.getpid(), "threads": os.environ.get("OMP_NUM_THREADS")}
        return [dump_line({"id": document.id, **details}) for document in documents]


def wait_for(condition):
    """The limit is there only so that a broken test fails, and does not hang."""
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.01)
    raise TimeoutError


if __name__ == "__main__":
    with patch("entpas.commands.ello.ElloTask", EchoTask), patch("entpas.commands.stream.is_light", lambda _: False):
        sys.exit(main(["ello", "--output", "json", *sys.argv[1:]]))
