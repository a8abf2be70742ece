import pytest

from entpas.japanese.layout.characters import normalize
from entpas.japanese.parsing.sentence import Sentence
from entpas.japanese.parsing.sentence_splitter import RuleSentenceSplitter


def split(text, **settings):
    return [text[start:end] for start, end in RuleSentenceSplitter(**settings)(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "雨だ。|傘がない！？|困った",
        "店が開いた|\n毎朝寄る",
        "店が開いたので、\n毎朝寄る。",
        "前略、|\n\n元気です。",
        "父は「寒い。窓を閉めろ。」と言った。|閉めた。",
        "父は「寒い。\n窓を閉めろ。」\nと言った。",
        '父は"寒い。閉めろ。"と言った。',
        "「寒い。|窓を閉めろ。」|父は怒った。",
        "「寒い。」|「そうだね。」",
        "彼は『「走れ。」と叫ぶ男。』を読んだ。",
        "閉じ忘れた「かっこ。|次の文。",
        "開いた「かっこ。|\n\n次の段落」だ。",
        "寝た（遅かった。疲れた。）。|起きた。",
        "寝た。|（遅かった。）|起きた。",
        "すごい！と思った。|本当？|とても驚いた。",
        "3.5キロをNo.1の速さで走った．|勝った.|うれしい...でも疲れた",
        "Yahoo!ニュースでa.jp/?q=1を見た。",
        "言語は Python．|評価は 2024．|版は Ver.2だ。",
        "1．はじめに読む。|Mr.マリックとA.ヘプバーンを見た。",
        "OK!| 行こう。",
        "飴🍬をもらった😀| 甘かった。",
        "辞書を作った．|MeCabで読む．|３回試した．|版は Python．|NumPyも使う。",
        "疲れた(^^;|\n本を買った。|楽しかった:)",
        "「行きます 待ってください」と書いた",
        "ﾊﾟﾝを買った｡|食べた｡",
    ],
)
def test_sentences_end_at_the_bars(marked):
    expected = [each.strip() for each in marked.split("|")]
    assert split(marked.replace("|", "")) == expected
    assert split(marked.replace("|", "").replace("\n", "\r\n")) == [each.replace("\n", "\r\n") for each in expected]


@pytest.mark.parametrize("text", ["", " \u3000\t\r\n\u2028\xa0"])
def test_white_space_is_no_sentence(text):
    assert split(text) == []


def test_a_long_sentence_is_cut_after_a_comma_and_never_inside_a_character():
    assert split("あい、うえおかきくけこ", max_length=6) == ["あい、", "うえおかきく", "けこ"]
    assert split("ｶﾞｷﾞｸﾞ", max_length=2) == ["ｶﾞｷﾞ", "ｸﾞ"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("京都大学（京大）は", "京都大学は"),
        ("京都大学(京大（きょうだい）)は", "京都大学は"),
        ("（これは注だ。）", "（これは注だ。）"),
        ("ｶﾒﾗ1台 \t と", "カメラ１台 と"),
    ],
)
def test_models_read_a_sentence_as_the_corpora_write_it(text, expected):
    sentence = Sentence.cut_from(text, 0, len(text))
    assert sentence.text == expected
    assert [normalize(text[start:end]).strip() for start, end in zip(sentence.starts, sentence.ends, strict=True)] == [
        c.strip() for c in expected
    ]


@pytest.mark.parametrize(
    ("word", "expected"),
    [("ｶﾞｲﾄﾞ", "ガイド"), ("か\u3099", "が"), ("⽇本", "日本"), ("太\u200b郎", "太郎"), ("①…", "①…"), ("\x00", "〓")],
)
def test_normalising(word, expected):
    assert normalize(word) == expected
