"""The personal pronouns, and the endings of people's names."""

import re
from enum import Enum
from typing import NamedTuple

from entpas.japanese.document import Phrase

SPEAKER, ADDRESSEE, THIRD_PERSON = 1, 2, 3
"""The grammatical persons. Outside any utterance, the first two are the writer and the reader."""


class Sex(Enum):
    MALE = "male"
    FEMALE = "female"


class Pronoun(NamedTuple):
    person: int
    sex: Sex | None = None
    is_plural: bool = False


_SINGULAR = {
    Pronoun(SPEAKER): "私 わたし わたくし あたし あたい 僕 ぼく ボク 俺 おれ オレ おいら わし 儂 わたしゃ"
    " 拙者 吾輩 我輩 小生 余 我 われ 筆者",
    Pronoun(ADDRESSEE): "あなた 貴方 貴女 あんた 君 きみ キミ お前 おまえ お前さん てめえ 貴様 そなた おぬし お主 貴殿",
    Pronoun(THIRD_PERSON, Sex.MALE): "彼 かれ",
    Pronoun(THIRD_PERSON, Sex.FEMALE): "彼女",
}
PLURAL_ENDINGS = ("たち", "達", "ら", "等", "ども", "共", "方", "がた")
_FOR_GROUPS = {
    Pronoun(SPEAKER, is_plural=True): "我々 われわれ 弊社 当社 当店 弊店 当方 当院 当館 我が社 わが社",
    Pronoun(ADDRESSEE, is_plural=True): "貴社 御社 皆さん みなさん 皆様 皆さま みなさま 諸君",
}


def _list_pronouns() -> dict[str, Pronoun]:
    pronouns = {}
    for pronoun, words in (_SINGULAR | _FOR_GROUPS).items():
        for word in words.split():
            pronouns[word] = pronouns[f"{word}自身"] = pronoun
            for ending in PLURAL_ENDINGS:
                pronouns[word + ending] = pronouns[f"{word}{ending}自身"] = Pronoun(pronoun.person, is_plural=True)
    return pronouns


PRONOUNS = _list_pronouns()
HONORIFIC = re.compile("(?:さん|さま|様|くん|君|ちゃん|氏|殿|先生|先輩)$")
PLURAL = re.compile("(?:たち|達|ら|等|[二三四2-4２-４]人|ふたり|双方|みんな|全員|我々|われわれ)$|^両")
_FOR_EITHER_VOICE = {"自分", "うち", "こっち", "こちら", "そっち", "そちら"}


def pronoun_of(phrase: Phrase) -> Pronoun | None:
    """None for any other phrase, and for the 君 of 山田君."""
    return PRONOUNS.get(phrase.content) if phrase.is_mention and phrase.opens_bunsetsu else None


def depends_on_voice(phrase: Phrase) -> bool:
    """Whether a mention stands for another person in another's mouth, as 私 and あなた do."""
    if pronoun := pronoun_of(phrase):
        return pronoun.person != THIRD_PERSON and not phrase.is_label
    return phrase.content in _FOR_EITHER_VOICE
