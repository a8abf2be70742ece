"""Whether a predicate states, asks, requests, wishes, intends or supposes, and whether it is past.

A table needs these, or a refund that was demanded would look like one that was paid.
"""

import re
from collections.abc import Sequence

from entpas.japanese.document import Morpheme, Phrase

# These nouns take the ending of the predicate before them: 行くのですか, 行く予定だった.
_CARRY_THE_ENDING = {"の", "ん", "わけ", "つもり", "予定"}
_REQUEST = re.compile(
    r"""[てで](?:ほし|欲し)[いく] | [てで](?:ちょうだい|頂戴|ごらん) | [てで]くれ[よ]?(?:[。！!」』]|$)
    | (?:ください|下さい|なさい)(?!ま[しす]) | ませ(?!ん)
    | (?:もら|貰|いただ|頂)(?:[いき]た[いく]|[えけ](?:ます|ません|ない|る)(?:でしょう|だろう)?[か？?]
      | [えけ](?:れば|ますと))
    | [てで](?:くれ|くださ[らいるり])(?:ます|ません|ない|る)?[か？?]""",
    re.VERBOSE,
)
_QUESTION = re.compile(r"[？?]|(?:か[いねな]?|かしら|っけ)\W*(?:と|って)?\W*$")
_EXCLAIMED = {"ある", "いる", "思う", "なる", "ます", "困る", "できる", "違う"}  # 困るな is no prohibition


def find_mood(phrases: Sequence[Phrase], index: int) -> tuple[str, bool]:
    """The mood, and whether it is past."""
    phrase = phrases[index]
    words = list(phrase.morphemes)
    if phrase.head == index + 1 and (after := phrases[index + 1]).is_predicate:
        words += after.morphemes if after.content_word in _CARRY_THE_ENDING else ()
    is_advice = phrase.head == index + 1 and phrases[index + 1].content_word in ("ほう", "方")  # 寝たほうがいい
    is_past = not is_advice and any(word.conjugation.endswith("タ形") for word in words)
    return _mood_of(words, phrase), is_past


def is_prohibition(before: Morpheme, word: Morpheme) -> bool:
    """Whether a word is the な of 走るな."""
    is_particle = word.text == "な" and word.subpos == "終助詞" and before.conjugation == "基本形"
    return is_particle and before.lemma not in _EXCLAIMED and "動詞" in before.pos + before.subpos


def _mood_of(words: Sequence[Morpheme], phrase: Phrase) -> str:
    text = "".join(word.text for word in words)
    inflected = [word for word in words if word.conjugation != "*"]
    last = inflected[-1] if inflected else words[-1]
    is_order = "命令" in last.conjugation or any(map(is_prohibition, words, words[1:]))
    if is_order or _REQUEST.search(text) or _ends_in_te(words, phrase):
        return "request"
    if _QUESTION.search(text):
        return "question"
    particles = {word.text for word in words if word.subpos == "接続助詞" and word.start > last.start}
    if ("条件" in last.conjugation and phrase.head is not None) or particles & {"なら", "ならば"}:
        return "condition"
    lemmas = {word.lemma for word in words}
    if "たい" in lemmas:
        return "wish"
    if "意志" in last.conjugation or lemmas & {"つもり", "つもりだ", "予定"}:
        return "intention"
    return "statement"


def _ends_in_te(words: Sequence[Morpheme], phrase: Phrase) -> bool:
    """In speech, a sentence that ends in 待って or 行かないでね asks for that, unless it trails off."""
    is_spoken = phrase.setting.quote_depth > 0 or phrase.setting.turn is not None
    said = [word for word in words if word.pos != "特殊" and word.subpos != "終助詞"]
    if not (is_spoken and said and said[-1].conjugation.endswith("テ形") and words[0].pos in ("動詞", "名詞", "特殊")):
        return False
    ending = "".join(word.text for word in words if word.start > said[-1].start)
    has_verb = any(word.pos == "動詞" for word in said)
    return has_verb and said[-1].pos != "助動詞" and re.match(r"[ねよ]?[。！!」』]", ending) is not None
