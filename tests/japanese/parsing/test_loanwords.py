import pytest

from entpas.japanese.parsing.loanwords import split_loanword
from entpas.japanese.parsing.morpheme_analyzer import MecabAnalyzer


@pytest.mark.parametrize("pieces", ["ガラス テーブル", "ホテル ランチ メニュー", "インテリア", "パン", "京都大学"])
def test_a_compound_is_split_and_a_word_is_not(pieces):
    assert split_loanword(pieces.replace(" ", "")) == tuple(pieces.split())


def test_the_pieces_are_morphemes_with_their_own_offsets():
    found = MecabAnalyzer()("新しいガラステーブルを買う")
    assert [(each.text, each.start, each.pos) for each in found[1:3]] == [
        ("ガラス", 3, "名詞"),
        ("テーブル", 6, "名詞"),
    ]
