"""Several processes, asked for or not, and a user at a terminal."""

import json
import os
import pty
import select
import subprocess
import sys

import pytest

from entpas.commands import stream
from entpas.runtime.cores import usable_cores
from entpas.streaming import workers
from tests.streaming.echo import SharedTask, echo

IDS = [f"d{number}" for number in range(1000)]
ECHO = [sys.executable, "-m", "tests.streaming.echo"]


@pytest.fixture
def corpus(tmp_path):
    """About five seconds of work for a light model."""
    file = tmp_path / "corpus.jsonl"
    file.write_text("".join(json.dumps({"id": name, "text": "a" * 90}) + "\n" for name in IDS))
    return file


@pytest.fixture
def started(monkeypatch):
    """The workers that a run starts."""
    processes = []
    start = subprocess.Popen

    def start_and_note(*arguments, **options):
        processes.append(start(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(workers.subprocess, "Popen", start_and_note)
    return processes


def test_two_jobs_are_two_processes_that_share_the_cores_and_keep_the_order(corpus, tmp_path, started, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(workers, "usable_cores", lambda: 6)
    run = echo(corpus, "--jobs", 2, task=lambda *_: SharedTask(tmp_path / "sign"))
    assert (run.status, run.ids, run.err) == (0, IDS, "")
    [worker] = started
    assert {record["process"] for record in run.records} == {os.getpid(), worker.pid}
    assert {record["threads"] for record in run.records} == {"3"}
    assert "OMP_NUM_THREADS" not in os.environ


@pytest.mark.parametrize(
    ("documents", "cores", "light", "arguments", "expected"),
    [
        (1000, 2, True, [], 1),
        (3000, 64, True, [], 3),
        (200, 64, True, [], 0),
        (1000, 1, True, [], 0),
        (1000, 2, False, [], 0),
        (1000, 2, True, ["--jobs", 1], 0),
        (1000, 2, True, ["--device", "cuda"], 0),
        (10, 2, True, ["--jobs", 2], 0),
    ],
)
def test_workers_start_only_where_they_pay(
    tmp_path, started, monkeypatch, documents, cores, light, arguments, expected
):
    monkeypatch.setattr(stream, "usable_cores", lambda: cores)
    (file := tmp_path / "in.jsonl").write_text((json.dumps({"text": "a" * 90}) + "\n") * documents)
    run = echo(file, *arguments, light=light)
    assert (run.status, run.ids) == (0, [f"in-{number + 1}" for number in range(documents)])
    assert len(started) == expected
    assert [worker.pid for worker in started if worker.poll() is None] == []


def test_the_batch_of_a_killed_worker_is_not_lost(corpus, tmp_path):
    run = echo(corpus, "--jobs", 2, task=lambda *_: SharedTask(tmp_path / "sign", "die"))
    assert (run.status, run.ids) == (0, IDS)
    assert "a worker ended early" in run.err


def test_ctrl_c_does_not_wait_for_a_busy_worker(corpus, tmp_path, started):
    run = echo(corpus, "--jobs", 2, task=lambda *_: SharedTask(tmp_path / "sign", "hang"))
    assert run == (130, "", "")
    assert [worker.poll() for worker in started] == [-9]


@pytest.mark.parametrize(("quota", "expected"), [("max 100000", 3), ("150000 100000", 2), ("900000 100000", 3)])
def test_usable_cores_are_those_that_the_process_is_allowed(tmp_path, monkeypatch, quota, expected):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {4, 5, 6}, raising=False)
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr("entpas.runtime.cores._CPU_QUOTA", tmp_path / "cpu.max")
    assert usable_cores() == expected


def test_a_closed_pipe_ends_the_run_quietly(corpus):
    with subprocess.Popen([*ECHO, corpus], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 141)


def test_each_typed_line_is_answered_before_the_next():
    keyboard, terminal = pty.openpty()
    with subprocess.Popen(ECHO, stdin=terminal, stdout=subprocess.PIPE) as command:
        answers = []
        try:
            for typed in ("Nevó.\n", "\nPor ello.\n"):
                os.write(keyboard, typed.encode())
                assert select.select([command.stdout], [], [], 120)[0]
                answers.append(json.loads(command.stdout.readline()))
        finally:
            os.write(keyboard, b"\x04")
    os.close(keyboard)
    os.close(terminal)
    assert [(answer["id"], answer["text"]) for answer in answers] == [("stdin-1", "Nevó."), ("stdin-3", "Por ello.")]
    assert command.returncode == 0


@pytest.mark.parametrize("arguments", [["--help"], ["analyze", "--help"]])
def test_a_command_imports_nothing_that_only_others_need(arguments):
    script = "import atexit, sys, entpas.commands as c; atexit.register(lambda: print(*sys.modules)); c.main()"
    command = [sys.executable, "-c", script, *arguments]
    imported = set(subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.split())
    assert "entpas.commands" in imported
    assert imported & {"tqdm", "multiprocessing", "spacy", "entpas.commands.score", "entpas.ello.palinka"} == set()
