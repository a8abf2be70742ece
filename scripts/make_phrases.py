"""Print KNP sentences that teach the chunker where not to cut, in the kinds of words that the corpora hardly have.

In a pattern, a space opens a bunsetsu and a slash a phrase, and _ is a space in the text. [ない>へん] is analysed
as the first and written as the second. Only the words and phrases are right, and not the dependencies.
"""

import random
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import chain

from entpas.japanese.analyzer import Analyzer
from entpas.japanese.corpora.labelled import read_labelled
from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.knp.formatting import format_document
from entpas.japanese.parsing.gold_sentences import normalize_phrases
from entpas.japanese.parsing.sentence import Chunk
from entpas.japanese.raw_text import RawText
from entpas.loading import load_japanese

WORDS = {
    "who": "母は 兄は 先輩は 店員が 彼女は 祖父が 課長も 妹は 少年は 私は 友人が",
    "few": "一、二 二、三 三、四 四、五 五、六 七、八 十二、三 二、三十 十五、六",
    "counter": "本 人 個 枚 匹 回 冊 軒 杯 台",
    "lately": "今日 昨日 明日 毎日 先日 昨日 後日",
    "thing": "本 本棚 本箱 本物",
    "at": "本屋 本社 本店 本部",
    "did": "買った。 運んだ。 探した。 借りた。 選びました。 見つけた。 持って帰った。 並べて、 捨てたらしい。",
    "place": "ほら/穴 つり/橋 わら/屋根 いろり/端 あぜ/道 ほら/貝 かや/屋根 まき/小屋 ため/池"
    " ふみ/台 あき/地 うしろ/姿",
    "hollow": "ほら/穴 ほら/穴 ほら/貝 ほら/話 あな/倉 おけ/屋",
    "to": "へ に まで にも",
    "tagged": "読書 写真 料理 旅行 景品",
    "near": "そばで 中で 前で 近くで 裏で 上で",
    "compound": "従来/品 従来/型 従来/版 現在/地 現在/値 最新/版 前年/比 今回/分 当日/分 午前/便"
    " 今月/号 現/時点 旧来/型",
    "verb": "申し伝え 申し付け 書き足し 読み返し 聞き入れ 取り次ぎ 送り届け 言い添え 持ち寄り"
    " 問い直し 走り抜け 呼び戻し",
    "ending": "ます。 ました。 ません。 ましょう。",
    "doing": "かけて 貸して 教えて 運んで 見せて 読んで 直して 送って 分けて",
    "helper": "やった。 やる。 やれ。 やろう。 やりたい。 あげた。 くれた。 もらった。"
    " いただいた。 しまった。 おいた。 みた。",
    "stem": "食べ 見 寝 起き 教え 忘れ 飲ま 行か 知ら 分から 言わ 読ま 買わ 帰ら 待た 使わ でき 聞こえ 出 開け",
    "not": "へん へん へん ねえ ねぇ ねー",
    "tail": "。 。 。 で。 よ。 わ。 の？ から、 ぞ。 けど、",
    "must": "認め 諦め 従わ 謝ら 払わ 待た 言わ 断念せ 変更せ 考え 帰ら 売ら",
    "cannot": "得ない。 得なかった。 得ません。 えない。 得ず、 えなかった。 得ないだろう。",
    "i": "おれ[は>あ] おら[は>あ] ぼく[は>あ] 俺[は>あ] わし[は>ゃ] あたし[は>ゃ] わたし[は>ゃ] 僕[は>あ]",
    "product": "Pixel_/8_/Pro Galaxy_/S24 MacBook_/Air Windows_/11 iPad_/mini Surface_/Go_/3"
    " Xperia_/5 Office_/365_/Business",
    "food": "バター 砂糖 小麦粉 牛乳 塩 ひき肉",
    "amount": "百グラム 200グラム 50ｇ 300ｍｌ 二カップ",
}
PATTERNS = (
    "{who} {thing}を {few}{counter} {did}",
    "{who} 栗も {few}{counter} {did}",
    "{few}{counter}の 客が {thing}を {did}",
    "{who} {lately} {thing}を {did}",
    "{who} {lately} 本を {did}",
    "{lately} {at}で {who} 地図を {did}",
    "{who} {lately} 日本で {thing}を {did}",
    "{place}の {near} {who} {thing}を {did}",
    "{who} {place}を {did}",
    "ほら、 {who} {thing}を {did}",
    "{compound}より 少し 小さい。",
    "{who} {compound}を {did}",
    "担当に {verb}{ending}",
    "{who} {thing}を {doing}{helper}",
    "{who} 声を かけて{helper}",
    "{who} 何も {stem}[ない>{not}]{tail}",
    "{who} 魚を {stem}[ない>{not}]{tail}",
    "{who} {must}ざるを{cannot}",
    "{i} {thing}を {did}",
    "{i} もう {stem}[ない>{not}]{tail}",
    "{who} {product}を {did}",
    "{product}の 箱を {did}",
    "{who} {lately} {at}へ 行った。",
    "{lately} 本屋{to} 行く。",
    "{hollow}の {near} 休んだ。",
    "{hollow}の {near} {thing}を {doing}{helper}",
    "{who} #/{tagged}を {did}",
    "{food}/{amount}を 混ぜる。",
)
_RESPELT = re.compile(r"\[(.+?)>(.+?)\]")
_PIECE = re.compile("([ /]?)([^ /]+)")
_TAUGHT = re.compile(
    "[てで]や[らりるれろっ]|ざるを|ほら|[今昨明毎先]日本|へん|ねえ|[一二三四五六七八十]、[三二五八六四九七]|れあ|しゃ"
)
Sentence = list[Chunk]


def make_sentences(analyzer: Analyzer, count: int, chance: random.Random) -> Iterator[Sentence]:
    filled = [
        pattern.format(**{kind: chance.choice(words.split()) for kind, words in WORDS.items()})
        for pattern in PATTERNS * count
    ]
    # The spaces make the analyzer cut where the pattern does.
    spaced = [_RESPELT.sub(r"\1", pattern).replace("_", "").replace("/", " ") for pattern in filled]
    documents = analyzer.parse([RawText("made", text) for text in spaced])
    for pattern, document in zip(filled, documents, strict=True):
        words = [word for phrase in document.phrases for word in phrase.morphemes]
        sentence = []
        for (opening, piece), place in zip(_PIECE.findall(pattern), _PIECE.finditer(document.text), strict=True):
            own = [word for word in words if place.start() <= word.start < place.end()]
            sentence.append(Chunk(_respell(own, piece), opening != "/"))
        yield sentence


def rehearse(analyzer: Analyzer, corpus: str) -> Iterator[Sentence]:
    """Sentences as the chunker cuts them already. Without these, it drifts in the genres that the corpora lack."""
    for labelled in read_labelled(corpus):
        [document] = analyzer.parse([RawText("rehearsed", labelled.text)])
        for phrases in document.sentences:
            text, chunks = normalize_phrases([phrase for phrase in phrases if not phrase.is_label])
            if chunks and len(text) <= 100 and " " not in text and not _TAUGHT.search(text):
                yield chunks


def _respell(words: list[Morpheme], piece: str) -> tuple[Morpheme, ...]:
    for analysed, written in _RESPELT.findall(piece):
        words = [word._replace(text=written) if word.text == analysed else word for word in words]
    if piece.endswith("_"):
        words.append(Morpheme("␣", "␣", "特殊", "空白", "*"))
    return tuple(words)


def as_knp(sentence: Sentence, name: str) -> str:
    text, phrases = "", []
    for number, chunk in enumerate(sentence, start=1):
        start, words = len(text), []
        for word in chunk.morphemes:
            words.append(word._replace(start=len(text), unread=0))
            text += word.text
        head = number if number < len(sentence) else None
        phrases.append(Phrase(tuple(words), text[start:], start, 0, chunk.opens_bunsetsu, head))
    [knp] = format_document(Document(name, text, (f"{name}-1",), tuple(phrases))).sentences
    return "\n".join(line.text for line in knp.lines).replace("␣", "　")  # Formatting would drop a real space.


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="of sentences for each pattern")
    parser.add_argument("corpus", help="JSON lines of text to rehearse")
    parser.add_argument("--chunker", default="chunker", help="the one that training starts from")
    args = parser.parse_args()
    analyzer = load_japanese(preprocessor={"chunker": args.chunker})
    sentences = chain(make_sentences(analyzer, args.count, random.Random(0)), rehearse(analyzer, args.corpus))
    for number, sentence in enumerate(sentences):
        print(as_knp(sentence, f"made{number}"))


if __name__ == "__main__":
    main()
