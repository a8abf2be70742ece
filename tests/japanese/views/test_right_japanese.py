"""What is written into a text must leave it good Japanese. These run the default model."""

import pytest

from entpas import load_japanese


@pytest.fixture(scope="module")
def analyze():
    return load_japanese()


def names_of(result, case):
    arguments = (argument for predicate in result.to_json()["predicates"] for argument in predicate["arguments"])
    return [argument["name"] for argument in arguments if argument["case"] == case]


@pytest.mark.parametrize(
    ("text", "case", "names"),
    [
        ("「それ、課長には送ったの？」", "ニ", ["課長"]),
        ("「おい、三郎、馬が逃げたぞ」", "ガ", ["馬"]),
        ("兄はGalaxy Tab 9を買った。", "ヲ", ["Galaxy Tab 9"]),
        ("白い皿を洗った。黒い皿を割った。", "ヲ", ["白い皿", "黒い皿"]),
        ("白い皿を洗った。", "ヲ", ["皿"]),
    ],
)
def test_a_name_takes_in_just_enough(analyze, text, case, names):
    assert names_of(analyze(text), case) == names


def test_this_product_becomes_its_name(analyze):
    assert "。掃除機VX-7は軽量です。" in analyze("弊社は掃除機VX-7を発売します。本製品は軽量です。").resolved(0.5)


def test_a_subject_that_carries_on_is_restored_only_beside_another_argument(analyze):
    assert analyze("妹が鞄を抱えて走った。").restored() == "妹が鞄を抱えて走った。"
    assert analyze("太郎はパンを買って食べた。").restored() == "太郎はパンを買って［太郎が］［パンを］食べた。"


def test_a_page_shows_a_format_s_words_and_not_its_marks(entpas, tmp_path):
    (tmp_path / "a.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\n<i>猫</i>が寝た。\n", encoding="utf-8")
    text = entpas("analyze", tmp_path / "a.srt", "--output", "html").partition('<p class="text')[2].partition("</p>")[0]
    assert "寝た" in text
    assert "00:00" not in text
    assert "&lt;i" not in text
