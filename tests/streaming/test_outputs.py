"""An output file loses nothing, and mixes no two runs."""

import gzip
import io
import json
import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest

from entpas.commands import main
from entpas.pretrained import find_model
from entpas.streaming.outputs import OutputFile, StandardOutput
from tests.streaming.echo import EchoTask, echo, wait_for

IDS = [f"d{number}" for number in range(600)]


@pytest.fixture
def corpus(tmp_path):
    """Three batches."""
    file = tmp_path / "corpus.jsonl"
    file.write_text("".join(f'{{"id": "{name}", "text": "Vino Juan.", "year": 2020}}\n' for name in IDS))
    return file


@pytest.fixture
def model(tmp_path):
    (tmp_path / "model").write_text("weights 1")
    return tmp_path / "model"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(corpus, model, out):
    return lambda *arguments, **options: echo(corpus, "--model", model, "-o", out, *arguments, **options)


def ids_in(file):
    return [json.loads(line)["id"] for line in file.read_text("utf-8").splitlines()]


def interrupt(run):
    """Stops a run after its second batch, before it can note that."""
    save = OutputFile._save_progress

    def save_or_stop(self):
        if self._progress.documents > 256:
            raise KeyboardInterrupt
        save(self)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(OutputFile, "_save_progress", save_or_stop)
        assert run().status == 130


def test_resume_writes_each_document_once(run, corpus, out):
    interrupt(run)
    assert ids_in(out) == IDS[:320]
    for _ in range(2):
        assert run("--resume").status == 0
        assert ids_in(out) == IDS
    assert sorted(file.name for file in out.parent.iterdir()) == ["corpus.jsonl", "model", "out"]


def test_an_unfinished_file_is_neither_overwritten_nor_finished_differently(run, model, out):
    interrupt(run)
    before = out.read_bytes()
    assert "is unfinished: add --resume" in run().err
    assert "another value of output" in run("--resume", "--output", "xml").err
    model.write_text("weights 2")
    assert "another value of the file that --model names" in run("--resume").err
    assert out.read_bytes() == before


@pytest.mark.parametrize(
    ("ending", "start", "document", "end"),
    [
        (".jsonl", "", '{"text": "Vino Juan.", "year": 2020}\n', ""),
        (".csv", "text,year\n", "Vino Juan.,2020\n", ""),
        (".xml", "<C>", '<DOCUMENT>Vino Juan. <ELLO ID="2020">Ello</ELLO></DOCUMENT>', "</C>"),
    ],
)
@pytest.mark.parametrize(("old", "new"), [("Juan", "Luis"), ("2020", "2021")])
def test_resume_notices_a_change_of_the_same_length(tmp_path, model, out, ending, start, document, end, old, new):
    (file := tmp_path / f"in{ending}").write_text(start + document * 600 + end)
    interrupt(lambda: echo(file, "--model", model, "-o", out))
    before = out.read_bytes()
    file.write_text(file.read_text().replace(old, new, 1))
    assert "its input has changed" in echo(file, "--model", model, "-o", out, "--resume").err
    assert out.read_bytes() == before


@pytest.mark.parametrize("kept", [1, 20_000, -1])
def test_a_file_that_was_cut_short_is_finished_with_no_progress_file(run, out, kept):
    run()
    out.write_bytes(out.read_bytes()[:kept])
    assert run("--resume").status == 0
    assert ids_in(out) == IDS
    assert out.read_bytes().endswith(b"\n")


@pytest.mark.parametrize(
    "change", [lambda _: b"my notes", lambda whole: whole + b"more", lambda whole: whole.replace(b"d599", b"x599")]
)
def test_another_file_is_not_called_finished(run, out, change):
    run()
    out.write_bytes(content := change(out.read_bytes()))
    resumed = run("--resume")
    assert (resumed.status, out.read_bytes()) == (1, content)
    assert f"cannot resume {out}" in resumed.err
    assert not out.with_name("out.progress").exists()


def test_a_run_in_which_every_document_fails_keeps_the_old_file(run, corpus, out):
    class FramedTask(EchoTask):
        header, footer = "<start>", "<end>"

    out.write_text("yesterday's results")
    corpus.write_text('{"text": "Nevó."}\n' * 300, encoding="cp1252")
    assert run(task=FramedTask).status == 1
    assert (out.read_text(), out.with_name("out.progress").exists()) == ("yesterday's results", False)
    corpus.write_text("")
    assert (run(task=FramedTask).status, out.read_text()) == (0, "<start><end>")


def test_output_never_overwrites_its_input(corpus, tmp_path, monkeypatch):
    before = corpus.read_bytes()
    os.link(corpus, tmp_path / "alias")
    assert "both the input and the output" in echo(corpus, "-o", tmp_path / "alias").err
    assert "would be read as part of" in echo(tmp_path, "-o", tmp_path / "out.jsonl").err
    with open(corpus, "a") as appended, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", appended)
        assert main(["ello", str(corpus)]) == 1
    assert corpus.read_bytes() == before


def test_a_full_disk_leaves_whole_records(run, corpus, out):
    whole = echo(corpus).out
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) * 2 // 3, limits[1]))
    try:
        stopped = run()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (stopped.status, ids_in(out)) == (1, IDS[: len(IDS) * 2 // 3 // 64 * 64])  # whole batches
    assert "--resume finishes it" in stopped.err
    assert (run("--resume").status, out.read_text("utf-8")) == (0, whole)


def test_a_killed_run_is_resumed(corpus, model, out, monkeypatch):
    arguments = ["--input", "jsonl", "--model", str(model), "-o", str(out)]
    with subprocess.Popen([sys.executable, "-m", "tests.streaming.echo", *arguments], stdin=subprocess.PIPE) as command:
        command.stdin.write(corpus.read_bytes())  # and never closed, so that the run cannot finish
        command.stdin.flush()
        wait_for(lambda: command.poll() is not None or (out.exists() and out.stat().st_size))
        command.kill()
    assert command.returncode == -signal.SIGKILL
    with open(corpus) as lines:
        monkeypatch.setattr(sys, "stdin", lines)
        assert echo(*arguments, "--resume").status == 0
    assert ids_in(out) == IDS


@pytest.mark.parametrize(("is_terminal", "expected"), [(True, "a\\x1b[2J\n"), (False, "a\x1b[2J\n")])
def test_no_format_sends_an_escape_to_a_terminal(monkeypatch, is_terminal, expected):
    class Screen(io.StringIO):
        def isatty(self):
            return is_terminal

    monkeypatch.setattr(sys, "stdout", screen := Screen())
    StandardOutput("").finish("a\x1b[2J\n")
    assert screen.getvalue() == expected


def test_messages_send_no_escape_to_a_terminal(tmp_path):
    (file := tmp_path / "in\x1b[2J.jsonl").write_text('{"id": "\\u001b]0;title\\u0007\\u009b", "text": 1}')
    message = echo(file).err.splitlines()[0]
    assert "in\\x1b[2J.jsonl:1: " in message
    assert message.endswith("(document \\x1b]0;title\\x07\\x9b)")


def start(*arguments, **options):
    return subprocess.Popen([sys.executable, "-m", "tests.streaming.echo", *map(str, arguments)], **options)


@pytest.mark.parametrize("flags", [[], ["--resume"]])
def test_a_second_run_on_the_same_file_is_refused(corpus, model, out, tmp_path, flags):
    (tmp_path / "alias").symlink_to(out)
    with start("--input", "jsonl", "--model", model, "-o", out, stdin=subprocess.PIPE) as first:
        first.stdin.write(corpus.read_bytes())
        first.stdin.flush()
        wait_for(lambda: first.poll() is not None or out.exists())
        others = [echo(corpus, "--model", model, "-o", file, *flags) for file in (out, tmp_path / "alias")]
    assert [(other.status, "another run is writing" in other.err) for other in others] == [(1, True)] * 2
    assert (first.returncode, ids_in(out)) == (0, IDS)


def test_the_file_is_taken_before_anything_is_written(run, out):
    others = []

    class StartsAnother(EchoTask):
        def convert(self, documents):
            if not others:
                others.append(run())
            return super().convert(documents)

    assert run(task=StartsAnother).status == 0
    assert "another run is writing" in others[0].err
    assert ids_in(out) == IDS


@pytest.fixture(params=["", "1"], ids=["buffered", "unbuffered"])
def buffering(request, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", request.param)


@pytest.mark.usefixtures("buffering")
@pytest.mark.parametrize("length", [600, 100_000])
def test_standard_output_that_is_cut_short_is_an_error(out, length):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))

    with open(out, "wb") as file:
        command = start("--text", "a" * length, stdout=file, stderr=subprocess.PIPE, preexec_fn=limit)
    assert (command.communicate()[1], command.returncode) == (b"entpas: [Errno 27] File too large\n", 1)


@pytest.mark.usefixtures("buffering")
def test_a_pipe_that_closes_in_the_last_write_gives_141(tmp_path):
    (file := tmp_path / "long.txt").write_text("Vino Juan. " * 200_000)
    with start(file, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        command.stdout.read(1)
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 141)


def test_a_closed_standard_output_is_an_error():
    command = start("--text", "Vino.", stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (command.communicate()[1], command.returncode) == (b"entpas: [Errno 9] Bad file descriptor\n", 1)


@pytest.mark.parametrize("option", ["--model", "--chunker", "--parser"])
def test_output_never_overwrites_a_model_of_its_run(entpas, model, tmp_path, monkeypatch, option):
    os.link(model, tmp_path / "alias")
    arguments = ["analyze", "--text", "猫が寝た。", option, str(model)]
    assert f"both the {option[2:]} and the output" in entpas(*arguments, "-o", tmp_path / "alias", status=1)
    with open(model, "a") as appended, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", appended)
        assert main(arguments) == 1
    assert model.read_text() == "weights 1"


def test_output_never_overwrites_another_model(corpus, out):
    shutil.copy(find_model("ello_fast"), out)
    assert "this is a model" in echo(corpus, "-o", out).err
    assert "named as one" in echo(corpus, "-o", out.with_name("model.tar.gz")).err
    assert out.read_bytes() == find_model("ello_fast").read_bytes()


def test_a_gz_file_is_gzipped_and_can_be_resumed(corpus, model, tmp_path):
    def run(*arguments):
        return echo(corpus, "--model", model, "-o", out, *arguments)

    out, whole = tmp_path / "out.jsonl.gz", echo(corpus).out.encode()
    interrupt(run)
    assert (run("--resume").status, gzip.decompress(out.read_bytes())) == (0, whole)
    out.write_bytes(out.read_bytes()[:-100])
    for _ in range(2):
        assert (run("--resume").status, gzip.decompress(out.read_bytes())) == (0, whole)
    corpus.write_text("")
    assert (run().status, out.read_bytes()[:2], gzip.decompress(out.read_bytes())) == (0, b"\x1f\x8b", b"")


def test_no_other_ending_promises_compression(corpus, tmp_path):
    assert "cannot write .zst files" in echo(corpus, "-o", tmp_path / "out.jsonl.zst").err


def test_a_dash_is_standard_output_or_is_refused(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert echo(corpus, "-o", "-").ids == IDS
    for command in (["export", "fast"], ["configs"], ["ray", "ello", str(corpus), "--output-folder"]):
        with pytest.raises(SystemExit, match="2"):
            main([*command, "-"])
    assert list(tmp_path.iterdir()) == [corpus]


def test_a_model_that_fails_to_load_is_not_blamed_on_the_documents(corpus):
    attempts = []

    class Unreadable(EchoTask):
        def convert(self, documents):
            attempts.append(documents)
            raise PermissionError(13, "Permission denied", "my.entpas")

    assert echo(corpus, task=Unreadable) == (1, "", "entpas: [Errno 13] Permission denied: 'my.entpas'\n")
    assert len(attempts) == 1
