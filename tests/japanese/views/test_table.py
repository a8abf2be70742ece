import csv
import io
import json

from tests.japanese.answers import answered
from tests.support import check_schema

TEXT = "消防庁は計画を会議で説明した。結局、承認しなかった。"
ANSWERS = ("庁 ノ 消防", "説明 ガ 庁", "説明 ヲ 計画", "承認 ガ 庁 0.9", "承認 ヲ 計画 0.6")


def test_a_row_says_who_did_what_and_what_was_omitted():
    columns = ("sentence", "predicate", "negated", "ガ", "ヲ", "デ", "omitted", "omitted_percent")
    assert [[row[column] for column in columns] for row in answered(TEXT, *ANSWERS).to_rows()] == [
        [1, "説明する", False, "消防庁", "計画", "会議", None, None],
        [2, "承認する", True, "消防庁", "計画", None, "ガ ヲ", 60],
    ]


def test_json_has_names_spans_entities_and_forms():
    record = answered(
        "消防庁が発表した。同庁は会議で認めなかった。", "庁 ノ 消防", "同庁 = 庁", "認め ガ 同庁"
    ).to_json()
    check_schema({**record, "model": {"name": "none", "version": None}}, "analyze")
    predicate = record["predicates"][-1]
    assert (predicate["lemma"], predicate["negated"], predicate["voice"]) == ("認める", True, "active")
    assert [(oblique["case"], oblique["name"]) for oblique in predicate["obliques"]] == [("デ", "会議")]
    [argument], [entity] = predicate["arguments"], record["entities"]
    assert (argument["name"], argument["span"], argument["entity"]) == ("消防庁", [0, 3], 0)
    assert (entity["name"], entity["span"]) == ("消防庁", [0, 3])
    assert (argument["inside_name"], record["bridging"][0]["anchor"]["inside_name"]) == (False, True)


def test_the_command_writes_csv_for_a_spreadsheet_and_resolved_text(entpas, tmp_path):
    path = tmp_path / "texts.jsonl"
    path.write_text(json.dumps({"id": "=1+1", "text": "太郎がパンを食べなかった。"}), encoding="utf-8")
    output = entpas("analyze", path, "--output", "csv", "--delimiter", ";")
    assert output.startswith("\ufeff")
    [row] = csv.DictReader(io.StringIO(output[1:]), delimiter=";")
    assert [row[column] for column in ("id", "predicate", "negated", "ヲ")] == ["'=1+1", "食べる", "True", "パン"]
    assert entpas("analyze", path, "--output", "resolved") == "太郎がパンを食べなかった。\n"
