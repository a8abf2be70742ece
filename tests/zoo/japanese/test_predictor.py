import json

import pytest

from entpas.errors import EntpasError
from tests.support import DEV, knp_text, sample, without_answers


def test_the_json_has_the_fixed_keys_and_spans_index_the_text(predictor):
    result = predictor.predict_json({"id": "first", "knp": knp_text("bread")})
    assert result["id"] == "first"
    assert [result["text"][slice(*phrase["span"])] for phrase in result["phrases"]][:2] == ["太郎は", "パンを"]
    assert [predicate["phrase"] for predicate in result["predicates"]] == [2, 3, 6, 8]
    arguments = [argument for predicate in result["predicates"] for argument in predicate["arguments"]]
    assert arguments
    for argument in arguments:
        assert argument.keys() >= {"case", "phrase", "exophor", "kind", "probability"}
        assert (argument["phrase"] is None) == (argument["exophor"] is not None) == (argument["kind"] == "exophora")
        assert 0 < argument["probability"] <= 1
    assert "太郎" in predictor.dump_line(result)


def test_every_way_in_gives_one_result(predictor, japanese):
    expected = japanese.to_record(next(japanese.analyze([sample("cat")[0]])).to_json())
    assert predictor.predict_json({"knp": without_answers(knp_text("cat"))}) == expected
    assert predictor.predict_json(predictor.load_line("\ufeff" + json.dumps({"knp": knp_text("cat")}))) == expected
    assert predictor.predict_instance(next(predictor._dataset_reader.read(DEV))) == expected


@pytest.mark.parametrize(
    ("word", "predicates"),
    [
        ("", []),
        ("猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0", []),
        ("寝た ねた 寝る 動詞 2 * 0 母音動詞 1 タ形 10", [0]),
        ("。 。 。 特殊 1 句点 1 * 0 * 0", []),
    ],
    ids=["empty", "no predicate", "no mention", "neither"],
)
def test_a_document_with_little_to_analyse(predictor, word, predicates):
    little = {"knp": word and f"* -1D\n+ -1D\n{word}\nEOS\n"}
    for result in (predictor.predict_json(little), predictor.predict_batch_json([little, {"knp": knp_text("cat")}])[0]):
        assert result["text"] == word.partition(" ")[0]
        assert [predicate["phrase"] for predicate in result["predicates"]] == predicates


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("# S-ID:cat-1", "add --use-dataset-reader"),
        ('{"sentence": "猫"}', 'a string as its "text"'),
        ("[]", 'a string as its "text"'),
        ('{"id": "a", "knp": "猫が寝た。"}', "a:1: this line is not KNP format"),
        (json.dumps({"knp": knp_text("cat") + knp_text("book")}), "holds 2 documents"),
    ],
    ids=["knp", "no key", "list", "raw text", "two documents"],
)
def test_a_bad_line_names_its_cause(predictor, line, problem):
    with pytest.raises(EntpasError, match=problem):
        predictor.predict_json(predictor.load_line(line))
