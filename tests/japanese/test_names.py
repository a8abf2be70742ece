import pytest

from entpas.japanese.analysis import Exophor
from tests.japanese.answers import answered, find


@pytest.mark.parametrize(
    ("text", "words", "name"),
    [
        ("消防庁は佐々木健一隊長（52）を表彰した。", "庁", "消防庁"),
        ("消防庁は佐々木健一隊長（52）を表彰した。", "消防", "消防庁"),
        ("消防庁は佐々木健一隊長（52）を表彰した。", "隊長", "佐々木健一隊長"),
        ("消防庁は佐々木健一隊長（52）を表彰した。", "佐々木", "佐々木健一隊長"),
        ("日本政府は声明を出した。", "日本", "日本"),
        ("太郎と花子は海へ行った。", "花子", "太郎と花子"),
        ("太郎と花子は海へ行った。", "太郎", "太郎"),
        ("新型機「aQ7X」を公開した。", "X", "aQ7X"),
        ("『風は山から吹く』を買った。", "吹く", "『風は山から吹く』"),
        ("手紙を出したことを忘れた。", "こと", "手紙を出したこと"),
        ("駅の近くの古い喫茶店の奥の席で遠い町に住む昔の友人に長い手紙を書いたことを忘れた。", "こと", "そのこと"),
        ("［注］本を読んだ。", "本", "本"),
        ("｜図書館《としょかん》員が来た。", "員", "図書館員"),
        ("New York Timesが報じた。", "Times", "New York Times"),
        ("【森】行きます。\n【林】待ちます。", "森", "森"),
    ],
)
def test_a_phrase_has_its_whole_name(text, words, name):
    result = answered(text)
    assert result.names.of(find(result.document, words)).text == name


def test_a_name_has_its_span_in_the_users_text():
    result = answered("昨日、消防庁は隊長（52）を表彰した。")
    assert result.names.of_phrase(find(result.document, "庁")).span == (3, 6)
    assert result.names.of_phrase(find(result.document, "隊長")).span == (7, 9)


@pytest.mark.parametrize(
    ("text", "links", "words", "name"),
    [
        ("山田さんが来た。彼は座った。", ["彼 = 山田"], "彼", "山田さん"),
        ("彼が来た。山田さんは座った。", ["山田 = 彼"], "彼", "山田さん"),
        ("東西銀行が発表した。同社は黒字だ。", ["同社 = 銀行"], "同社", "東西銀行"),
        ("男が来た。田中は座った。", ["田中 = 男"], "男", "田中"),
        ("太郎と花子が来た。彼らは座った。", ["彼ら = 花子"], "彼ら", "太郎と花子"),
        ("太郎と花子が来た。彼女は座った。", ["彼女 = 花子"], "彼女", "花子"),
        ("太郎と花子が来た。彼女は座った。", ["彼女 = 花子"], "花子", "太郎と花子"),
        ("僕は走った。", ["僕 = 著者"], "著者", "僕"),
        ("僕は走った。", [], "著者", "僕"),
        ("太郎は「僕は走る」と言った。", [], "著者", "著者"),
    ],
)
def test_a_referent_has_the_best_name_of_its_chain(text, links, words, name):
    result = answered(text, *links)
    assert result.names.of(find(result.document, words)).text == name


def test_an_exophor_with_no_word_has_no_span():
    assert answered("走った。").names.of(Exophor.READER)[:2] == ("読者", None)


def test_only_links_within_one_name_are_inside_it():
    result = answered("消防庁の職員は『犬が走る』を読んだ。")

    def is_inside(*words):
        return result.names.is_inside_name(*(find(result.document, word) for word in words))

    assert is_inside("庁", "消防")
    assert is_inside("走る", "犬")
    assert not is_inside("職員", "庁")
    assert not is_inside("読んだ", "走る")


@pytest.mark.parametrize(
    ("text", "words", "name"),
    [("兄は🎂を焼いた。", "🎂", "🎂"), ("兄はGalaxy 9 Plusを売った。", "Plus", "Galaxy 9 Plus")],
)
def test_a_sign_or_several_latin_words_are_one_name(text, words, name):
    result = answered(text)
    assert result.names.of(find(result.document, words)).text == name
