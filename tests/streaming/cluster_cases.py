"""`entpas ray`, on one Ray instance. test_cluster.py runs these, in a network namespace with no way out."""

import datetime
import gzip
import json
import os
import signal

import pandas
import pyarrow.parquet
import pytest

from entpas.japanese.inputs import split_source
from entpas.streaming._cluster.instance import connect
from entpas.streaming.japanese import JapaneseTask
from entpas.streaming.locks import sole_writer
from tests import conftest
from tests.support import ROOT, knp_text

entpas = conftest.entpas
RECORDS = [{"id": n, "knp": knp_text(("cat", "ship", "house")[n % 3]), "topic": "猫"} for n in range(600)]


@pytest.fixture(scope="module", autouse=True)
def _cluster():
    if "ENTPAS_SHUT_IN" not in os.environ:
        pytest.skip("these start Ray, so they run only under scripts/shut_in.sh")
    connect()


@pytest.fixture
def corpus(tmp_path):
    (file := tmp_path / "corpus.jsonl").write_text("".join(json.dumps(record) + "\n" for record in RECORDS))
    return file


def lines_in(folder):
    return sorted(line for file in folder.iterdir() for line in file.read_text("utf-8").splitlines())


def test_a_killed_worker_changes_no_result(entpas, corpus, tmp_path):
    from entpas.streaming._cluster.pipeline import run_on_cluster

    class DiesOnce(JapaneseTask):
        def convert(self, documents):
            if any(given.document.id == "300" for given in documents) and not (tmp_path / "killed").exists():
                (tmp_path / "killed").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return super().convert(documents)

    assert (
        run_on_cluster(DiesOnce({"model": "fast"}), split_source, [str(corpus)], str(tmp_path / "out"), actors=1) == []
    )
    assert (tmp_path / "killed").exists()
    alone = entpas("analyze", corpus, "--jobs", 1, "--output", "json")
    assert lines_in(tmp_path / "out") == sorted(alone.splitlines())


def test_parquet_in_and_out_with_faulty_inputs(entpas, tmp_path):
    archive = ROOT / "fixtures/archives/joint.tar.gz"
    (folder := tmp_path / "in").mkdir()
    pandas.DataFrame(RECORDS[:3]).to_parquet(folder / "a.parquet")
    (folder / "b.parquet").write_text("no Parquet")
    (folder / "c.jsonl.gz").write_bytes(gzip.compress(f"\ufeff{json.dumps(RECORDS[3])}\r\n\r\nnot JSON".encode()))
    arguments = "--model", archive, "--output-folder", tmp_path / "out", "--output", "parquet", "--actors", 1
    errors = entpas("ray", "analyze", folder, *arguments, status=1)
    assert [part in errors for part in ("b.parquet: ", "c.jsonl.gz:3: ", "2 of the inputs")] == [True] * 3
    rows = pandas.read_parquet(tmp_path / "out").sort_values("id")
    assert list(rows["id"]) == ["0", "1", "2", "3"]
    assert {key: json.loads(rows["result"].iloc[0])[key] for key in ("id", "topic")} == {"id": 0, "topic": "猫"}


def test_spanish_from_tables_with_any_type_of_column(entpas, tmp_path):
    text = "Nevó. Por ello, cerró."
    for year in ("2023", "2024", ".hidden"):
        (tmp_path / "in" / year).mkdir(parents=True)
        (tmp_path / "in" / year / "a.csv").write_text(f'body\n"{text}"\n', encoding="utf-8")
    row = {
        "id": b"p",
        "body": text.encode(),
        "hash": b"\xff\x00",
        "day": datetime.date(2020, 1, 2),
        "score": float("nan"),
    }
    table = pyarrow.Table.from_pylist([row, {**row, "body": text.encode("cp1252")}])
    pyarrow.parquet.write_table(table, tmp_path / "in/b.parquet")
    model = "--model", "ello_fast"
    arguments = "--text-column", "body", "--output-folder", tmp_path / "out", "--actors", 1
    errors = entpas("ray", "ello", tmp_path / "in", *model, *arguments, status=1)
    assert "b.parquet:2: cannot decode" in errors
    records = list(map(json.loads, lines_in(tmp_path / "out")))
    assert [(record["id"], record["text"]) for record in records] == [
        ("2023/a-1", text),
        ("2024/a-1", text),
        ("p", text),
    ]
    assert [records[2][key] for key in ("hash", "day", "score")] == ["/wA=", "2020-01-02", None]
    [alone] = json.loads(entpas("ello", "--text", text, *model, "--output", "json"))["occurrences"]
    assert [record["occurrences"][0]["antecedent"] for record in records] == [alone["antecedent"]] * 3


def test_what_cannot_run_gets_a_message(entpas, corpus, tmp_path):
    def refusal(source, folder, *arguments):
        return entpas("ray", "ello", source, "--output-folder", folder, "--model", corpus, *arguments, status=1)

    assert "must be new or empty" in refusal(corpus, tmp_path)
    assert "or .parquet file here" in refusal(tmp_path / "missing", tmp_path / "out")
    with sole_writer(tmp_path / "out"):
        assert "another run is writing" in refusal(corpus, tmp_path / "out")
    corpus.write_text('{"text": "Por ello, vino."}')
    message = refusal(corpus, tmp_path / "out", "--actors", 1)
    assert "cannot load this as a model archive" in message.splitlines()[-1]
    assert "Traceback" not in message
