"""Training a model that knows who is speaking, from labels and from a teacher."""

import json

import pytest
from allennlp.commands.train import train_model

from entpas import load_japanese
from entpas.japanese.raw_text import RawText
from tests.support import ROOT, assert_holds, config

SCENES = ROOT / "fixtures/japanese/sample/scenes.jsonl"
TEXTS = [json.loads(line)["text"] for line in SCENES.read_text(encoding="utf-8").splitlines()]


def train(folder, corpus, settings="{}"):
    by_heart = f"""{{
        train_data_path: '{corpus}', validation_data_path: null, dropout:: 0, hidden_dim:: 32,
        model+: {{ speaker_scorer+: {{ dropout: 0 }} }}, trainer+: {{ num_epochs: 70, checkpointer: null }},
    }}"""
    train_model(config("fast", f"{by_heart} + {settings}"), folder / "run")
    return folder / "run" / "model.tar.gz"


def voices(model):
    utterances = [utterance for result in load_japanese(model)(TEXTS) for utterance in result.to_json()["utterances"]]
    return [(one["span"], one["speaker"]["name"], one["addressee"] and one["addressee"]["name"]) for one in utterances]


@pytest.fixture(scope="module")
def speaking(tmp_path_factory):
    return train(tmp_path_factory.mktemp("speakers"), SCENES)


def test_it_learns_speakers_addressees_and_persons_and_that_a_title_is_no_speech(speaking, entpas):
    scores = json.loads(entpas("score", SCENES, "--model", speaking, "--output", "json"))
    assert [scores[name]["f1"] for name in ("speaker", "addressee", "person")] == [1, 1, 1]
    assert [scores[name]["gold"] for name in ("speaker", "addressee")] == [6, 4]


def test_its_export_gives_the_same_answers_in_any_batch(speaking, entpas, tmp_path):
    entpas("export", speaking, tmp_path / "exported")
    texts = [*TEXTS, "", "猫が寝た。", "\n".join(TEXTS)]
    together = [result.to_json() for result in load_japanese(tmp_path / "exported")(texts)]
    alone = load_japanese(speaking).analyze([RawText(record["id"], record["text"]) for record in together], 1)
    assert_holds(together, [result.to_json() for result in alone])


def test_a_student_learns_the_speakers_from_unlabelled_text(speaking, tmp_path):
    (corpus := tmp_path / "texts.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in TEXTS))
    student = train(tmp_path, corpus, f"{{ teacher:: '{speaking}' }}")
    assert voices(student) == voices(speaking)


def test_a_teacher_does_not_overrule_a_labelled_speaker(speaking, tmp_path):
    records = [json.loads(line) for line in SCENES.read_text(encoding="utf-8").splitlines()]
    for utterance in (one for record in records for one in record["utterances"] if one["addressee"]):
        utterance["speaker"], utterance["addressee"] = utterance["addressee"], utterance["speaker"]
    (corpus := tmp_path / "swapped.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    student = train(
        tmp_path, corpus, f"{{ teacher:: '{speaking}', model+: {{ objective+: {{ teacher_weight: 3 }} }} }}"
    )
    swapped = [
        (span, *((addressee, speaker) if addressee else (speaker, None)))
        for span, speaker, addressee in voices(speaking)
    ]
    assert voices(student) == swapped
