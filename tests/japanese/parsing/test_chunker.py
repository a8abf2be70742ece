"""What the shipped chunker has learnt from made examples, tried on other words than theirs where it can be."""

import pytest

from entpas import load_japanese
from entpas.japanese.raw_text import RawText


@pytest.fixture(scope="module")
def parse():
    analyzer = load_japanese()
    return lambda text: analyzer.parse([RawText("a", text)])[0]


@pytest.mark.parametrize(
    "marked",
    [
        "会議は延びました| 来週に決めるそうです| 私は新しい案を出すよ",
        "雨が降っていました|駅まで歩きましたが電車は止まっていました",
        "道が混んでた| 遅れるかも",
        "「行きます 待ってください」と書いた",
        "新しい 自転車を 駅の前で 見かけた",
    ],
)
def test_a_sentence_with_no_stop_ends_at_the_bars(parse, marked):
    text = marked.replace("|", "")
    found = [text[phrases[0].start : phrases[-1].span[1]] for phrases in parse(text).sentences]
    assert found == [sentence.strip() for sentence in marked.split("|")]


@pytest.mark.parametrize(
    "marked",
    [
        "叔父は|柿を|五、六個|もいだ。",
        "妻は|昨日|本を|返した。",
        "従来型は|重い。",
        "市は|工事を|やめざるを得ない。",
        "犬に|水を|分けてやった。",
        "うちの|猫は|豆を|食べへん。",
    ],
)
def test_bunsetsus_open_at_the_bars(parse, marked):
    phrases = parse(marked.replace("|", "")).phrases
    assert "".join("|" * phrase.opens_bunsetsu + phrase.text for phrase in phrases) == "|" + marked
