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


@pytest.mark.parametrize(
    ("text", "words", "lemma", "negated"),
    [
        ("そんな話は知らねえ。", "知ら", "知る", True),
        ("市長が住民に呼びかけた。", "呼び", "呼びかける", False),
        ("何か言いかけた。", "言い", "言う", False),
        ("校長がご覧になった。", "ご覧", "ご覧になる", False),
    ],
)
def test_spoken_negatives_and_compound_verbs(text, words, lemma, negated):
    assert form_of(text, words)[1][:2] == (lemma, negated)


@pytest.mark.parametrize(
    ("text", "mood", "past"),
    [
        ("品物を送った。", "statement", True),
        ("品物を送りませんでした。", "statement", True),
        ("品物を送ったほうがいい。", "statement", False),
        ("品物を送ってもらった。", "statement", True),
        ("品物を送ってくださいました。", "statement", True),
        ("品物を送って、寝た。", "statement", False),
        ("品物を送ってほしい。", "request", False),
        ("品物を送ってください。", "request", False),
        ("品物を送っていただけますか。", "request", False),
        ("品物を送りなさい。", "request", False),
        ("「品物を送ってくれ」", "request", False),
        ("品物を送るな。", "request", False),
        ("「品物を送ってね」", "request", False),
        ("品物を送りましたか。", "question", True),
        ("品物を送るの？", "question", False),
        ("品物を送りたかった。", "wish", True),
        ("品物を送ろう。", "intention", False),
        ("品物を送るつもりだ。", "intention", False),
        ("品物を送れば、届く。", "condition", False),
        ("品物を送ったら、知らせる。", "condition", False),
    ],
)
def test_a_predicate_has_its_mood_and_tense(text, mood, past):
    form = form_of(text, "送")[1]
    assert (form.mood, form.past) == (mood, past)


@pytest.mark.parametrize(
    ("text", "answers", "voice", "agent"),
    [
        ("教授が論文を書かれた。", ["書か ガ 教授", "書か ヲ 論文"], "active", "教授"),
        ("教授が財布を盗まれた。", ["盗ま ガ 教授", "盗ま ヲ 財布"], "passive", None),
        ("教授が学生に日記を読まれた。", ["読ま ガ 教授", "読ま ニ 学生", "読ま ヲ 日記"], "passive", "学生"),
        ("兄が友人に書いてもらった。", ["書い ガ 兄", "書い ニ 友人"], "benefactive", "友人"),
    ],
)
def test_the_agent_is_who_really_acts(text, answers, voice, agent):
    [row] = answered(text, *answers).to_rows()
    assert (row["voice"], row["agent"]) == (voice, agent)
