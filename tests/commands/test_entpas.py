import io
import json
import subprocess
import sys

import pytest
import rhoknp

from tests.support import DEV, TRAIN, knp_text, untrained, without_answers


def test_analyze_reads_files_and_standard_input(entpas, archive, monkeypatch):
    from_file = entpas("analyze", DEV, "--model", archive, "--output", "json")
    assert [json.loads(line)["id"] for line in from_file.splitlines()] == ["cat", "umbrella", "reply"]
    bare = without_answers(DEV.read_text(encoding="utf-8"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(bare.replace("\n", "\r\n").encode())))
    assert entpas("analyze", "--model", archive, "--input", "knp", "--output", "JSON") == from_file


def test_knp_output_keeps_the_lines_and_says_what_the_json_says(entpas, archive, tmp_path):
    file = tmp_path / "bread.knp"
    file.write_text(without_answers(knp_text("bread")), encoding="utf-8")
    written = entpas("analyze", file, "--model", archive, "--output", "knp")
    assert without_answers(written) == file.read_text(encoding="utf-8")
    phrases = rhoknp.Document.from_knp(written).base_phrases
    predicates = json.loads(entpas("analyze", file, "--model", archive, "--output", "json"))["predicates"]
    expected = [(each["phrase"], argument["case"]) for each in predicates for argument in each["arguments"]]
    assert expected
    assert [(each.global_index, tag.type) for each in phrases for tag in each.rel_tags if tag.type != "="] == expected


def test_a_model_scores_one_against_its_own_output(entpas, archive, tmp_path):
    (tmp_path / "own.knp").write_text(entpas("analyze", TRAIN, "--model", archive, "--output", "knp"), encoding="utf-8")
    own = json.loads(entpas("score", tmp_path / "own.knp", "--model", archive, "--output", "json"))
    gold = json.loads(entpas("score", TRAIN, "--model", archive, "--output", "json"))
    assert own["case"]["f1"] == 1
    assert gold["zar"]["f1"] < 1


def test_score_prints_a_table_of_the_listed_documents(entpas, archive, tmp_path):
    (tmp_path / "one.id").write_text("reply\n")
    rows = [
        line.split() for line in entpas("score", DEV, "--ids", tmp_path / "one.id", "--model", archive).splitlines()
    ]
    assert rows[0] == ["measure", "F1", "precision", "recall", "gold"]
    assert {row[0]: row[-1] for row in rows}["zar"] == "4"


def test_errors_are_one_line(entpas, tmp_path):
    bad, bare = tmp_path / "bad.knp", tmp_path / "bare.knp"
    bad.write_text(knp_text("cat") + "猫が寝た。\n", encoding="utf-8")
    bare.write_text(without_answers(knp_text("cat")), encoding="utf-8")
    line = knp_text("cat").count("\n") + 1
    assert f"entpas: {bad}:{line}: this line is not KNP format: '猫が寝た。'" in entpas("analyze", bad, status=1)
    assert entpas("analyze", "absent.knp", status=1) == "entpas: absent.knp: No such file or directory\n"
    assert "neither a file nor a shipped model" in entpas("analyze", DEV, "--model", "absent", status=1)
    assert "cannot load this as a model archive" in entpas("analyze", DEV, "--model", bad, status=1)
    assert "no <rel> tag to score against" in entpas("score", bare, status=1)


def test_the_resource_commands_write_files_that_a_config_can_name(entpas, tmp_path):
    pytest.importorskip("allennlp")
    for command in ("vectors", "synonyms", "preferences"):
        (tmp_path / command).write_text(entpas(command, TRAIN), encoding="utf-8")
    _, from_files = untrained(
        settings=f"""{{
          vectors:: '{tmp_path}/vectors',
          coreference_clues+:: {{ synonym+: {{ initializer: {{ files: ['{tmp_path}/synonyms'] }} }} }},
          argument_clues+:: {{ preference+: {{ initializer: {{ files: ['{tmp_path}/preferences'] }} }} }},
        }}"""
    )
    _, from_corpus = untrained()
    tables = {name: value.tolist() for name, value in from_corpus.named_buffers() if ".table." in name}
    assert all(tables.values())
    assert {name: value.tolist() for name, value in from_files.named_buffers() if name in tables} == tables
    first, second = (
        model.encoder.word_embedder.token_embedder_lemma.weight[model.vocab.get_token_index("本", "lemma")].tolist()
        for model in (from_files, from_corpus)
    )
    assert first == pytest.approx(second, abs=1e-4)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the report of GNU's OpenMP")
def test_waiting_threads_leave_the_cores_to_other_programs(monkeypatch):
    pytest.importorskip("allennlp")
    monkeypatch.delenv("OMP_WAIT_POLICY", raising=False)
    monkeypatch.setenv("OMP_DISPLAY_ENV", "verbose")
    command = [sys.executable, "-m", "entpas", "analyze", "--model", "joint", "--text", "猫が寝た。"]
    report = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert {line.strip() for line in report.splitlines() if "GOMP_SPINCOUNT" in line} == {"GOMP_SPINCOUNT = '0'"}


@pytest.mark.parametrize("arguments", [["--help"], ["analyze", "--help"], ["models"]])
def test_quick_commands_do_not_import_torch(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "entpas", *arguments]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr.split()
    assert "entpas.commands" in imports
    assert "torch" not in imports
