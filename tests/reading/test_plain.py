"""Plain text as people have it: from PDFs, transcripts, chats and mail."""

import pytest

from entpas.ello.clean_text import clean_words
from tests.reading.support import analyze, read

BEFORE, AFTER = "先月の大雨のあと、町の職員は傷んだ橋の点検結果をまとめた報告", "書を町長に渡した。"


@pytest.mark.parametrize(
    "page_break",
    ["\n\n- 7 -\n\n\f町の広報\n\n", "\n7\n町の広報\n", "\n\f", "\n\n第2章 防災 17\n\n", "\r\n町の広報\r\n3 / 20\r\n\f"],
)
def test_a_page_break_cuts_no_sentence(page_break):
    assert read("a.txt", BEFORE + page_break + AFTER) == [BEFORE + AFTER]


@pytest.mark.parametrize("page_break", ["\n\n14\n\n\fINFORME ANUAL\n\n", "\nPágina 3 de 9\n"])
def test_a_page_break_cuts_no_spanish_word(page_break):
    text = f"En el norte, la helada redujo la produc-{page_break}ción de trigo."
    assert clean_words(text) == "En el norte, la helada redujo la producción de trigo."


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("雨の日に港の町を歩いた二人の話\n\n1\n\n姉は寝た。", ["雨の日に港の町を歩いた二人の話", "1", "姉は寝た。"]),
        ("姉は寝た。\n1\n\f広報\n兄は来た。\n2\n\f広報\n猫だ。", ["姉は寝た。", "兄は来た。", "猫だ。"]),
        (
            "[00:01.000 --> 00:02.000] 姉が家に\n[00:02.000 --> 00:03.000] 来ました\n0:04\n寝ました",
            ["姉が家に来ました", "寝ました"],
        ),
        ('2024/05/01(水)\n9:00\t森\t"行く\n\n待って"\n9:01\t林\tはい', ["0森|行く", "0森|待って", "1林|はい"]),
        ("森: <@U01> *今* 着いた :tada:\n林: @森 はい", ["0森→U01|今着いた", "1林→森|はい"]),
        (
            "森です。\n> 林です。\n>\n> 休みます。\nはい。\n> 来る？",
            ["森です。", "0|林です。", "0|休みます。", "はい。", "1|来る？"],
        ),
        ("2024/05/01 9:00 - 森: 行くよ\n2024/05/01 9:01 - 林: はい", ["0森|行くよ", "1林|はい"]),
        (
            "森です。\n-----Original Message-----\n林です。\n\n休みます。\n----- 元のメッセージ -----\n来る？",
            ["森です。", "0|林です。", "0|休みます。", "1|来る？"],
        ),
        (
            "中村　店を継ぎました。\n――大変でしたか。\n中村　ええ。",
            ["0中村|店を継ぎました。", "1|――大変でしたか。", "2中村|ええ。"],
        ),
        ("山田　太郎は医者だ。\n山田　花子は教師だ。", ["山田太郎は医者だ。", "山田花子は教師だ。"]),
        (
            "中村　店を継いだ。\n野菜　毎日食べる。\n野菜　よく洗う。",
            ["中村店を継いだ。", "野菜毎日食べる。", "野菜よく洗う。"],
        ),
        (f"姉は寝た。data:image/png;base64,{'iVB+' * 500}\n兄は来た。", ["姉は寝た。", "兄は来た。"]),
        ("姉は&nbsp;AT&amp;Tに&nbsp;入った。", ["姉はAT&amp;Tに入った。"]),
        ("姉は寝た。\n~~~~\n兄は来た。\n~~~~", ["姉は寝た。", "兄は来た。"]),
        (
            "姉はカントリー娘。の歌が好きだ。今日は晴れ。のんびりした。",
            ["姉はカントリー娘。の歌が好きだ。", "今日は晴れ。", "のんびりした。"],
        ),
    ],
)
def test_what_is_read(text, sentences):
    assert read("a.txt", text) == sentences


@pytest.mark.parametrize(
    "literal",
    [
        "https://a.example/b!?c=1",
        "https://a.example/wiki/東京タワー",
        "C:\\作業\\a.txt",
        "~/a/b.c",
        "`彼は。それ`",
        "a@b.example",
        "{name}",
    ],
)
def test_a_literal_is_one_word_and_is_never_changed(literal):
    result = analyze("a.txt", f"森さんは動画を作った。\n{literal} に置いた。")
    assert [len(result.document.sentences), result.document.sentences[1][0].content] == [2, literal]
    assert f"{literal} に" in result.resolved(0) != result.document.text


def test_literals_and_mentions_survive_in_knp_format():
    result = analyze("a.txt", "森: <@U01> さん、`make  test` を ~/a に入れた\n林: はい")
    assert len(result.to_rhoknp().base_phrases) == len(result.document.phrases)


def test_no_word_is_written_before_a_timestamp_or_into_a_greeting():
    text = "[00:00:01] 妹が来ました\n[00:00:04] 駅でケーキを買ってくれました\n[00:00:08] ありがとうございます"
    assert analyze("a.txt", text).resolved(0).splitlines()[1:] == [
        "[00:00:04] 妹は駅でケーキを買ってくれました",
        "[00:00:08] ありがとうございます",
    ]


def test_a_name_has_none_of_the_spaces_of_ocr():
    [row] = analyze("a.txt", "町長 は 感謝 状 を 消防 団 に 贈っ た 。").to_rows()[-1:]
    assert (row["ヲ"], row["ニ"]) == ("感謝状", "消防団")
