"""Where a writer would put an argument that was left out.

A subject opens its clause, after any conjunction or speaker's label, and inside its quote: しかし［太郎は］背が高い.
An object follows the subject, and comes before the other complements. So neither splits a word or an idiom. The places
follow from the parse alone, which lets `corrected` find its way back from a place to its predicate.
"""

import re
from collections.abc import Sequence

from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.wording.whole_names import NUMBERING, Name, is_item_number

PARTICLES = {"ガ２": "は", "ガ": "が", "ニ": "に", "ヲ": "を"}
"""In the order in which a writer puts them."""
SUBJECT_CASES = ("ガ", "ガ２")

_SET_PHRASE = re.compile(
    r"""\W*(?: (?:どうも)?(?:ありがと|有り?難う|おめでと) | どういたしまして | お疲れ | おつかれ | ご苦労
    | す[みい]ません | すまな | ごめん | 申し訳 | 恐れ入り | 恐縮 | 失礼(?:いた|致)?しま | お待たせ
    | (?:よろしく|宜しく)?お願い(?:し[まい]|いたし|致し|申し) | よろしく(?:です|ね|\W*$) | お世話(?:に|様|さま)
    | おはよう | お早う | こんにち[はわ] | こんばん[はわ] | おやすみ | お休みなさい | はじめまして | 初めまして
    | お?久しぶり | いらっしゃいませ | おかえり | お帰りなさい | 行って(?:きます|らっしゃい)
    | いただきます\W*$ | ごちそうさま | ご馳走様
    | かしこまり | (?:承知|了解)(?:です|(?:いた|致)?しました) | [わ分]かりました\W*$ | なるほど
    | そう(?:なん|なの)?(?:です|だ|でし|か) | (?:本当|ほんと|確か|たしか)(?:に|です[かね])\W*$
    | (?:仕方|しかた|しょうが)(?:ない|ありません) )""",
    re.VERBOSE,
)
_SET_PAIR = re.compile("(?:お世話に|おせわに|申し訳|ありがとう|おめでとう|おはよう|よろしく|宜しく)$")
# A verb that serves as a particle, after the particle that it takes: に/ついて, と/して.
_AS_PARTICLE = re.compile(
    r"""に(?:ついて|つき|よって|より|よる|よれば|対し|対する|関し|関する
      |おいて|おける|とって|基づ[いきく]|伴[いうっ]|従って|際し|あた[っり]|わた[っりる])
    | と(?:して|いう|いった|いえば|しても) | を(?:めぐ[っりる]|通じ|はじめ)""",
    re.VERBOSE,
)
_OPENS_SPEECH = re.compile(
    r"\W*(?:実は|また|まず|ただ|でも|つまり|なお|さらに|一方|例えば|たとえば|ちなみに|そういえば|じゃあ?|では|それで[はも]?|それから|それに"
    r"|そこで|すると|だから|ところで|やがて|結局|もちろん|たぶん|多分|きっと|もし|いや|まあ|あと|はい|うん|ええ|あの[うー、]|えっと|と)\W*"
)
_MODAL_NOUNS = {
    *("こと", "事", "の", "もの", "はず", "わけ", "つもり", "ところ", "ため", "ほう", "方", "次第", "気", "必要"),
    *("予定", "見込み", "見通し", "方針", "模様", "考え", "意向", "計画", "おそれ", "恐れ"),
}
_LIGHT_VERBS = {"する", "なる", "ある", "ない", "できる", "出来る", "いい", "よい", "良い", "いける", "思う", "得る"}
_LEADS_ON = re.compile("(?:ように|[おこごそとのぼもよろ]うと|たいと|[ただ]り|[てで][はも]|ないと|ければ|ざるを)$")
_IDIOM_NOUNS = {"気", "腹", "手", "目", "耳", "口", "頭", "胸", "心", "興味", "関心", "自信", "見覚え", "何"}
_STOPS = {"。", "．", "！", "？", "!", "?"}
_CLOSER_OF = dict(zip("「｢『（(【“〈《［[", "」｣』）)】”〉》］]", strict=True))
_RUBY = ("《", "<rt", "<rp", "</rb")


class Placing:
    def __init__(self, document: Document) -> None:
        self._text, self._phrases, self._marks = document.text, document.phrases, document.marks

    def may_replace(self, name: Name) -> bool:
        """Not in code, with ruby that would then be wrong, or with a tag or a subtitle's times inside it."""
        start, end = name.span or (0, 0)
        is_whole = "".join(self._text[start:end].split()) == "".join(name.text.split())
        return is_whole and start not in self._marks.literals and not self._text.startswith(_RUBY, end)

    def takes_insertions(self, predicate: int) -> bool:
        """Not a set phrase (ありがとうございます), a verb that serves as a particle, or an adverb (早く)."""
        phrases = self._phrases
        phrase = phrases[predicate]
        said = _said(phrase)
        if _SET_PHRASE.match(said) or said.startswith("という") or _is_adverb(phrase):
            return False
        if predicate and phrases[predicate - 1].head == predicate:
            return not (_SET_PAIR.search(_said(phrases[predicate - 1])) or self._serves_as_particle(predicate))
        return True

    def main_verb(self, predicate: int) -> int:
        """The first predicate of a verb group: 開始する for the 予定だ of 開始する予定だ, and for ことができる."""
        phrases = self._phrases
        while predicate and phrases[predicate - 1].head == predicate:
            phrase, before = phrases[predicate], phrases[predicate - 1]
            if before.is_predicate and phrase.content_word in _MODAL_NOUNS:
                predicate -= 1
            elif phrase.content_word not in _LIGHT_VERBS:
                break
            elif before.is_predicate and _LEADS_ON.search(_said(before)):
                predicate -= 1
            elif before.content_word in _MODAL_NOUNS and predicate > 1 and _modifies(phrases, predicate - 2):
                predicate -= 2
            else:
                break
        return predicate

    def slot(self, predicate: int, case: str) -> int:
        """The index of the phrase that the argument goes before."""
        phrases = self._phrases
        predicate = self.main_verb(predicate)
        depth = phrases[predicate].setting.quote_depth
        first = opening = settled = self._bunsetsu_start(predicate)
        while first:
            before = phrases[first - 1]
            if before.head is None or before.head > predicate or before.setting.quote_depth < depth:
                break
            if before.setting.quote_depth == depth and _ends_sentence(before):
                break
            if before.head >= opening:
                if self._comes_first(first - 1, predicate, case):
                    break
                settled = first
            elif case not in SUBJECT_CASES and has_verb(before) and not self._serves_as_particle(first - 1):
                first = settled  # a long complement comes before a short one
                break
            first -= 1
        while first and _is_in_inner_quote(phrases[first - 1], phrases[first], depth):
            first -= 1
        first = self._bunsetsu_start(first)
        while first < opening and self._only_opens(first):
            first += 1
        return first

    def offset(self, slot: int, predicate: int) -> int:
        """Where in the text: after a list's mark, and inside each bracket that the predicate is inside."""
        phrase = self._phrases[slot]
        verb = self._phrases[predicate].content_span[0]
        words = phrase.morphemes
        at = 0
        while at + 1 < len(words):
            word = words[at]
            if word.text in _CLOSER_OF:
                if self._closes_before(word, verb):
                    break
            elif not _is_punctuation(word) and word.pos != "助詞" and not is_item_number(word, words[at + 1]):
                break
            at += 1
        return self._marks.openings.get(words[at].start, words[at].start)

    def _closes_before(self, opener: Morpheme, end: int) -> bool:
        depth = 0
        for character in self._text[opener.start : end]:
            depth += (character == opener.text) - (character == _CLOSER_OF[opener.text])
            if not depth:
                return True
        return False

    def _bunsetsu_start(self, index: int) -> int:
        """An item's number is no part of the bunsetsu after it."""
        while index and not self._phrases[index].opens_bunsetsu and not self._is_numbering(index - 1):
            index -= 1
        return index

    def _comes_first(self, index: int, predicate: int, case: str) -> bool:
        """Whether a dependent of the predicate stands before the argument."""
        phrases = self._phrases
        phrase = phrases[index]
        if self._only_opens(index):
            return True
        particles = phrase.particles
        has_comma = phrase.morphemes[-1].subpos == "読点"
        if (
            particles[-1:] in (("と",), ("って",))
            and phrase.setting.quote_depth > phrases[predicate].setting.quote_depth
        ):
            return True
        if phrase.is_predicate and not self._serves_as_particle(index):
            return has_comma or self._is_clause(index, predicate, case)
        if has_comma and particles[-1:] not in (("を",), ("が",), ("に",)):
            return True
        if case == "ガ２" or not particles:
            return False
        if case == "ガ":
            return particles == ("は",) and not is_time(phrase)
        if index + 1 == predicate and particles in (("が",), ("も",)):
            is_state = case == "ニ" and phrases[predicate].content_word in ("ある", "ない", "できる")
            if is_state or phrase.content_word in _IDIOM_NOUNS:
                return False
        return particles[-1] in ("は", "が") or particles == ("も",)

    def _is_clause(self, index: int, predicate: int, case: str) -> bool:
        """Whether a dependent that is a predicate is a clause of its own, and no complement or modifier."""
        phrases = self._phrases
        phrase = phrases[index]
        last = phrase.morphemes[-1]
        if _is_adverb(phrase):
            return False
        if any(word.subpos == "格助詞" for word in phrase.morphemes[-2:]) or last.text in ("か", "って"):
            return case not in SUBJECT_CASES and has_verb(phrase)
        if is_adnominal(phrase):
            return not phrases[predicate].is_mention
        is_bare = index == 0 or phrases[index - 1].head != index
        return not (is_bare and (last.conjugation == "タ系連用テ形" or last.text == "ながら"))  # 走って帰った

    def _only_opens(self, index: int) -> bool:
        """Whether a phrase is a conjunction, an interjection or an item's number."""
        phrase = self._phrases[index]
        for word in phrase.morphemes:
            if word.pos != "特殊":
                if word.pos in ("接続詞", "感動詞") and phrase.text not in ("あの", "その"):
                    return self._phrases[index + 1].opens_bunsetsu
                break
        return _OPENS_SPEECH.fullmatch(_said(phrase)) is not None or self._is_numbering(index)

    def _is_numbering(self, index: int) -> bool:
        phrase = self._phrases[index]
        is_numbering = phrase.text.isdigit() or NUMBERING.fullmatch(phrase.text) is not None
        return is_numbering and self._text[phrase.span[1] : phrase.span[1] + 1].isspace()

    def _serves_as_particle(self, index: int) -> bool:
        phrases = self._phrases
        return index > 0 and _AS_PARTICLE.match(_said(phrases[index - 1])[-1] + _said(phrases[index])) is not None


def is_adnominal(phrase: Phrase) -> bool:
    """Whether a predicate has the form that modifies a noun."""
    last = phrase.morphemes[-1]
    return last.lemma == "の" or "連体" in last.conjugation or last.conjugation.endswith(("基本形", "タ形"))


def is_time(phrase: Phrase) -> bool:
    return any(word.subpos == "時相名詞" or word.pos == "副詞" for word in phrase.morphemes)


def _said(phrase: Phrase) -> str:
    """Its text may have marks too, such as the times that open a transcript's line."""
    return "".join(word.text for word in phrase.morphemes)


def _modifies(phrases: Sequence[Phrase], index: int) -> bool:
    return phrases[index].is_predicate and phrases[index].head == index + 1


def _is_adverb(phrase: Phrase) -> bool:
    last = phrase.morphemes[-1]
    is_adverbial = last.conjugation == "ダ列基本連用形" or (last.conjugation == "基本連用形" and last.pos == "形容詞")
    return is_adverbial and phrase.dependency == "D" and not has_verb(phrase)


def _is_in_inner_quote(before: Phrase, phrase: Phrase, depth: int) -> bool:
    """Whether two neighbours are both in one quote that is deeper than `depth`."""
    is_deeper = min(before.setting.quote_depth, phrase.setting.quote_depth) > depth
    return is_deeper and before.sentence == phrase.sentence and before.setting.quote == phrase.setting.quote


def _is_punctuation(word: Morpheme) -> bool:
    return word.pos == "特殊" and not word.text.isalnum() and word.text not in "$＄¥￥#＃+＋-"


def has_verb(phrase: Phrase) -> bool:
    return any(word.pos == "動詞" for word in phrase.morphemes)


def _ends_sentence(phrase: Phrase) -> bool:
    """As one does inside a quote."""
    return phrase.morphemes[-1].text[-1] in _STOPS
