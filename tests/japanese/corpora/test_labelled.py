"""Labelled JSON lines, as training data and as a corpus to score."""

import importlib.util
import json
from itertools import islice

import pytest

from entpas import load_japanese
from entpas.errors import InputError
from entpas.japanese.analysis import BRIDGING, CASES
from entpas.japanese.corpora.labelled import project, read_labelled
from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE
from entpas.japanese.inference.features.labels import label_arguments
from entpas.japanese.inference.features.voices import POINTERS, describe_voices
from entpas.japanese.raw_text import RawText
from entpas.japanese.scoring.spans import judge_spans

ALL_CASES = (*CASES, BRIDGING)
# Its parser ran 駅に and 行くよ」 together, where ours does not.
RECORD = {
    "id": "station",
    "genre": "story",
    "text": "「駅に行くよ」\n姉は言った。",
    "phrases": [{"span": [0, 7]}, {"span": [8, 10]}, {"span": [10, 14]}],
    "predicates": [
        {"phrase": 0, "arguments": [{"case": "ガ", "phrase": 1, "exophor": None, "kind": "inter"}]},
        {"phrase": 2, "arguments": [{"case": "ガ", "phrase": 1, "exophor": None, "kind": "case"}]},
    ],
    "entities": [],
}


@pytest.fixture(scope="module")
def analyzer():
    return load_japanese()


@pytest.fixture
def read(tmp_path):
    def write_and_read(*records):
        (file := tmp_path / "in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        return list(read_labelled(file))

    return write_and_read


def parse(analyzer, text):
    return analyzer.parse([RawText("text", text)])[0]


def test_labels_move_to_our_phrases_and_what_is_not_labelled_adds_no_loss(analyzer, read):
    [labelled] = read(RECORD)
    document = parse(analyzer, labelled.text)
    assert [phrase.text for phrase in document.phrases] == ["「駅に", "行くよ」", "姉は", "言った。"]
    labels = label_arguments(project(labelled, document, ALL_CASES), 4, ALL_CASES)
    right = [[row.nonzero()[0].tolist() for row in phrase] for phrase in labels]
    assert right[1] == right[3] == [[FIRST_PHRASE + 2], [NONE], [NONE], [NONE], []]  # the first is in a later sentence
    assert right[0] == right[2] == [[]] * 5


def test_a_case_that_is_called_unknown_adds_no_loss(analyzer, read):
    [labelled] = read(RECORD | {"predicates": [RECORD["predicates"][1] | {"unknown": ["ヲ"]}]})
    labels = label_arguments(project(labelled, parse(analyzer, labelled.text), CASES), 4, CASES)
    assert [row.nonzero()[0].tolist() for row in labels[3]] == [[FIRST_PHRASE + 2], [], [NONE], [NONE]]


def test_two_texts_join_with_their_labels(analyzer, read):
    first, second = read(RECORD, RECORD)
    joined = first.followed_by(second)
    annotation = project(joined, parse(analyzer, joined.text), CASES)
    assert {phrase: gold.tagged[0].referent for (phrase, _), gold in annotation.arguments.items()} == {
        1: 2,
        3: 2,
        5: 6,
        7: 6,
    }


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"text": "短い"}, "was the text changed"),
        ({"predicates": [{"phrase": 3, "arguments": []}]}, "there is no phrase 3"),
        ({"predicates": [{"phrase": 0}]}, "lack the key 'arguments'"),
        ({"entities": [{"phrases": [1], "exophor": "筆者"}]}, "筆者"),
        ({"predicates": [{"phrase": 0, "arguments": [], "unknown": "ヲ"}]}, "must be a list of cases"),
        ({"entities": 3}, "cannot read the labels"),
    ],
)
def test_a_label_that_cannot_be_understood_names_its_line(read, change, problem):
    with pytest.raises(InputError, match=f"in.jsonl:2: .*{problem}"):
        read(RECORD, RECORD | change)


def test_our_own_output_scores_one_and_is_told_by_genre(entpas, tmp_path):
    line = {"genre": "story", "text": "太郎はパンを買って食べた。彼はすぐ寝た。"}
    (tmp_path / "in.jsonl").write_text(json.dumps(line))
    (tmp_path / "own.jsonl").write_text(entpas("analyze", tmp_path / "in.jsonl", "--output", "json"), encoding="utf-8")
    scores = json.loads(entpas("score", tmp_path / "own.jsonl", "--output", "json"))
    assert scores["zar"]["f1"] == scores["genres"]["story"]["coreference"]["f1"] == 1
    assert "story" in entpas("score", tmp_path / "own.jsonl")
    assert "no labels to score against" in entpas("score", tmp_path / "in.jsonl", status=1)


def test_the_figures_are_those_of_the_reference_scorer(analyzer, kwdlc):
    script, corpus = kwdlc.parent.parent / "tools/span_eval.py", kwdlc.parent / "genres/mixed-dev.jsonl.gz"
    if not (script.exists() and corpus.exists()):
        pytest.skip(f"needs {script} and {corpus}")
    spec = importlib.util.spec_from_file_location("span_eval", script)
    spec.loader.exec_module(reference := importlib.util.module_from_spec(spec))
    for labelled, gold in islice(zip(read_labelled(corpus), reference.read(str(corpus)), strict=True), 0, None, 3):
        result = analyzer(labelled.text)
        expected = reference.count(gold, result.to_json())
        assert expected["zar", "gold"]
        for measure, tally in judge_spans(result, labelled).items():
            assert tally == tuple(expected[measure, count] for count in ("right", "given", "found", "gold"))


@pytest.mark.parametrize(
    ("text", "word", "pointed"),
    [
        ("森：来たよ\n林：待ったよ\n森：ごめん", "待った", {"label": "林", "label before": "森", "label after": "森"}),
        ("姉は笑いながら「駅で待つ」と言った。", "待つ", {"subject of saying": "姉", "subject before the quote": "姉"}),
        ("「もう帰る」\n弟が答えた。", "帰る", {"subject after the quote": "弟"}),
        ("姉は座った。「雨は嫌いだ」\n窓を閉めた。", "閉めた", {"latest topic": "姉"}),
    ],
)
def test_what_the_layout_points_at(analyzer, text, word, pointed):
    document = parse(analyzer, text)
    contents = [phrase.content for phrase in document.phrases]
    pointers = describe_voices(document)["pointers"][contents.index(word)]
    assert {name: contents[index] for name, index in zip(POINTERS, pointers, strict=True) if index >= 0} == pointed


def test_corrected_text_is_scored_on_its_insertions(entpas, tmp_path):
    def score(text):
        (tmp_path / "corrected.txt").write_text(text, encoding="utf-8")
        return json.loads(entpas("score", tmp_path / "corrected.txt", "--output", "json"))["zar"]

    restored = entpas("analyze", "--text", "太郎はパンを買って食べた。", "--output", "restored")
    assert score(restored) == {"f1": 1, "precision": 1, "recall": 1, "gold": 2}
    assert score(restored.replace("［パンを］", "")) == pytest.approx(
        {"f1": 2 / 3, "precision": 0.5, "recall": 1, "gold": 1}
    )
    assert score(restored.replace("［太郎が］", "［著者が］"))["recall"] == 0.5
