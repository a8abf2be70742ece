"""The whole name that one phrase stands for, where it stands.

A model points at base phrases, and a name is often several: 庁は is the end of 警視庁, 花子は of 太郎と花子,
猫である』を of a title, and ことを of a clause. `names` then chooses among the mentions of a chain.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.lexicon import PLURAL_ENDINGS, PRONOUNS


class NameKind(IntEnum):
    """From what says most about who is meant to what says least."""

    LABEL = 0
    """A speaker's: 田中 in 田中：."""
    PROPER = 1
    COMMON = 2
    DESCRIPTION = 3
    """A noun that says little, with what modifies it: 日記を書いたこと."""
    CLAUSE = 4
    """An event or a quote: 日記を書いた."""
    ANAPHOR = 5
    """It stands for an earlier name: 同社, 二人, そのこと."""
    FIRST_PERSON = 6
    SECOND_PERSON = 7
    THIRD_PERSON = 8
    REFLEXIVE = 9
    DEMONSTRATIVE = 10
    EXOPHOR = 11
    """The text has no word for it: 著者."""


class Name(NamedTuple):
    text: str
    """As it is read: with no ruby, mark, aside or wrapped line break."""
    span: tuple[int, int] | None
    """Where the document has it, or None if it does not."""
    kind: NameKind
    phrases: range = range(0)
    """The indices of the phrases that it is read from."""


_PLURAL = f"(?:{'|'.join(PLURAL_ENDINGS)})"
_OTHER_PRONOUN = re.compile(
    rf"""
      (?P<REFLEXIVE>ご?(?:自分|自身|本人){_PLURAL}?(?:自身)?|自ら|みずから|自社|己|おのれ)
    | (?P<DEMONSTRATIVE>(?:[こそあ](?:れ|ちら|っち|いつ)|ここ|そこ|あそこ|其れ?|此れ?|之){_PLURAL}?|うち|向こう)
    | (?P<ANAPHOR>[同両][社氏国市町村県府都区省庁校大店紙誌書作曲党会行署法条所園館院団島州軍隊機船駅寺者名人]
        | [前後]者|[二三四2-4２-４]人|ふたり|双方|現地|みんな|全員)
    """,
    re.VERBOSE,
)
_PERSONAL = re.compile(f"(?:私|僕|俺|彼|彼女){_PLURAL}?|我々")
_KIND_OF_PERSON = {1: NameKind.FIRST_PERSON, 2: NameKind.SECOND_PERSON, 3: NameKind.THIRD_PERSON}
_KINDS_OF_PRODUCT = {"製品", "商品", "サービス", "アプリ", "ソフト", "システム", "装置", "機種", "端末", "作品", "機"}
_MODEL_NUMBER = re.compile(r"[A-ZＡ-Ｚ][A-Za-zＡ-Ｚａ-ｚ]*[-－ ]?\d")
_ANAPHORIC_PREFIXES = {"同", "両"}
_PROPER_SUBPOS = {"固有名詞", "人名", "地名", "組織名"}
_KIND_OF_NOUN = {"普通名詞": NameKind.COMMON, "サ変名詞": NameKind.COMMON} | dict.fromkeys(
    _PROPER_SUBPOS, NameKind.PROPER
)
_FORMAL_SUBPOS = {"形式名詞", "副詞的名詞"}
_LIGHT_NOUNS = {"こと", "事", "もの", "物", "者", "人", "方", "ほう", "所", "ところ", "点", "件", "旨", "子", "やつ"}
_TITLE = re.compile("(?:容疑|被告|先生|選手|監督|教授|博士|議員|首相|大統領|大臣|知事|.長)")
_EDGE_POS = {"助詞", "助動詞", "判定詞", "特殊", "接続詞"}
_VERBAL_SUFFIXES = {"動詞性接尾辞", "形容詞性述語接尾辞", "形容詞性名詞接尾辞"}
_NOT_IN_COMPOUNDS = {"助詞", "助動詞", "判定詞", "副詞", "接続詞", "感動詞", "指示詞", "連体詞"}
_WORD_SIGN = re.compile("[0-9A-Za-z０-９Ａ-Ｚａ-ｚα-ωΑ-Ω%％℃°$＄¥￥#＃]+|[+＋]+")
NUMBERING = re.compile("第.{1,4}[条項章節]|[①-⑳]")
_CONJUNCTIONS = {
    "と",
    "や",
    "とか",
    "か",
    "および",
    "及び",
    "または",
    "又は",
    "ならびに",
    "並びに",
    "もしくは",
    "若しくは",
}
_OPENER_OF = {"」": "「", "｣": "｢", "』": "『", "】": "【", "》": "《", "〉": "〈", "”": "“", "］": "［", "]": "["}
_OPENERS = set(_OPENER_OF.values())
_BRACKET = re.compile(f"[{re.escape(''.join([*_OPENER_OF, *_OPENERS]))}]")
_KATAKANA = re.compile("[ァ-ヶー]{3,}")
_END_OF_TAG = re.compile(r"[^［【\[]*[］】\]]")
_LONGEST = 40
"""Characters. A longer quote, list or clause is no name."""
_LONGEST_CLAUSE = 30


class Mentions:
    """Each name is found when it is first asked for, and from a bounded stretch of the text."""

    def __init__(self, document: Document) -> None:
        self._text, self._phrases = document.text, document.phrases
        self._joined = document.marks.joins
        self._alone: dict[int, Name] = {}
        self._has_brackets = _BRACKET.search(document.text) is not None
        self._has_titles = "』" in document.text
        self._compound_starts: list[int] = []
        self._ends_of_lists: set[int | None] = set()
        before = None
        for index, phrase in enumerate(document.phrases):
            is_joined = before is not None and before.morphemes[-1].pos != "助詞" and self._joins(before, phrase)
            start = self._compound_starts[-1] if is_joined else index
            self._compound_starts.append(start if index - start < _LONGEST else index)
            if phrase.dependency == "P":
                self._ends_of_lists.add(phrase.head)
            before = phrase

    def whole(self, index: int) -> Name:
        """With those that it is listed with: 太郎と花子 for 花子は."""
        name = self.alone(index)
        phrases, first, last = self._phrases, name.phrases.start, name.phrases.stop - 1
        if last not in self._ends_of_lists or name.kind is NameKind.CLAUSE:
            return name
        if phrases[last].dependency == "P" and _is_conjunct(phrases[last]):
            return name
        conjunct, earliest = last, None
        # What stands between two conjuncts modifies the second, so the search ends at a phrase that does not.
        for before in range(first - 1, -1, -1):
            phrase = phrases[before]
            if phrase.head is None or phrase.head > last or phrases[last].start - phrase.start > 2 * _LONGEST:
                break
            if phrase.dependency == "P" and phrase.head == conjunct and before < first and _is_conjunct(phrase):
                conjunct, earliest = before, self.alone(before)
                first = earliest.phrases.start
        if earliest is None or earliest.span is None or name.span is None:
            return name
        span = earliest.span[0], name.span[1]
        words = [word for word in self._words(first, last) if span[0] <= word.start < span[1]]
        listed = self._name(self._balanced(words, first, last), min(name.kind, earliest.kind), first, last)
        return listed if len(listed.text) <= _LONGEST else name

    def alone(self, index: int) -> Name:
        name = self._alone.get(index)
        if name is None:
            name = self._alone[index] = self._find(index)
        return name

    def without_role(self, name: Name, role: int) -> Name:
        """アオバ for 新興企業アオバ, given the last phrase of its role. 高橋一郎 has no role, and stays whole."""
        first, last = role + 1, name.phrases[-1]
        before = self._words(name.phrases.start, role)
        words = _trim(self._words(first, last))
        is_role = not any(word.subpos in _PROPER_SUBPOS or word.text in ("株式", "法人") for word in before)
        is_name = words[0].subpos in _PROPER_SUBPOS or _KATAKANA.fullmatch(words[0].text)
        return self._name(words, NameKind.PROPER, first, last) if is_role and is_name else name

    def compound_start(self, index: int) -> int:
        """The first phrase of the compound noun that goes up to this one."""
        return self._compound_starts[index]

    def title_around(self, index: int) -> range | None:
        """The phrases of the title that a phrase is in. A title is in 『』, and is used as a noun."""
        if not self._has_titles:
            return None
        phrases = self._phrases
        for last in range(index, len(phrases)):
            phrase = phrases[last]
            if phrase.sentence != phrases[index].sentence or phrase.start - phrases[index].start > _LONGEST:
                break
            if "』" in phrase.text:
                name = self.alone(last)
                is_title = name.kind is NameKind.PROPER and name.phrases.start <= index
                return name.phrases if is_title else None
        return None

    def _find(self, index: int) -> Name:
        phrases = self._phrases
        phrase = phrases[index]
        if phrase.is_label:
            return self._name(_trim(phrase.morphemes), NameKind.LABEL, index, index)
        if this_one := self._this_one(index):
            return this_one
        words = phrase.morphemes
        starts = self._compound_starts
        # Most names are one noun before a particle, which needs none of the rules below.
        if len(words) == 2 and starts[index] == index and words[1].pos == "助詞":
            noun = words[0]
            kind = _KIND_OF_NOUN.get(noun.subpos)
            if kind and noun.text.isalpha() and noun.text not in _LIGHT_NOUNS and _pronoun_kind(noun.text) is None:
                return Name(noun.text, (noun.start, noun.end), kind, range(index, index + 1))
        last = index
        while last + 1 < len(phrases) and starts[last + 1] <= last and _goes_on(phrases[last], phrases[last + 1]):
            last += 1
        if self._has_brackets and _BRACKET.search(phrases[last].text) and (quoted := self._quoted(last)):
            return quoted
        own = _trim(phrases[last].morphemes)
        head = own[-1]
        if head.pos in ("動詞", "形容詞") and not _is_used_as_noun(head, phrases[last]):
            return self._clause(last)
        is_formal = head.subpos in _FORMAL_SUBPOS and not "ァ" <= head.text[0] <= "ヶ"
        is_light = len(own) == 1 and (is_formal or head.text in _LIGHT_NOUNS)
        return (is_light and self._description(last, head)) or self._compound(last, own)

    def _this_one(self, index: int) -> Name | None:
        """本製品 or この製品, which stands for a name as 同社 does."""
        phrases = self._phrases
        if not index or phrases[index].content not in _KINDS_OF_PRODUCT or phrases[index - 1].head != index:
            return None
        if phrases[index - 1].content not in ("本", "当", "この") or self._compound_starts[index] < index - 1:
            return None
        return self._name(_trim(self._words(index - 1, index)), NameKind.ANAPHOR, index - 1, index)

    def with_modifier(self, name: Name) -> Name | None:
        """青い傘 or 兄の傘 for 傘, where one plain phrase modifies it."""
        phrases, first = self._phrases, name.phrases.start - 1
        if first < 0 or name.span is None or phrases[first].head not in name.phrases:
            return None
        own = phrases[first].morphemes
        is_adjective = own[-1].pos in ("形容詞", "連体詞") and len(own) == 1
        is_owner = phrases[first].particles == ("の",) and self.alone(first).kind <= NameKind.COMMON
        first = self._compound_starts[first]
        if not (is_adjective or is_owner) or (first and phrases[first - 1].head in range(first, name.phrases.start)):
            return None
        words = _trim_start([word for word in self._words(first, name.phrases[-1]) if word.start < name.span[1]])
        return None if _BRACKET.search(self._read(words)) else self._name(words, name.kind, first, name.phrases[-1])

    def _compound(self, last: int, own: Sequence[Morpheme]) -> Name:
        """A noun or a pronoun. `own` are the words of it that its last phrase has."""
        first = self._compound_starts[last]
        if first < last and _PERSONAL.fullmatch(self._read(own)):
            first = last
        words = own if first == last else _trim(self._words(first, last))
        text = words[0].text if len(words) == 1 else self._read(words)
        if self._has_brackets and _BRACKET.search(text):
            words = self._balanced(_without_tag(words), first, last)
            text = self._read(words)
        kind = NameKind.COMMON
        if pronoun := _pronoun_kind(text):
            kind = pronoun
        elif len(words) > 1 and words[0].text in _ANAPHORIC_PREFIXES:
            kind = NameKind.ANAPHOR
        elif any(word.subpos in _PROPER_SUBPOS for word in words) or _MODEL_NUMBER.search(text):
            kind = NameKind.PROPER
        return Name(text, (words[0].start, words[-1].end), kind, range(first, last + 1))

    def _joins(self, before: Phrase, phrase: Phrase) -> bool:
        """Whether two neighbours are parts of one compound. The parser's bunsetsu is a first guess."""
        end, start = before.morphemes[-1], phrase.morphemes[0]
        if before.head is None:
            return False
        is_apart = end.end < start.start and start.start not in self._joined
        if phrase.opens_bunsetsu:
            if end.pos != "名詞" and end.pos != "未定義語" and end.subpos != "記号":
                return False
            is_latin = _is_latin(end.text[-1]) and _is_latin(start.text[0])
            is_near = not is_apart or self._text[end.end : start.start] == " "
            return (is_latin and is_near) or end.subpos == start.subpos == "人名"
        if end.pos in _NOT_IN_COMPOUNDS or end.text[-1] in "、，。．―…" or start.text in _OPENERS:
            return False
        if end.conjugation not in ("*", "語幹", "基本連用形") or NUMBERING.fullmatch(before.text):
            return False
        if is_apart and self._text[start.start - 1] in " 　\t":
            is_item = end.subpos == "数詞" and before.opens_bunsetsu and not self._follows_latin(end)
            is_one_name = _is_latin(end.text[-1]) or _is_latin(start.text[0]) or start.subpos in _PROPER_SUBPOS
            return is_one_name and not is_item
        return start.text in ("自身", "自ら") or not _PERSONAL.fullmatch(before.text)

    def _follows_latin(self, word: Morpheme) -> bool:
        """As 15 does in iPhone 15 Pro."""
        before = self._text[max(word.start - 2, 0) : word.start].rstrip(" ")
        return bool(before) and _is_latin(before[-1])

    def _quoted(self, last: int) -> Name | None:
        """The quote or title that this phrase closes. A plain name needs no brackets: bZ5X for 「bZ5X」を."""
        phrases = self._phrases
        closers = [word for word in phrases[last].morphemes if word.text in _OPENER_OF]
        if not closers or closers[-1].start < _trim(phrases[last].morphemes)[-1].start:
            return None
        closer = closers[-1]
        for first in range(last, -1, -1):
            if closer.start - phrases[first].span[1] > _LONGEST or phrases[first].sentence != phrases[last].sentence:
                return None
            if _OPENER_OF[closer.text] in phrases[first].text:
                break
        words = [word for word in self._words(first, last) if word.start <= closer.start]
        openers = [at for at, word in enumerate(words) if word.text == _OPENER_OF[closer.text]]
        if not openers or len(words) - openers[-1] < 3:
            return None
        words = words[openers[-1] :]
        inner = words[1:-1]
        is_plain = all(word.pos not in _NOT_IN_COMPOUNDS and word.conjugation in ("*", "語幹") for word in inner)
        if is_plain and closer.text != "』":
            name = self._name(_trim(inner), NameKind.PROPER, first, last)
            return None if _pronoun_kind(name.text) else name
        after = [word.text for word in phrases[last].morphemes if word.start > closer.start]
        is_said = not after or after[0] in ("と", "って") or any(word.subpos == "句点" for word in inner)
        if is_plain or not is_said:
            return self._name(words, NameKind.PROPER, first, last)
        return self._name(words, NameKind.CLAUSE, first, last)

    def _description(self, last: int, noun: Morpheme) -> Name | None:
        """こと with its clause, or そのこと if that is long. None for a light noun with no modifier."""
        phrases = self._phrases
        is_formal = noun.subpos in _FORMAL_SUBPOS
        if not last or phrases[last - 1].head != last or self._compound_starts[last] < last:
            is_alone = phrases[last].opens_bunsetsu
            return self._name([noun], NameKind.ANAPHOR, last, last) if is_formal and is_alone else None
        first = self._subtree_start(last - 1, _LONGEST_CLAUSE - len(phrases[last - 1].text))
        if first is None:
            text = "その" + ("こと" if noun.text in ("の", "ん") else noun.text)
            return Name(text, (noun.start, noun.end), NameKind.ANAPHOR, range(last, last + 1))
        words = [word for word in self._words(first, last) if word.start <= noun.start]
        is_deictic = first == last - 1 and words[0].pos == "指示詞"
        kind = NameKind.ANAPHOR if is_deictic else NameKind.DESCRIPTION
        return self._name(self._balanced(_trim_start(words), first, last), kind, first, last)

    def _clause(self, last: int) -> Name:
        """A predicate with as many of its nearest dependents as fit."""
        phrases = self._phrases
        first = self.compound_start(last)
        while first and (head := phrases[first - 1].head) is not None and first <= head <= last:
            room = _LONGEST_CLAUSE - (phrases[last].span[1] - phrases[first - 1].start)
            start = self._subtree_start(first - 1, room)
            if start is None or phrases[first - 1].morphemes[-1].subpos in ("読点", "句点"):
                break
            first = start
        words = list(_trim_start(self._words(first, last)))
        while len(words) > 1 and words[-1].pos in ("助詞", "特殊"):
            words.pop()
        return self._name(self._balanced(words, first, last), NameKind.CLAUSE, first, last)

    def _subtree_start(self, last: int, room: int) -> int | None:
        """The first phrase since the last comma that depends on this one, or None past `room` characters."""
        phrases = self._phrases
        first = last
        while room >= 0 and first and (head := phrases[first - 1].head) is not None and head <= last:
            if phrases[first - 1].morphemes[-1].subpos == "読点" and not _is_conjunct(phrases[first - 1]):
                break
            first -= 1
            room -= sum(len(word.text) for word in phrases[first].morphemes)
        return first if room >= 0 else None

    def _balanced(self, words: Sequence[Morpheme], first: int, last: int) -> Sequence[Morpheme]:
        """With the other half of each bracket among the words, or else without that bracket."""
        if not any(word.text in _OPENER_OF or word.text in _OPENERS for word in words):
            return words
        around = self._words(first, last)
        inside = [at for at, word in enumerate(around) if words[0].start < word.end and word.start < words[-1].end]
        start, end = inside[0], inside[-1] + 1
        opened: list[int] = []
        unpaired = set()
        for at, word in enumerate(around):
            if word.text in _OPENERS:
                opened.append(at)
            elif opened and around[opened[-1]].text == _OPENER_OF.get(word.text):
                opener = opened.pop()
                if start <= opener < end or start <= at < end:
                    start, end = min(start, opener), max(end, at + 1)
            elif word.text in _OPENER_OF:
                unpaired.add(at)
        return [around[at] for at in range(start, end) if at not in unpaired and at not in opened] or words

    def _words(self, first: int, last: int) -> list[Morpheme]:
        return [word for phrase in self._phrases[first : last + 1] for word in phrase.morphemes]

    def _name(self, words: Sequence[Morpheme], kind: NameKind, first: int, last: int) -> Name:
        text = words[0].text if len(words) == 1 else self._read(words)
        return Name(text, (words[0].start, words[-1].end), kind, range(first, last + 1))

    def _read(self, words: Sequence[Morpheme]) -> str:
        """A space between two words stays. A line break is one only between Latin words."""
        text = ""
        done = words[0].start
        for word in words:
            if done < word.start and word.start not in self._joined:
                gap = self._text[done : word.start]
                if gap in (" ", "　"):
                    text += gap
                elif gap[-1].isspace() and _is_latin(text[-1]) and _is_latin(word.text[0]):
                    text += " "
            text += word.text
            done = word.start + len(word.text) + word.unread
        return text


def _goes_on(phrase: Phrase, after: Phrase) -> bool:
    """Whether a part of a compound is no name without the next. 日本 in 日本政府 is one, but not 警視 in 警視庁."""
    end, start = phrase.morphemes[-1], after.morphemes[0]
    if end.pos == "接頭辞" or end.text in "・＝=" or (_is_latin(end.text[-1]) and _is_latin(start.text[0])):
        return True
    if end.subpos == "人名":
        return start.subpos == "人名" or start.pos == "接尾辞" or _TITLE.match(start.text) is not None
    return end.subpos not in _PROPER_SUBPOS and (start.pos == "接尾辞" or len(start.text) == 1)


def is_item_number(word: Morpheme, following: Morpheme) -> bool:
    """As in ①側板 and 2　天板."""
    if not word.text.isdigit():
        return False
    return "①" <= word.text <= "⑳" or (word.end < following.start and not _is_latin(following.text[0]))


def _trim(words: Sequence[Morpheme]) -> Sequence[Morpheme]:
    """Without the particles, copulas and punctuation at the edges."""
    end = len(words)
    while end:
        word = words[end - 1]
        follows_particle = word.pos == "副詞" and end > 1 and words[end - 2].pos == "助詞"
        if word.pos not in _EDGE_POS and word.subpos not in _VERBAL_SUFFIXES and not follows_particle:
            break
        if word.subpos == "記号" and _WORD_SIGN.fullmatch(word.text):
            break
        end -= 1
    if not end and words[0].subpos == "記号":  # A sign stands for a word, as in 🍞を.
        end = 1
    return _trim_start(words[:end]) if end > 1 else words[:end] or words


def _trim_start(words: Sequence[Morpheme]) -> Sequence[Morpheme]:
    start = 0
    while start + 1 < len(words):
        word = words[start]
        is_edge = word.pos in _EDGE_POS and not _WORD_SIGN.fullmatch(word.text)
        if not is_edge and not is_item_number(word, words[start + 1]):
            break
        start += 1
    return words[start:] if start else words


def _without_tag(words: Sequence[Morpheme]) -> Sequence[Morpheme]:
    """本 for ［注］本, whose opening bracket is trimmed already. The closing one may be inside a word."""
    for at, word in enumerate(words):
        if word.text in _OPENERS:
            break
        if tag := _END_OF_TAG.match(word.text):
            rest = word._replace(text=word.text[tag.end() :], start=word.start + tag.end())
            return [*([rest] if rest.text else []), *words[at + 1 :]] or words
    return words


def _pronoun_kind(text: str) -> NameKind | None:
    if text in PRONOUNS:
        return _KIND_OF_PERSON[PRONOUNS[text].person]
    match = _OTHER_PRONOUN.fullmatch(text)
    return NameKind[str(match.lastgroup)] if match else None


def _is_latin(character: str) -> bool:
    return character.isalnum() and (character.isascii() or "０" <= character <= "ｚ")


def _is_used_as_noun(word: Morpheme, phrase: Phrase) -> bool:
    """As 帰り is in 帰りが遅い."""
    if word.conjugation not in ("基本連用形", "語幹"):
        return False
    after = [other for other in phrase.morphemes if other.start > word.start]
    return not after or (after[0].pos in ("助詞", "判定詞") and after[0].text not in ("ながら", "つつ"))


def _is_conjunct(phrase: Phrase) -> bool:
    """A noun in a list. The parser also marks as parallel 東京から in 東京から大阪まで, and a date before a place."""
    if phrase.is_predicate or not phrase.is_mention:
        return False
    particles = [word.text for word in phrase.morphemes if word.pos == "助詞"]
    if particles:
        is_quoted = "？」" in phrase.text or "！」" in phrase.text or "。」" in phrase.text
        return particles[-1] in _CONJUNCTIONS and len(particles) == 1 and not is_quoted
    # A bare pronoun points, as in これ、部長に見せて, and a bare noun in speech calls someone.
    if _pronoun_kind(phrase.content) or phrase.setting.quote_depth:
        return False
    return not any(word.subpos in ("時相名詞", "名詞性名詞助数辞") for word in phrase.morphemes[-2:])
