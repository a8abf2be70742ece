"""What a reader reads of a page."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entpas import load_japanese
from entpas.japanese.layout.page import Page
from entpas.japanese.layout.quotes import Quotes
from entpas.japanese.parsing.morpheme_analyzer import MecabAnalyzer
from entpas.japanese.raw_text import RawText
from entpas.reading.blocks import Prose

PROSE = (
    "姉は朝早くに家を出て、港の市場で新鮮なサーモンを買った。帰り道で雨に降られたので、古い本屋の軒下でしばらく休んだ。"
)


@pytest.fixture(scope="module")
def parse():
    analyzer = load_japanese()
    return lambda text: analyzer.parse([RawText("text", text)])[0]


def read_page(text):
    return Page(Prose.plain(text))


def stretches(text):
    page = read_page(text)
    return [page.text[stretch.start : stretch.end].strip() for stretch in page.stretches]


def speakers(text):
    page = read_page(text)
    return [page.text[slice(*stretch.names[0].name)] for stretch in page.stretches if stretch.names]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("姉《あね》は｜古本屋《ふるほんや》で硝子《ガラス》を見た", "姉は古本屋で硝子を見た"),
        ("絵画《モナリザ》を見た", "絵画《モナリザ》を見た"),
        ("［＃２字下げ］雪が降る［＃「降る」に傍点］。", "雪が降る。"),
        ("橋[12]は流された［注 2］※3。", "橋は流された。"),
        ("**蓋**を~開け~て、<https://example.org/a|説明>を読む:bow:", "蓋を~開け~て、説明を読む "),
        ("《《偽物》》の剣を抜く", "偽物の剣を抜く"),
        ("体育 館 で 3 枚 の 賞状 を 読ん だ 。", "体育館で3枚の賞状を読んだ。"),
        ("おおきな かぶが はたけに ありました。", "おおきな かぶが はたけに ありました。"),
        ("2*3*4を計算する", "2*3*4を計算する"),
        ('<span class="a"><ruby>猫<rt>ねこ</rt></ruby></span>と犬&amp;鳥<!-- 注 -->', "猫と犬&amp;鳥"),
        ("<style>p { color: red }</style>式A<B>Cと<script>を貼る", "式A<B>Cと<script>を貼る"),
    ],
)
def test_marks_are_not_read(written, read):
    assert read_page(written).text == read


@pytest.mark.parametrize("width", [11, 17, 20, 25, 35])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wrapped_lines_are_joined_at_any_width(width, line_end):
    text = PROSE * 2
    lines = [text[start : start + width] for start in range(0, len(text), width)]
    assert stretches(line_end.join(["# 市場", *lines, "", "- 鮭", "- 傘"])) == ["市場", text, "鮭", "傘"]


@pytest.mark.parametrize(
    "text",
    [
        "市立病院が来年度に小児科を再開する方針を発表\n市は医師を二人採用する。",
        "春の海に小さな舟がひとつ浮かび\n秋の山に大きな月がひとつ昇り\n冬の里に静かな雪がひとり積もる",
        "今日はありがとうございました\nまた来週もよろしくお願いします\n気をつけて帰ってください",
    ],
    ids=["headline", "verse", "chat"],
)
def test_lines_that_their_writer_ended_stay_apart(text):
    assert read_page(text).text == text


@pytest.mark.parametrize(
    "form",
    [
        *("{}：{}", "{}: {}", "【{}】{}", "[{}] {}", "{}「{}」", "[10:02] {}: {}", "**{}**: {}", "○{}　{}"),
        *("9:15\t{}\t{}", "- {}：{}", "（{}）{}", "10:02 {} {}", "{} 10:02\n{}"),
    ],
)
def test_speakers_labels(form):
    assert speakers(form.format("野口", "届いた？") + "\n" + form.format("みかん", "まだです")) == ["野口", "みかん"]


@pytest.mark.parametrize(
    "text",
    [
        "注：雨天は中止します。\n日時：5月3日\n集合場所：駅前です。",
        "【速報】台風が上陸した。\n各地で雨が降った。",
        "母は「早く寝なさい」\n父が「まだいい」",
        "砂糖：お好みで\n私は甘いものが好きです。",
        "ダウンロード：ボタンを押します。\n保存：名前を付けます。",
        "（注）雨天は中止します。\n（ため息）困りました。",
        "10:00 開会 あいさつ\n10:30 講演 先生が話します",
        "0:01 はい そうです\n0:04 はい 行きます",
        "開始は10:30です。\nhttps://example.org を見てください。",
    ],
)
def test_what_is_no_label(text):
    assert speakers(text) == []


def test_a_label_is_a_phrase_of_its_own_and_names_the_speaker_of_its_turn(parse):
    document = parse("たべる：@森 着きました。すぐ行きます\n森：待っています\n\n二人は会った。")
    assert [phrase.text for phrase in document.phrases[:2]] == ["たべる：", "@森"]
    labels = [index for index, phrase in enumerate(document.phrases) if phrase.is_label]
    assert [document.phrases[index].content for index in labels] == ["たべる", "森"]
    assert all(document.phrases[index].is_mention and not document.phrases[index].is_predicate for index in labels)
    sentences = [(sentence["paragraph"], sentence["speaker"]) for sentence in document.to_json()["sentences"]]
    assert sentences == [(0, 0), (0, 0), (1, labels[1]), (2, None)]


def test_quotes_nest_and_an_unclosed_one_is_none():
    text = "a「b\nc『d』」e「f\n\ng」「h」"
    quotes = Quotes(text)
    depths = [quotes.at(text.index(letter))[0] for letter in "abcdefgh"]
    assert depths == [0, 1, 1, 2, 0, 0, 0, 1]
    assert quotes.at(text.index("b"))[1] == quotes.at(text.index("d"))[1] != quotes.at(text.index("h"))[1]


@pytest.mark.parametrize("gap", ["", "\n", "　"])
def test_no_phrase_spans_two_sentences_of_a_quote(parse, gap):
    texts = [phrase.text for phrase in parse(f"「止まれ！{gap}動くな！{gap}逃げろ！」と兄は叫んだ。").phrases]
    assert texts[:3] == ["「止まれ！", "動くな！", "逃げろ！」と"]


def test_marks_change_nothing_but_offsets(parse):
    plain = parse("姉は古本を買った。すぐ読んだ。")
    marked = parse("<p>姉《あね》は**古本**を買《か》った[1]。</p><p>すぐ読んだ。</p>")

    def seen(document):
        return [([word[:5] for word in phrase.morphemes], phrase.content, phrase.head) for phrase in document.phrases]

    assert seen(marked) == seen(plain)
    assert [phrase.text for phrase in marked.phrases[:2]] == ["<p>姉《あね》は", "**古本**を"]


PIECES = [
    "猫が",
    "寝た。",
    "森：",
    "【林】",
    "@森 ",
    "\n",
    "\r\n",
    "\n\n",
    "## ",
    "- ",
    "1. ",
    "> ",
    "---",
    "|",
    "**",
    "`",
]
PIECES += [
    "<br>",
    "<p>",
    "</p>",
    "&amp;",
    "&nbsp;",
    "《ねこ》",
    "｜",
    "[1]",
    "「",
    "」",
    "　",
    "[10:02] ",
    PROSE[:20] + "\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_all_of_any_page_is_in_its_phrases(parse, text):
    document = parse(text)
    assert all(text[slice(*phrase.span)] == phrase.text for phrase in document.phrases)
    assert "".join("".join(phrase.text.split()) for phrase in document.phrases) == "".join(text.split())
    for phrase in document.phrases:
        assert phrase.start <= phrase.morphemes[0].start < phrase.morphemes[-1].end <= phrase.span[1]


@pytest.mark.parametrize("start", ["以上で", "行きま", "寝ること"])
def test_a_dictionary_entry_that_is_cut_in_a_character_is_never_used(start):
    for code in range(ord("ぁ"), ord("ヶ")):
        text = f"{start}{chr(code)}す。{start}{chr(code)}"
        assert "".join(morpheme.text for morpheme in MecabAnalyzer()(text)) == text
