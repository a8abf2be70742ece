"""Whole corpora, as their files really are."""

import gzip
import json
import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from entpas.commands import main
from entpas.ello.corpus import split_source
from entpas.errors import InputError
from entpas.io.limits import MAX_CHARACTERS, MAX_XML_DEPTH
from entpas.io.sources import Source
from entpas.io.units import to_the_fault
from entpas.streaming.outputs import OutputFile
from tests.streaming.echo import EchoTask, echo
from tests.support import DEV, knp_text, without_answers


@pytest.fixture
def analyze(archive, stages, capsys):
    def run(*arguments):
        capsys.readouterr()
        models = ["--model", archive, "--chunker", stages["chunker"], "--parser", stages["parser"]]
        status = main([str(argument) for argument in ("analyze", "--output", "json", *models, *arguments)])
        return status, *capsys.readouterr()

    return run


def ids_in(text):
    return [json.loads(line)["id"] for line in text.splitlines()]


FILES = {
    ".knp": knp_text("cat"),
    ".txt": "猫が寝た。",
    ".jsonl": '{"id": 1, "text": "猫が寝た。"}\n',
    ".csv": "id,text\n1,猫が寝た。\n",
}


@pytest.mark.parametrize("ending", FILES)
def test_gzip_and_other_encodings_give_the_clean_result(analyze, tmp_path, ending):
    (clean := tmp_path / f"猫 1{ending}").write_text(FILES[ending], encoding="utf-8")
    expected = status, out, err = analyze(clean)
    assert (status, err, json.loads(out)["text"][:2]) == (0, "", "猫が")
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
    assert [part in line for part, line in zip(expected, err.splitlines(), strict=True)] == [True] * 6


def test_a_document_that_breaks_the_model_spoils_no_other(tmp_path):
    class Brittle(EchoTask):
        def convert(self, documents):
            if any(document.text == "7" for document in documents):
                raise ZeroDivisionError
            return super().convert(documents)

    (tmp_path / "in.json").write_text(json.dumps(list("0123456789")))
    run = echo(tmp_path / "in.json", task=Brittle)
    assert (run.status, "".join(run.texts)) == (1, "012345689")
    assert "ZeroDivisionError() (document in-8)" in run.err


def test_two_jobs_give_the_results_of_one(analyze, tmp_path):
    ids = [f"d{number}" for number in range(300)]
    corpus = tmp_path / "corpus.knp"
    corpus.write_text("".join(knp_text("cat").replace("cat-", f"{name}-") for name in ids), encoding="utf-8")
    status, out, err = analyze(corpus, "--jobs", 2)
    assert (status, ids_in(out), err) == (0, ids, "")
    assert out == analyze(corpus, "--jobs", 1)[1]


@pytest.mark.parametrize(
    ("group", "expected"), [("id", ["cat", "ship"]), ("file", ["2023/a"]), ("sentence", ["cat-1", "cat-2", "ship-1"])]
)
def test_group_says_what_a_document_is(analyze, tmp_path, group, expected):
    (tmp_path / "2023").mkdir()
    first_sentence = knp_text("ship").partition("EOS\n")[0] + "EOS\n"
    (tmp_path / "2023/a.knp").write_text(without_answers(knp_text("cat") + first_sentence), encoding="utf-8")
    status, out, _ = analyze(tmp_path, "--group", group)
    assert (status, ids_in(out)) == (0, expected)


def test_the_knp_of_files_with_one_name_is_read_again(analyze, tmp_path):
    for year in ("2023", "2024"):
        (tmp_path / "in" / year).mkdir(parents=True)
        (tmp_path / "in" / year / "a.txt").write_text("猫が寝た。", encoding="utf-8")
    assert analyze(tmp_path / "in", "--output", "knp", "-o", tmp_path / "out.knp")[0] == 0
    status, out, _ = analyze(tmp_path / "out.knp")
    assert (status, len(set(ids_in(out)))) == (0, 2)


def test_min_probability_leaves_out_the_less_likely_answers(analyze):
    def probabilities(*arguments):
        records = map(json.loads, analyze(DEV, *arguments)[1].splitlines())
        predicates = [predicate for record in records for predicate in record["predicates"]]
        return sorted(argument["probability"] for predicate in predicates for argument in predicate["arguments"])

    every = probabilities()
    lower, upper = max(pairwise(every), key=lambda pair: pair[1] - pair[0])
    kept = probabilities("--min-probability", f"{(lower + upper) / 2:.6f}")
    assert kept == [probability for probability in every if probability >= upper] != every


@pytest.mark.parametrize("option", ["--chunker", "--parser"])
def test_resume_notices_another_stage_under_the_same_name(analyze, stages, tmp_path, monkeypatch, option):
    stage = Path(shutil.copy(stages[option[2:]], tmp_path / "stage.tar.gz"))
    arguments = [DEV, option, stage, "-o", tmp_path / "out"]
    with monkeypatch.context() as patch:
        patch.setattr(OutputFile, "finish", lambda *_: None)
        assert analyze(*arguments)[0] == 0
    stage.write_bytes(stage.read_bytes()[::-1])
    assert f"another value of the file that {option} names" in analyze(*arguments, "--resume")[2]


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
