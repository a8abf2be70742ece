"""Mentions that cannot be one person or thing.

A model scores each link alone, so it can join 彼 and 彼女 through a name, or A社 and B社 through 同社.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from entpas.japanese.document import Document, Phrase
from entpas.japanese.lexicon import HONORIFIC, Pronoun, pronoun_of

_SERIAL = re.compile(
    "(?P<mark>[A-ZＡ-Ｚ甲乙丙丁]|第[0-9０-９一二三四五六七八九十]+)(?![一二三四五六七八九十])(?P<noun>[一-鿿ァ-ヶー]+)"
)
# One thing has no two qualities of one scale.
_SCALES = ("赤い 青い 白い 黒い 黄色い 茶色い", "古い 新しい", "大きい 大きな 小さい 小さな", "長い 短い", "太い 細い")
_SCALE_OF = {quality: number for number, scale in enumerate(_SCALES) for quality in scale.split()}


class _Mention(NamedTuple):
    phrase: int
    pronoun: Pronoun
    utterance: tuple[int | None, int | None, int]


def find_conflicts(document: Document, strict: bool = False) -> dict[int, list[int]]:
    """For each mention, the earlier ones that stand for someone else.

    Only singular pronouns are compared, unless it is `strict`.
    """
    pairs = _pronouns_that_differ(document, strict)
    if strict:
        finders = _groups_and_individuals, _two_of_a_series, _two_of_a_kind, _other_labels
        pairs = chain(pairs, *(find(document) for find in finders))
    conflicts = defaultdict(list)
    for one, other in pairs:
        conflicts[max(one, other)].append(min(one, other))
    return conflicts


def _pronouns_that_differ(document: Document, with_plurals: bool) -> Iterator[tuple[int, int]]:
    mentions: list[_Mention] = []
    for index, phrase in enumerate(document.phrases):
        if (pronoun := pronoun_of(phrase)) and (with_plurals or not pronoun.is_plural):
            setting = phrase.setting
            mention = _Mention(index, pronoun, (setting.turn, setting.quote, setting.quote_depth))
            yield from ((earlier.phrase, index) for earlier in mentions if _differ(earlier, mention))
            mentions.append(mention)


def _differ(earlier: _Mention, later: _Mention) -> bool:
    if earlier.pronoun.sex and later.pronoun.sex and earlier.pronoun.sex != later.pronoun.sex:
        return True
    # In one voice, "I", "you" and "he" are three people. Narration is left out, since it may give a person's thoughts.
    is_spoken = earlier.utterance != (None, None, 0)
    return is_spoken and earlier.utterance == later.utterance and earlier.pronoun.person != later.pronoun.person


def _groups_and_individuals(document: Document) -> Iterator[tuple[int, int]]:
    """彼ら is not 健太, though it may be 健太と美咲, whose last phrase then stands for both."""
    listed = {phrase.head for phrase in document.phrases if phrase.dependency == "P"}
    groups, individuals = [], []
    for index, phrase in enumerate(document.phrases):
        pronoun = pronoun_of(phrase)
        if pronoun and pronoun.person == 3 and pronoun.is_plural:
            groups.append(index)
        elif index not in listed and (pronoun.sex if pronoun else _is_one_name(phrase)):
            individuals.append(index)
    return ((group, individual) for group in groups for individual in individuals)


def _is_one_name(phrase: Phrase) -> bool:
    name = HONORIFIC.sub("", phrase.content)
    return any(word.subpos == "人名" and name.endswith(word.text) for word in phrase.morphemes)


def _two_of_a_series(document: Document) -> Iterator[tuple[int, int]]:
    """The nouns of A社 and B社, or of 第一工場 and 第二工場."""
    series: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    compound = ""
    for index, phrase in enumerate(document.phrases):
        compound = phrase.content if phrase.opens_bunsetsu else compound + phrase.content
        if phrase.is_mention and (serial := _SERIAL.fullmatch(compound)):
            mark, noun = unicodedata.normalize("NFKC", serial["mark"]), serial["noun"]
            yield from ((earlier, index) for earlier, other in series[noun] if _is_other_mark(mark, other))
            series[noun].append((index, mark))


def _two_of_a_kind(document: Document) -> Iterator[tuple[int, int]]:
    """The nouns of 赤い傘 and 青い傘, or of 古い冷蔵庫 and 新しい冷蔵庫."""
    described: defaultdict[tuple[str, int], list[tuple[int, str]]] = defaultdict(list)
    for phrase in document.phrases:
        quality = phrase.content
        if phrase.head is not None and quality in _SCALE_OF and not phrase.particles:
            alike = described[document.phrases[phrase.head].content_word, _SCALE_OF[quality]]
            if document.phrases[phrase.head].is_mention and len(phrase.morphemes) <= 2:
                yield from ((earlier, phrase.head) for earlier, other in alike if other[0] != quality[0])
                alike.append((phrase.head, quality))


def _is_other_mark(mark: str, other: str) -> bool:
    """第1 and 第一 may be one, and so may A and 甲."""
    return mark != other and mark[-1].isascii() == other[-1].isascii() and (mark[0] == "第") == (other[0] == "第")


def _other_labels(document: Document) -> Iterator[tuple[int, int]]:
    latest: dict[str | None, int] = {}
    for index, phrase in enumerate(document.phrases):
        if phrase.is_label:
            yield from ((label, index) for name, label in latest.items() if name != phrase.setting.speaker)
            latest[phrase.setting.speaker] = index
