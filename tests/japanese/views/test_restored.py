import pytest

from entpas.japanese.knp import parse_annotated, split_text
from entpas.japanese.views.restored import INSERTION
from tests.japanese.answers import answered
from tests.support import gold_analysis, sample

PAINTER = """\
# S-ID:painter-1
* -1D
+ 1D
山田 やまだ 山田 名詞 6 人名 5 * 0 * 0
+ -1D
先生 せんせい 先生 名詞 6 普通名詞 1 * 0 * 0
。 。 。 特殊 1 句点 1 * 0 * 0
EOS
# S-ID:painter-2
* 3D
+ 3D
実は じつは 実は 副詞 8 * 0 * 0 * 0
* 2D
+ 2D
あの あの あの 指示詞 7 連体詞形態指示詞 2 * 0 * 0
* 3D
+ 3D
町 まち 町 名詞 6 普通名詞 1 * 0 * 0
の の の 助詞 9 接続助詞 3 * 0 * 0
* -1D
+ -1D <rel type="ガ" target="先生" sid="painter-1" id="1"/>
画家 がか 画家 名詞 6 普通名詞 1 * 0 * 0
だ だ だ 判定詞 4 * 0 判定詞 25 基本形 2
EOS
"""


@pytest.mark.parametrize(
    ("document", "start"),
    [
        ("bread", "太郎はパンを買って［太郎が］［パンを］食べた。"),
        ("garden", "［著者が］昨日庭に花を植えた。花はすぐ咲いた。"),
    ],
)
def test_omitted_arguments_are_written_into_their_clause(document, start):
    assert gold_analysis(*sample(document)).restored().startswith(start)


def test_a_compound_is_named_whole_and_a_noun_keeps_its_modifiers():
    analysis = gold_analysis(*parse_annotated(next(split_text(PAINTER))))
    assert analysis.restored() == "山田先生。実は［山田先生が］あの町の画家だ"


@pytest.mark.parametrize(
    ("restored", "answers"),
    [
        ("花子が来た。［花子に］会いたいです。", ["いたい ニ 花子"]),
        ("太郎が花子と来た。［太郎が］［花子に］腹を立てた。", ["立てた ガ 太郎", "立てた ニ 花子"]),
        ("電池を作った。［電池が］従来品より三割軽く、来春に発売する。", ["軽く ガ 電池"]),
        ("太郎が来た。その後［太郎が］学校へ行って、花子に会った。", ["行って ガ 太郎"]),
        ("間違いがあった。太郎は［間違いに］気がついた。", ["ついた ニ 間違い"]),
        ("太郎が来た。しかし、［太郎は］足が速い。", ["速い ガ２ 太郎"]),
        ("太郎が来た。［太郎が］［誰かに］何も言わなかった。", ["言わ ガ 太郎", "言わ ニ 不特定:人"]),
        ("太郎が来た。「［太郎が］早く帰りたい」", ["帰り ガ 太郎"]),
        ("田中：［佐藤が］もう食べた？\n佐藤：はい、［佐藤が］食べました。", ["食べた ガ 佐藤", "食べました ガ 佐藤"]),
        ("［著者が］工場の建設を始める予定だ。", ["始める ガ 著者", "予定 ガ 著者"]),
        ("［著者が］英語を話すことができる。", ["話す ガ 著者", "できる ガ 著者"]),
        ("彼は「帰りたい」と答えた。", ["帰り ガ 彼", "答えた ガ 彼"]),
        ("［注］本を買った。［著者が］［本を］読んだ。", ["読んだ ガ 著者", "読んだ ヲ 本"]),
        ("- ［読者が］**ふた**を開けます。", ["開け ガ 読者"]),
    ],
)
def test_an_argument_stands_once_and_where_a_writer_would_put_it(restored, answers):
    assert answered(INSERTION.sub("", restored), *answers).restored() == restored
