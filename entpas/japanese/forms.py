"""What a predicate's own words say: its dictionary form, whether it is negated, its voice, mood and obliques.

No model is asked. A table needs these beside the arguments, or 承認しなかった would read as an approval.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rhoknp.cohesion.argument import HIRA2KATA

from entpas.japanese.analysis import Predicate, Referent
from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.lexicon import ADDRESSEE
from entpas.japanese.wording.moods import find_mood, is_prohibition
from entpas.japanese.wording.whole_names import Mentions

OBLIQUE_CASES = ("デ", "ト", "カラ", "ヘ", "マデ", "ヨリ")


class Oblique(NamedTuple):
    case: str
    phrase: int


class Form(NamedTuple):
    lemma: str
    """承認する for 承認しなかった, and 学生だ for 学生ではありません."""
    negated: bool
    voice: str
    """active, passive, causative, causative-passive, or benefactive (書いてもらう, whose ニ is who writes)."""
    obliques: tuple[Oblique, ...]
    mood: str = "statement"
    """Or question, request, wish, intention or condition. An order is a request."""
    past: bool = False


_AGENT_CASES = {"passive": ("ニ", "カラ"), "benefactive": ("ニ", "カラ"), "causative": ("ニ", "ヲ")}
_OBLIQUE_PARTICLES = {
    particle: particle.translate(HIRA2KATA) for particle in ("で", "と", "から", "へ", "まで", "より")
}
_MAY_BE_OBLIQUE = re.compile("|".join(_OBLIQUE_PARTICLES))
_POLITE_DOING = {
    "いたす",
    "致す",
    "なさる",
    "くださる",
    "下さる",
    "いただく",
    "いただける",
    "頂く",
    "頂ける",
    "申し上げる",
}
_RECEIVING = {"もらう", "もらえる", "貰う", "いただく", "いただける", "頂く", "頂ける", "ほしい", "欲しい"}
_NEGATIONS = {"ない", "無い", "ぬ", "まい", "ず", "ん", "かねる"}
_NOT = "(?:な[いかくけ]|無[いかく]|ありませ|ございませ)"
# These have a negative word, and deny nothing.
_NO_DENIAL = re.compile(
    rf"かも(?:しれ|知れ)|に(?:違い|ちがい|相違|すぎ|過ぎ)|(?:しか|ほか){_NOT}|[てで](?:たまら|なら|やま|仕方|しかた|しょうが)"
    r"|(?:では|じゃ)(?:ない|ありません)(?:です|でしょう|だろう)?[かの？?]|ません(?:でしょう)?か(?!ら)|ないでしょうか"
    r"|[てで]も(?:かまわ|構わ|かまい|構い)"
)
_MUST = re.compile(
    r"(?:なければ|なけりゃ|ねば|なくては|ないと|なきゃ|なくちゃ)(?:な[らり]|いけ|だめ|ダメ)|ざるを|な(?:きゃ|くちゃ)\W*$|ないと[ね。！]"
)
# The phrases after a verb may deny it: 承認することはなかった.
_DENIED_AFTER = re.compile(
    rf"(?:こと|事|わけ|訳|はず|つもり|予定)(?:[はがも]|で[はも]|じゃ|には)(?:{_NOT}|(?:でき|出来|いか|いき)(?:な[いかく]|ませ|ず))"
)
_FORBIDDEN_AFTER = re.compile("(?:ならな|なりませ|いけな|いけませ)")
# These deny a verb in its form for ない, as in 飲まねえ and 知らへん.
_SPOKEN_NEGATIONS = {"ねえ", "ねぇ", "ねー", "へん", "ひん"}
# After these, かける makes another verb. After others it only says that something has begun, as in 言いかける.
_TOWARDS_SOMEONE = {
    *("追う", "話す", "呼ぶ", "語る", "問う", "働く", "笑う"),
    *("投げる", "見る", "出る", "押す", "詰める", "持つ", "立てる"),
}
_HONOURED = re.compile("(?:先生|先輩|教授|陛下|殿下|さま|様|[社部課会校院所局]長)$")
_NEVER_PASSIVE = {
    *("来る", "行く", "帰る", "戻る", "着く", "出かける", "いる"),
    *("なる", "亡くなる", "座る", "休む", "到着する", "出発する"),
}
_DONE_TO_SOMEONE = {
    *("盗む", "奪う", "取る", "とる", "踏む", "殴る", "刺す"),
    *("撃つ", "壊す", "追う", "問う", "疑う", "解く", "求める"),
}


def find_agent(predicate: Predicate, form: Form) -> Referent | None:
    """Who really acts: the ニ of a passive, of a causative or of 〜てもらう, and else the subject."""
    fillers: dict[str, Referent] = {argument.case: argument.referent for argument in predicate.arguments}
    fillers |= dict(form.obliques)
    return next((fillers[case] for case in _AGENT_CASES.get(form.voice, ("ガ",)) if case in fillers), None)


def find_forms(document: Document, predicates: Sequence[Predicate], mentions: Mentions) -> list[Form]:
    phrases = document.phrases
    obliques = _find_obliques(phrases)
    forms = []
    for predicate in predicates:
        index = predicate.phrase
        words = phrases[index].morphemes
        lemma, end = _find_lemma(words)
        if not phrases[index].opens_bunsetsu:
            stems = [phrase.content for phrase in phrases[mentions.compound_start(index) : index]]
            is_noun = predicate.nominal or lemma.endswith("だ")
            # A verb keeps only its prefix: the 再 of 再開発する, but not the 別途 of 別途協議する.
            lemma = "".join(stems if is_noun else [stem for stem in stems[-1:] if len(stem) == 1]) + lemma
        if lemma == "行う" and "行っ" in phrases[index].text:  # 行った is also the past of 行く, which has no object
            lemma = lemma if any(argument.case == "ヲ" for argument in predicate.arguments) else "行く"
        own_obliques = tuple(obliques.get(index, ()))
        if predicate.nominal:
            forms.append(Form(lemma, False, "active", own_obliques))
            continue
        voice = _find_voice(words, end)
        if voice == "passive" and _shows_respect(phrases, predicate, lemma):
            voice = "active"
        forms.append(Form(lemma, _is_negated(phrases, index, end), voice, own_obliques, *find_mood(phrases, index)))
    return forms


def _shows_respect(phrases: Sequence[Phrase], predicate: Predicate, lemma: str) -> bool:
    """Whether a れる honours its subject, as in 先生が本を書かれた.

    A passive that keeps its object has an agent, or tells of a harm.
    """
    arguments = {argument.case: argument for argument in predicate.arguments}
    if (subject := arguments.get("ガ")) is None:
        return False
    is_honoured = isinstance(subject.referent, int) and _HONOURED.search(phrases[subject.referent].content)
    if not is_honoured and not (subject.person == ADDRESSEE and "ま" in phrases[predicate.phrase].text):
        return False
    has_agent = "ニ" in arguments and isinstance(arguments["ニ"].referent, int)
    return lemma in _NEVER_PASSIVE or ("ヲ" in arguments and not has_agent and lemma not in _DONE_TO_SOMEONE)


def _find_lemma(words: Sequence[Morpheme]) -> tuple[str, int]:
    """The dictionary form, and how many of the words it takes."""
    stem = ""
    for at, word in enumerate(words):
        if word.pos == "判定詞":
            return stem + "だ", at + 1
        if word.conjugation == "*":
            is_written = word.pos != "助詞" and (word.pos != "特殊" or word.text.isalnum() or word.text in "%％")
            if is_written or (word.text == "に" and stem.startswith(("お", "ご"))):  # ご覧になる
                stem += word.text
            continue
        if word.pos == "助動詞":
            return stem + "だ", at
        following = words[at + 1] if at + 1 < len(words) else None
        if following and word.conjugation == "基本連用形" and word.pos == "動詞":
            if stem in ("お", "ご") and word.lemma != "願う" and following.lemma in (*_POLITE_DOING, "する", "に"):
                return word.lemma, at + 1  # お待ちください
            is_one_verb = following.lemma == "かける" and word.lemma in _TOWARDS_SOMEONE
            if (
                is_one_verb or following.pos in ("動詞", "判定詞") or following.subpos == "名詞性述語接尾辞"
            ):  # 読み終える
                stem += word.text
                continue
        if following and word.conjugation == "語幹" and following.pos == "名詞":  # 有名人だ
            stem += word.text
            continue
        if stem and (word.lemma in _POLITE_DOING or word.lemma == "する"):  # ご確認ください
            return (stem if stem.startswith("ご覧") else stem.removeprefix("ご")) + "する", at + 1
        return stem + word.lemma, at + 1
    return stem or words[0].text, len(words)


def _find_voice(words: Sequence[Morpheme], end: int) -> str:
    is_causative = is_passive = False
    for word in words[max(end - 1, 1) :]:
        if word.lemma in _RECEIVING:
            return "active" if is_causative else "benefactive"  # who says させていただく acts
        if word.pos == "接尾辞":
            is_causative = is_causative or word.lemma in ("せる", "させる", "す", "さす")
            is_passive = is_passive or word.lemma in ("れる", "られる")
    if is_causative:
        return "causative-passive" if is_passive else "causative"
    return "passive" if is_passive else "active"


def _is_negated(phrases: Sequence[Phrase], index: int, end: int) -> bool:
    """Two negations cancel, as in 知らないわけではない."""
    phrase = phrases[index]
    words = phrase.morphemes
    after = ""
    if phrase.head == index + 1:
        after = "".join([following.text for following in phrases[index + 1 : index + 3]])
    negations = 0
    for at in range(end, len(words)):
        word, before = words[at], words[at - 1]
        if (
            word.lemma in _NEGATIONS
            and word.pos not in ("名詞", "助詞")
            or (word.text in _SPOKEN_NEGATIONS and before.conjugation == "未然形")
            or is_prohibition(before, word)
        ):
            negations += 1
    if negations:
        ending = "".join([word.text for word in words[max(end - 1, 0) :]])
        must = _MUST.search(ending + after[:3])
        if must and must.start() < len(ending):
            return False
        if _NO_DENIAL.search(ending) or (index and phrases[index - 1].text.endswith("かも")):
            negations -= 1
    if after and (_DENIED_AFTER.match(after) or (words[-1].text == "は" and _FORBIDDEN_AFTER.match(after))):
        negations += 1
    return negations % 2 == 1


def _find_obliques(phrases: Sequence[Phrase]) -> dict[int, list[Oblique]]:
    """By the phrase that they depend on. A と that lists or quotes is none."""
    obliques: dict[int, list[Oblique]] = {}
    for index, phrase in enumerate(phrases):
        if not _MAY_BE_OBLIQUE.search(phrase.text):
            continue
        case = None
        for word in reversed(phrase.morphemes):
            if word.pos == "助詞" and word.text != "の":
                case = _OBLIQUE_PARTICLES.get(word.text, case)
            elif word.pos != "特殊":
                break
        if case is None or phrase.head is None or word.conjugation != "*" or word.pos in ("副詞", "感動詞"):
            continue
        head: int | None = phrase.head
        if phrase.dependency != "D":  # 東京から is parallel to 大阪まで
            head = phrases[phrase.head].head if case == "カラ" else None
        if head is not None:
            obliques.setdefault(head, []).append(Oblique(case, index))
    return obliques
