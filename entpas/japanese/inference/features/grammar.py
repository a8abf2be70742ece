"""What grammar tells of who acts and who speaks: orders, questions, respect, giving, hearsay and the manner of speech.

Saved models read these cues by their place, so the lists are part of their format.
"""

import re
from functools import lru_cache

import numpy as np

from entpas.japanese.document import Document, Phrase

_BY_LEMMA = {
    "request": "くださる 下さる ちょうだい 頂戴 ほしい 欲しい 願い 願う 頼む ごらん",
    "question": "？ ? かしら かい だい っけ",
    "asks who or why": "何 なに なん 誰 だれ どこ いつ なぜ どうして どう どんな どちら いかが なんで",
    "wish": "たい つもり",
    "respect": "いらっしゃる おっしゃる 仰る なさる くださる 下さる 召し上がる ご覧 御覧 おいで 存知",
    "humility": "伺う うかがう 申す 申し上げる 参る まいる いたす 致す いただく 頂く いただける 存じる おる 拝見 承知",
    "polite prefix": "お ご 御",
    "giving to me": "くれる くださる 下さる よこす",
    "giving away": "あげる やる 差し上げる",
    "receiving": "もらう 貰う もらえる いただく 頂く いただける",
    "hearsay": "そうだ らしい ようだ みたいだ って がる",
    "guess": "だろう はず かも",
    "polite": "ます ございます ござる",
    "negative": "ない ぬ 無い まい",
    "thought": "思う 考える 感じる 気 知る わかる 分かる",
    "saying": "言う いう 云う 話す 語る 述べる 叫ぶ 呟く つぶやく 囁く ささやく 怒鳴る 告げる 呼ぶ 続ける 声"
    " 仰る おっしゃる",
    "asking": "聞く きく 訊く 尋ねる たずねる 問う 訊ねる",
    "answering": "答える こたえる 応じる 返す 返事 頷く うなずく",
    "reply": "はい うん ええ いや いいえ ううん ああ そう へえ ふうん えっ",
    "courtesy": "ごめん ごめんなさい すみません すまない ありがとう 失礼 申し訳",
    "exclamation": "！ !",
    "plural": "たち 達 ら 等 ども 我々 われわれ みんな 皆 二人 ふたり",
    "san": "さん さま 様 氏 殿 先生 先輩",
    "kun": "くん 君 ちゃん",
    "watashi": "私 わたし わたくし",
    "atashi": "あたし あたい",
    "boku": "僕 ぼく ボク",
    "ore": "俺 おれ オレ おいら",
    "washi": "わし 儂 拙者 吾輩",
    "anata": "あなた 貴方 貴女",
    "omae": "お前 おまえ あんた てめえ 貴様 きみ キミ",
    "woman": "彼女 女 母 母親 姉 妹 娘 妻 祖母 叔母 伯母 少女 女性 夫人 奥さん 婆 おばあさん 嬢 姫 ママ 女房 女の子",
    "man": "彼 男 父 父親 兄 弟 息子 夫 祖父 叔父 伯父 少年 男性 青年 主人 爺 おじいさん 旦那 パパ 親父 男の子",
}
_BY_FINAL_PARTICLE = {
    "question": "か の",
    "ne": "ね ねえ",
    "yo": "よ",
    "wa": "わ かしら",
    "zo": "ぞ ぜ さ",
    "na": "な なあ",
}
_BY_CONJUGATION = {
    "order": "命令",
    "intention": "意志",
    "guess": "推量",
    "polite": "デス",
    "past": "タ形$",
    "condition": "条件",
}
_OF_WORDS = tuple(dict.fromkeys([*_BY_LEMMA, *_BY_FINAL_PARTICLE, *_BY_CONJUGATION, "person's name"]))
_OF_SENTENCE = (
    "order",
    "request",
    "question",
    "wish",
    "intention",
    "polite",
    "respect",
    "humility",
    "hearsay",
    "ends in te",
)
GRAMMAR = (*_OF_WORDS, "ends in te", "call", *(f"sentence: {cue}" for cue in _OF_SENTENCE))
"""A phrase has the cues of its own words, and some of those of the last phrase of its sentence."""

_BITS = {cue: 1 << place for place, cue in enumerate(GRAMMAR)}
_PAUSES = "、，,。！!？?…」』―ー～"


def describe_grammar(document: Document) -> np.ndarray:
    """Shape: (phrases, GRAMMAR)"""
    rows = []
    for sentence in document.sentences:
        own = [_cues_of_phrase(phrase) for phrase in sentence]
        of_sentence = 0
        for index in reversed(range(len(sentence))):
            # What a sentence quotes has a mood of its own.
            if index + 1 == len(sentence) or sentence[index].setting.quote != sentence[index + 1].setting.quote:
                of_sentence = sum(_BITS[f"sentence: {cue}"] for cue in _OF_SENTENCE if own[index] & _BITS[cue])
            own[index] |= of_sentence
        rows += own
    return (np.array(rows, dtype=np.uint64)[:, None] >> np.arange(len(GRAMMAR), dtype=np.uint64) & 1).astype(bool)


def _cues_of_phrase(phrase: Phrase) -> int:
    cues, last = 0, phrase.morphemes[0]
    for word in phrase.morphemes:
        cues |= _cues_of_word(word.lemma, word.subpos, word.conjugation)
        if word.pos != "特殊" and word.subpos != "終助詞":
            last = word
    if last.conjugation.endswith("テ形"):
        cues |= _BITS["ends in te"]
    # A name that is called stands before a pause, with no particle.
    if (
        last.pos in ("名詞", "未定義語", "接尾辞")
        and not phrase.is_predicate
        and phrase.morphemes[-1].text[0] in _PAUSES
    ):
        cues |= _BITS["call"]
    return cues


@lru_cache(maxsize=2**16)
def _cues_of_word(lemma: str, subpos: str, conjugation: str) -> int:
    cues = {cue for cue, lemmas in _BY_LEMMA.items() if f" {lemma} " in f" {lemmas} "}
    cues.update(cue for cue, pattern in _BY_CONJUGATION.items() if re.search(pattern, conjugation))
    if subpos == "終助詞":
        cues.update(cue for cue, lemmas in _BY_FINAL_PARTICLE.items() if lemma in lemmas.split())
    if subpos == "人名":
        cues.add("person's name")
    return sum(_BITS[cue] for cue in cues)
