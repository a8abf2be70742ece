import pytest

from entpas.japanese.knp import parse_annotated, split_text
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
        ("garden", "昨日庭に花を［著者が］植えた。花はすぐ咲いた。"),
    ],
)
def test_omitted_arguments_are_written_before_their_predicate(document, start):
    assert gold_analysis(*sample(document)).restored().startswith(start)


def test_a_compound_is_named_whole_and_a_noun_keeps_its_modifiers():
    analysis = gold_analysis(*parse_annotated(next(split_text(PAINTER))))
    assert analysis.restored() == "山田先生。実は［山田先生が］あの町の画家だ"
