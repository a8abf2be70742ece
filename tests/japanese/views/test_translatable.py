import csv
import io
import json

import pytest

from tests.japanese.answers import spoken

SCENE = "兄は姉を見た。\n「俺が払う。あとで送る」\n「本当に払うの？　早く送って」と姉は言った。また黙った。"
ANSWERS = ("俺 = 著者", "送る ガ 著者", "送る ニ 読者", "払うの ガ 読者", "送って ガ 読者", "黙った ガ 姉#2")


def test_i_is_the_speaker_s_own_word_a_request_has_no_subject_and_others_are_named():
    translatable = spoken(SCENE, *ANSWERS, voices=["兄 姉", "姉 兄"]).translatable()
    assert translatable.split("\n")[1:] == [
        "「俺が払う。俺はあなたにあとで送る」",
        "「あなたは本当に払うの？　早く送って」と姉は言った。また姉は黙った。",
    ]


@pytest.mark.parametrize(
    ("text", "answers", "translatable"),
    [
        ("駅に着いた。", ["着いた ガ 著者"], "私は駅に着いた。"),
        ("僕は走った。駅に着いた。", ["着いた ガ 著者"], "僕は走った。僕は駅に着いた。"),
        (
            "森：もう着いた？\n林：私は着いた。",
            ["着いた ガ 読者", "私 = 著者"],
            "森：あなたはもう着いた？\n林：私は着いた。",
        ),
        ("私は走って、駅に着いた。", ["走って ガ 著者"], "私は走って、駅に着いた。"),
        ("駅に着いた。", ["着いた ガ 著者 0.5"], "駅に着いた。"),
        ("ここに書いてください。", ["書いて ガ 読者"], "ここに書いてください。"),
    ],
)
def test_the_writer_and_the_turns_of_a_chat_get_i_and_you(text, answers, translatable):
    assert spoken(text, *answers).translatable() == translatable


def test_a_topic_of_the_narration_is_none_of_the_quote():
    result = spoken("兄は「すぐ帰る」と姉に言った。", "帰る ガ 著者", voices=["兄 姉"])
    assert result.translatable() == "兄は「私はすぐ帰る」と姉に言った。"


def test_the_person_is_written_where_the_name_would_be_a_guess_and_a_threshold_may_go_down():
    result = spoken("兄は姉を見た。\n「あとで送る」", "送る ガ 著者 0.9", voices=["兄 姉 0.6"])
    found = [text.split("\n")[1] for text in (result.translatable(), result.resolved(), result.resolved(0.5))]
    assert found == ["「私はあとで送る」", "「あとで送る」", "「兄はあとで送る」"]


def test_a_script_has_each_utterance_and_each_stretch_of_narration_in_order():
    rows = spoken(SCENE, *ANSWERS, voices=["兄 姉", "姉 兄 0.7"]).to_script()
    assert [(row["speaker"], row["addressee"], row["text"], row["speaker_percent"]) for row in rows] == [
        (None, None, "兄は姉を見た。", None),
        ("兄", "姉", "「俺が払う。あとで送る」", 100),
        ("姉", "兄", "「本当に払うの？　早く送って」", 70),
        (None, None, "と姉は言った。また黙った。", None),
    ]
    assert rows[-1]["translatable"] == "と姉は言った。また姉は黙った。"


def test_a_script_whose_speakers_were_corrected_reads_back(entpas, tmp_path):
    def script(path, *options):
        rows = csv.DictReader(io.StringIO(entpas("analyze", path, "--output", "script", *options)[1:]))
        return [(row["speaker"], row["text"]) for row in rows]

    (chat := tmp_path / "chat.txt").write_text(
        "雨が降った。\n森：傘はある？\n林：ないよ。\n森：困ったね。\n", encoding="utf-8"
    )
    written = entpas("analyze", chat, "--output", "script")
    (corrected := tmp_path / "script.csv").write_text(
        written.replace('"chat","林"', '"chat","原"').replace('"chat","森"', '"chat","？"', 1), encoding="utf-8"
    )
    expected = [("", "雨が降った。"), ("？", "傘はある？"), ("原", "ないよ。"), ("森", "困ったね。")]
    assert script(corrected, "--speaker-column", "speaker") == expected


@pytest.mark.parametrize("output", ["restored", "resolved", "translatable"])
def test_documents_are_parted_by_a_line_across_batches(entpas, tmp_path, output):
    (texts := tmp_path / "texts.jsonl").write_text((json.dumps({"text": "猫が寝た。"}) + "\n") * 70)
    assert entpas("analyze", texts, "--output", output) == "EOD\n".join(["猫が寝た。\n"] * 70)


def test_the_threshold_is_an_option_of_the_command(entpas):
    def resolved(threshold):
        return entpas(
            "analyze", "--text", "太郎は本を買った。家で読んだ。", "--output", "resolved", "--threshold", threshold
        )

    assert (resolved("0").count("太郎"), resolved("1").count("太郎")) == (2, 1)
