import pytest

from tests.japanese.answers import answered

TEACHER = "川村先生は古い地図をもらった。彼女はそれを教室に貼った。来週には旅立つ。"
ANSWERS = ("彼女 = 先生 0.95", "それ = 地図 0.85", "旅立つ ガ 彼女 0.9")


@pytest.mark.parametrize(
    ("text", "answers", "resolved"),
    [
        (TEACHER, ANSWERS, "川村先生は古い地図をもらった。川村先生は地図を教室に貼った。川村先生は来週には旅立つ。"),
        (
            "太郎は本を買った。しかし、家で読んで、棚に戻した。",
            ["読んで ガ 太郎", "読んで ヲ 本", "戻した ガ 太郎", "戻した ヲ 本"],
            "太郎は本を買った。しかし、太郎は本を家で読んで、棚に戻した。",
        ),
        ("太郎が来た。書いた本が売れた。", ["書いた ガ 太郎"], "太郎が来た。太郎が書いた本が売れた。"),
        ("太郎が来た。背が高い。", ["高い ガ２ 太郎"], "太郎が来た。太郎は背が高い。"),
        ("東西銀行が発表した。同社は黒字だ。", ["同社 = 銀行"], "東西銀行が発表した。東西銀行は黒字だ。"),
        ("太郎が来た。彼らは座った。", ["彼ら = 太郎"], "太郎が来た。太郎たちは座った。"),
        (
            "田中：私は帰ります。\n佐藤：明日も来ます。",
            ["私 = 田中", "来ます ガ 佐藤"],
            "田中：田中は帰ります。\n佐藤：佐藤は明日も来ます。",
        ),
        ("「すぐ戻るよ」\n健二は笑った。", ["戻る ガ 健二"], "「健二はすぐ戻るよ」\n健二は笑った。"),
        ("健二は「僕が払う」と言った。", ["僕 = 健二"], "健二は「健二が払う」と言った。"),
    ],
)
def test_each_sentence_stands_alone(text, answers, resolved):
    assert answered(text, *answers).resolved() == resolved


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("太郎はパンを買って食べた。", ["買って ガ 太郎", "食べた ヲ パン"]),
        ("山田です。私は走った。すぐ疲れた。", ["山田 = 著者", "私 = 山田", "疲れた ガ 著者"]),
        ("橋が造られた。すぐ疲れた。", ["造られた ニ 不特定:人", "疲れた ガ 読者"]),
        ("太郎が来た。ありがとうございます。", ["ございます ニ 太郎"]),
        ("森：送りました。確認してください。", ["確認して ガ 森"]),
        ("本を買った。それから寝た。", ["それ = 本"]),
        ("それが来た。すぐ消えた。", ["消えた ガ それ"]),
        ("太郎は彼の本を読んだ。", ["彼 = 太郎"]),
        ("本を買った。雑誌を読んだ。", ["読んだ ヲ 本"]),
    ],
)
def test_nothing_is_written_that_is_said_or_has_no_name(text, answers):
    assert answered(text, *answers).resolved() == text


def test_an_unlikely_answer_or_link_changes_nothing():
    result = answered(TEACHER, *ANSWERS)
    assert [change.text for change in result.changes(0.9)] == ["川村先生", "川村先生は"]
    assert result.confident(0.93).resolved().endswith("川村先生はそれを教室に貼った。来週には旅立つ。")
    assert answered(TEACHER, "彼女 = 先生 0.5", "旅立つ ガ 彼女 0.9").resolved() == TEACHER


def test_changes_have_their_offsets_in_both_texts():
    record = answered(TEACHER, *ANSWERS).to_json()
    pairs = [
        (TEACHER[slice(*change["span"])], record["resolved"][slice(*change["resolved_span"])], change["case"])
        for change in record["changes"]
    ]
    assert pairs == [("彼女", "川村先生", None), ("それ", "地図", None), ("", "川村先生は", "ガ")]
