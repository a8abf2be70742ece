"""Whole corpora, as their files really are."""

import gzip
import json
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from entpas.commands import main
from entpas.ello.corpus import split_source
from entpas.errors import InputError
from entpas.io.limits import MAX_CHARACTERS, MAX_XML_DEPTH
from entpas.io.sources import Source
from entpas.io.units import to_the_fault
from entpas.streaming.japanese import JapaneseTask
from entpas.streaming.outputs import OutputFile
from tests.support import knp_text


@pytest.fixture
def analyze(archive, stages, capsys):
    def run(*arguments):
        capsys.readouterr()
        models = ["--model", archive, "--chunker", stages["chunker"], "--parser", stages["parser"]]
        status = main([str(each) for each in ("analyze", "--output", "json", *models, *arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def corpus(tmp_path):
    """Three batches."""
    file = tmp_path / "corpus.knp"
    file.write_text("".join(knp_text("cat").replace("cat-", f"d{n}-") for n in range(600)), encoding="utf-8")
    return file


def ids_in(text):
    return [json.loads(line)["id"] for line in text.splitlines()]


ALL_IDS = [f"d{n}" for n in range(600)]
FILES = {".knp": knp_text("cat"), ".txt": "猫が寝た。", ".jsonl": '{"id": 1, "text": "猫が寝た。"}\n'}


@pytest.mark.parametrize("ending", FILES)
def test_gzip_and_other_encodings_give_the_clean_result(analyze, tmp_path, ending):
    (clean := tmp_path / f"猫 1{ending}").write_text(FILES[ending], encoding="utf-8")
    expected = analyze(clean)
    (folder := tmp_path / "packed").mkdir()
    (folder / f"猫 1{ending}.GZ").write_bytes(gzip.compress(clean.read_bytes()))
    assert analyze(folder) == expected
    for encoding in ("Shift_JIS", "EUC-JP", "utf-16"):
        clean.write_text(FILES[ending], encoding=encoding)
        assert analyze(clean, "--encoding", encoding) == expected
        status, out, err = analyze(clean)
        assert (status, out, str(clean) in err, "--encoding" in err) == (1, "", True, True)


def test_xml_may_be_gzipped_and_in_an_encoding_that_expat_lacks(tmp_path):
    xml = '<?xml version="1.0" encoding="Shift_JIS"?><T>猫. Por <ELLO>ello</ELLO></T>'
    (file := tmp_path / "in.xml.gz").write_bytes(gzip.compress(xml.encode("shift_jis")))
    [unit] = split_source(Source(str(file), "shift_jis"), "xml")
    assert (unit.id, unit.load().text) == ("in", "猫. Por ello")
    with pytest.raises(InputError, match="in.xml.gz:1: .*--encoding"):
        list(split_source(Source(str(file)), "xml"))


def test_bad_documents_are_named_and_the_others_written(analyze, tmp_path):
    parts = [knp_text("cat"), knp_text("ship").replace("+ 1D", "+ 9D"), knp_text("house"), knp_text("bread")]
    content = "".join(parts).encode().replace("屋根".encode(), b"\xff")
    (tmp_path / "a.knp").write_bytes(content)
    (tmp_path / "b.knp.gz").write_bytes(gzip.compress(content)[:40])
    (tmp_path / "c.jsonl").write_text('{"id": "x", "text": 1}\nnot JSON\n{"id": "y", "text": ""}')
    status, out, err = analyze(tmp_path)
    assert (status, ids_in(out)) == (1, ["cat", "bread", "y"])
    expected = ["(document ship)", "(document house)", "b.knp.gz: ", "(document x)", "c.jsonl:2: ", "5 of the inputs"]
    assert [each in line for each, line in zip(expected, err.splitlines(), strict=True)] == [True] * 6


def test_a_document_that_breaks_the_model_spoils_no_other(analyze, corpus, monkeypatch):
    render = JapaneseTask._render
    monkeypatch.setattr(JapaneseTask, "_render", lambda *args: 1 / 0 if args[2].document.id == "d7" else render(*args))
    status, out, err = analyze(corpus)
    assert (status, ids_in(out)) == (1, ALL_IDS[:7] + ALL_IDS[8:])
    assert "ZeroDivisionError" in err.splitlines()[0]


def test_two_jobs_keep_the_order(analyze, corpus):
    assert analyze(corpus, "--jobs", 2) == analyze(corpus)


def test_output_never_overwrites_its_input(analyze, corpus, tmp_path, monkeypatch):
    before = corpus.read_bytes()
    os.link(corpus, tmp_path / "alias")
    assert "both the input and the output" in analyze(corpus, "-o", tmp_path / "alias")[2]
    assert "would be read as part of" in analyze(tmp_path, "-o", tmp_path / "out.jsonl")[2]
    with open(corpus, "a") as appended, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", appended)
        assert main(["analyze", str(corpus)]) == 1
    assert corpus.read_bytes() == before


@pytest.fixture
def interrupted(analyze, corpus, tmp_path, monkeypatch):
    """The output of a run that stopped after its second batch, before it could note that."""
    save = OutputFile._save_progress

    def save_or_stop(self):
        if self._progress.documents > 256:
            raise KeyboardInterrupt
        save(self)

    with monkeypatch.context() as patch:
        patch.setattr(OutputFile, "_save_progress", save_or_stop)
        assert analyze(corpus, "-o", tmp_path / "out")[0] == 130
    return tmp_path / "out"


def test_resume_writes_each_document_once(analyze, corpus, interrupted):
    assert ids_in(interrupted.read_text("utf-8")) == ALL_IDS[:512]
    for _ in range(2):
        assert analyze(corpus, "-o", interrupted, "--resume")[0] == 0
        assert interrupted.read_text("utf-8") == analyze(corpus)[1]
    assert sorted(each.name for each in interrupted.parent.iterdir()) == ["corpus.knp", "out"]


def test_an_unfinished_file_is_neither_overwritten_nor_finished_differently(analyze, corpus, interrupted):
    before = interrupted.read_bytes()
    assert "is unfinished: add --resume" in analyze(corpus, "-o", interrupted)[2]
    assert "another value of output" in analyze(corpus, "-o", interrupted, "--resume", "--output", "knp")[2]
    corpus.write_text(knp_text("ship") + corpus.read_text("utf-8"), "utf-8")
    assert "its input has changed" in analyze(corpus, "-o", interrupted, "--resume")[2]
    assert interrupted.read_bytes() == before


def test_a_full_disk_leaves_whole_records(analyze, corpus, tmp_path):
    whole = analyze(corpus)[1]
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    write = OutputFile._append

    def append_within_limit(self, pieces):
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) * 2 // 3, limits[1]))
        try:
            write(self, pieces)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(OutputFile, "_append", append_within_limit)
        status, _, err = analyze(corpus, "-o", tmp_path / "out")
    written = ids_in((tmp_path / "out").read_text("utf-8"))
    assert (status, "--resume finishes it" in err, 256 < len(written) < 512) == (1, True, True)
    assert analyze(corpus, "-o", tmp_path / "out", "--resume")[0] == 0
    assert (tmp_path / "out").read_text("utf-8") == whole


def test_a_killed_run_is_resumed(archive, corpus, tmp_path):
    arguments = ["analyze", "--input", "knp", "--model", str(archive), "--output", "json", "-o", str(tmp_path / "out")]
    with subprocess.Popen([sys.executable, "-m", "entpas", *arguments], stdin=subprocess.PIPE) as process:
        process.stdin.write(corpus.read_bytes())  # and never closed, so that the run cannot finish
        process.stdin.flush()
        while process.poll() is None and not (Path(arguments[-1]).exists() and os.path.getsize(arguments[-1])):
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    with open(corpus) as lines, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdin", lines)
        assert main([*arguments, "--resume"]) == 0
    assert ids_in((tmp_path / "out").read_text("utf-8")) == ALL_IDS


@pytest.mark.parametrize(
    ("file_format", "content", "limit"),
    [
        ("text", b"a" * (MAX_CHARACTERS + 1), "5,000,000 characters"),
        ("jsonl", b'{"text": "' + b"a" * (MAX_CHARACTERS + 1) + b'"}', "5,000,000 characters"),
        ("xml", b"<T>" + b"a" * (MAX_CHARACTERS + 1), "5,000,000 characters"),
        ("xml", b"<T>" * (MAX_XML_DEPTH + 1), "1,000 levels"),
    ],
    ids=["text", "jsonl", "xml", "nesting"],
)
def test_input_past_a_limit_is_refused_by_name(file_format, content, limit):
    [unit] = to_the_fault(split_source(Source("in", content=content), file_format))
    with pytest.raises(InputError, match=f"past the limit of {limit}"):
        unit.load()
