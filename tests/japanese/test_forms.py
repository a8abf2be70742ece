import pytest

from tests.japanese.answers import answered, find


def form_of(text, words):
    result = answered(text)
    phrases = [predicate.phrase for predicate in result.predicates]
    return result, result.forms[phrases.index(find(result.document, words))]


@pytest.mark.parametrize(
    ("text", "words", "lemma", "negated", "voice"),
    [
        ("議会は予算を承認した。", "承認", "承認する", False, "active"),
        ("議会は予算を承認しなかった。", "承認", "承認する", True, "active"),
        ("予算は承認されませんでした。", "承認", "承認する", True, "passive"),
        ("予算を承認せず、閉会した。", "承認", "承認する", True, "active"),
        ("予算を承認することはなかった。", "承認", "承認する", True, "active"),
        ("予算を承認しなければならない。", "承認", "承認する", False, "active"),
        ("予算を承認してはならない。", "承認", "承認する", True, "active"),
        ("予算を承認するかもしれない。", "承認", "承認する", False, "active"),
        ("予算を承認しないかもしれない。", "承認", "承認する", True, "active"),
        ("事情を知らないわけではない。", "知ら", "知る", False, "active"),
        ("一緒に食べませんか。", "食べ", "食べる", False, "active"),
        ("廊下を走るな。", "走る", "走る", True, "active"),
        ("子供に野菜を食べさせた。", "食べ", "食べる", False, "causative"),
        ("野菜を食べさせられた。", "食べ", "食べる", False, "causative-passive"),
        ("友人に手紙を書いてもらった。", "書い", "書く", False, "benefactive"),
        ("少々お待ちください。", "待ち", "待つ", False, "active"),
        ("彼は学生ではありません。", "学生", "学生だ", True, "active"),
        ("駅に行った。", "行っ", "行く", False, "active"),
    ],
)
def test_a_predicate_has_its_lemma_negation_and_voice(text, words, lemma, negated, voice):
    assert form_of(text, words)[1][:3] == (lemma, negated, voice)


@pytest.mark.parametrize(
    ("text", "words", "obliques"),
    [
        ("東京駅から大阪まで電車で帰った。", "帰っ", [("カラ", "東京駅"), ("マデ", "大阪"), ("デ", "電車")]),
        ("公園では友人と遊んだ。", "遊ん", [("デ", "公園"), ("ト", "友人")]),
        ("太郎と花子が海へ向かった。", "向かっ", [("ヘ", "海")]),
        ("兄より高い。", "高い", [("ヨリ", "兄")]),
        ("「もう帰る」と言った。", "言っ", []),
    ],
)
def test_a_predicate_has_its_oblique_phrases(text, words, obliques):
    result, form = form_of(text, words)
    assert [(case, result.names.of(phrase).text) for case, phrase in form.obliques] == obliques
