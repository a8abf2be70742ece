"""Speakers' labels at the starts of lines: 田中：, 【森】, （健太）, A「…」, 10:02 佐藤 and their like."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from entpas.japanese.layout.characters import normalize
from entpas.japanese.parsing.loanwords import is_everyday_loanword
from entpas.japanese.parsing.morpheme_analyzer import MecabAnalyzer
from entpas.reading.blocks import Name, Style
from entpas.reading.lines import Line
from entpas.reading.plain import CLOCK

_LETTER = r"[^\s。、，！？!?:：「」『』【】\[\]［］<>＜＞()（）]"
_NAME = rf"(?P<name>{_LETTER}{{1,16}}(?:[ 　]{_LETTER}{{1,12}})?)"
_ROLE = r"(?: ?[（(][^（()）]{1,20}[）)])?"
_FORMS = {
    form: re.compile(rf"\s*(?P<label>{pattern})")
    for form, pattern in {
        "colon": rf"{_NAME}{_ROLE} ?(?:[:：](?!//|\\|[()](?!\S))|[＞>](?!\w*[<＜]))",
        "bracketed": rf"[【\[［<＜]{_NAME}{_ROLE}[】\]］>＞][:：]?",
        "quoting": rf"{_NAME}{_ROLE}[ 　]?(?=「.*」\s*$)",
        "minutes": rf"[○◯](?P<name>{_LETTER}{{1,16}}){_ROLE}(?=　)",  # of the Diet and of councils
        "above": rf"{_NAME}(?=\s+[\[(]?{CLOCK}[\])]?\s*$).*",  # a name and a time, above the message
        "parenthesised": rf"[（(]{_NAME}[）)](?![がはをにの][^ぁ-ん]|[、。])",
        # These two follow a time, in a chat that a phone has saved.
        "tabbed": rf"{_NAME}(?=\t|$)",
        "spaced": rf"(?P<name>{_LETTER}{{1,16}})(?=[ 　]+\S)",
        "interview": rf"(?<!\s)(?P<name>{_LETTER}{{1,8}})(?=　(?P<said>[^\s「].*[。？！]))",
    }.items()
}
_WEAK = ("parenthesised", "spaced", "interview")
"""Much that is no label has these forms, so the name must be likely to be a person's."""
_NEED_ANOTHER = ("bracketed", "quoting", "above", *_WEAK)
_ADDRESSEE = re.compile(r"\s*(?P<label><?[@＠](?P<name>[^\s@＠、。<>]{1,20})>?(?: ?さん、(?=\s*\S)|(?=\s+\S)))")
# What heads a field of a form or a note, and is no one's name.
_FIELD = re.compile(
    r"""(?: .*(?:日時|時間|期間|期限|場所|会場|住所|番号|方法|内容|事項|料金|金額|価格|結果|理由|目的|概要|条件)
    | .*(?:情報|手順|作り方|使い方|材料|対策|原因|状況|報告|案内|知らせ|[宛絡付]先|[例点日題費率数]|\d[時分年月円])
    | 注.?|.注|件名|備考|補足|参考|参照|出典|引用|追記|追伸|速報|続報|重要|至急|警告|危険|訂正|更新|結論|背景|対象
    | 定員|電話|氏名|名前|名称|差出人|送信者|出席者?|参加者|欠席者?|持ち物|特徴|症状|対応|予定|意味|定義|説明|解説
    | 要約|感想|評価|本文|写真|画像|動画|独自|広告|募集|確認|依頼|決定|長所|短所|まとめ|お願い
    | メモ|ヒント|ポイント|タイトル|テーマ|コツ|メール|エラー|メリット|デメリット|ステップ.*
    | 第.{1,4}[条章節項話回部] | [図表式].? | [\d\W]+
    | url|tel|fax|e-?mail|to|from|cc|bcc|re|fwd?|subject|date|note|tips?|todo|p\.?s\.?|pr|error|warning|info|step.*
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_IS_PROSE = re.compile(
    r"[^ぁ-ん][はがをにもとのでへ]$|[^ぁ-ん][はがをの][^ぁ-ん].*[ぁ-ん]$|[てたらば]$|^(?:でも|すると|しかし)$"
)
_IS_SPEECH = re.compile(r"[。！？!?…」]|[ぁ-んー〜～][wｗ笑]*\s*$")
_IS_TALK = re.compile(r"[？?！!]|[よねか]。?$|私|僕|俺")
_CAN_SPEAK = re.compile(r"カテゴリ:(?:\S*;)?(?:人(?!工)|組織|動物)")
_NOT_IN_A_NAME = {"助詞", "助動詞", "判定詞", "副詞", "接続詞", "感動詞", "指示詞"}


def find_names(lines: Sequence[Line], style: Style) -> list[tuple[Name, ...]]:
    """A name that heads several lines is a speaker's. One that heads a single line needs speech after it.

    A thing's name, such as 塩 or 設定, heads a field, unless the other lines show that it is a nickname in a talk.
    """
    found = {index: label for index, line in enumerate(lines) if (label := _match(line))}
    if 2 * sum(form == "spaced" for form, _ in found.values()) <= sum(line.is_timed for line in lines):
        found = {index: label for index, label in found.items() if label[0] != "spaced"}  # A chat has it on most lines.
    counts = Counter(match["name"] for _, match in found.values())
    for index, (form, match) in list(found.items()):
        if form == "interview" and (style is Style.CUES or counts[match["name"]] < 2 or not _is_person(match["name"])):
            del found[index]
    is_talk = any(_IS_TALK.search(match.string, match.end()) for _, match in found.values())
    sure, doubtful, things = [], [], 0
    for index, (form, match) in found.items():
        name, is_person = match["name"], _is_person(match["name"])
        is_repeated = counts[name] > 1
        has_speech = style is Style.CUES or form in ("tabbed", "above") or _IS_SPEECH.search(match.string, match.end())
        # 母「…」 may be prose, and 【…】 a headline's tag, so these need another labelled line.
        is_alone = len(found) == 1 < len(lines) and style is not Style.CUES and form in _NEED_ANOTHER
        if not is_repeated and (is_alone or not has_speech or _IS_PROSE.search(name)):
            continue
        if is_person or form == "tabbed" or (is_repeated and (is_talk or (is_person is None and form not in _WEAK))):
            sure.append(index)
        elif form not in _WEAK or (is_person is None and is_talk):
            things += is_person is False or (len(found) == 1 and not is_talk)
            doubtful.append(index)
    names: list[tuple[Name, ...]] = [()] * len(lines)
    for index in sure + doubtful if len(sure) >= things else sure:
        names[index] = _names_of(found[index][1], lines[index].start)
    return names


def _match(line: Line) -> tuple[str, re.Match[str]] | None:
    for form, pattern in _FORMS.items():
        if (form == "tabbed" and not line.marks.endswith("\t")) or (form == "spaced" and not line.is_timed):
            continue
        if (match := pattern.match(line.text)) and not _FIELD.fullmatch(name := match["name"]):
            is_clock = name[-1].isdigit() and line.text[match.end() : match.end() + 1].isdigit()
            is_prose = form in ("quoting", *_WEAK) and _IS_PROSE.search(name) is not None
            if form in _WEAK and not _is_person(name):  # （ドアの音）, or the はい of a transcript
                is_prose = is_prose or any(word.pos in _NOT_IN_A_NAME for word in MecabAnalyzer()(normalize(name)))
            if form == "interview":  # 山田　太郎 is one name.
                is_prose = is_prose or ":名" in MecabAnalyzer()(normalize(match["said"][:12]))[0].semantics
            if not is_clock and not is_prose:
                return form, match
    return None


@lru_cache(maxsize=2**12)
def _is_person(name: str) -> bool | None:
    """By the dictionary. None where that cannot tell, as with a name in kana or in Latin letters."""
    analyze = MecabAnalyzer()
    name = normalize(name)
    name = name.rstrip("０１２３４５６７８９ＡＢＣＤＥ") or name
    words = analyze(name)
    last = words[-1]
    if _CAN_SPEAK.search(last.semantics) or last.text in ("さん", "くん", "君", "ちゃん", "氏", "様", "たち", "者"):
        return True
    if any(word.subpos == "人名" and word.semantics != "NIL" for word in (*words, analyze(name + "さん")[0])):
        return True
    if is_everyday_loanword(last.text):
        return False
    is_thing = last.subpos in ("普通名詞", "サ変名詞", "時相名詞") and "カテゴリ" in last.semantics
    return False if is_thing and not re.fullmatch("[ぁ-んー]+", name) else None


def _names_of(label: re.Match[str], start: int) -> tuple[Name, ...]:
    """`start` is that of its line."""
    matches = [label]
    while addressee := _ADDRESSEE.match(label.string, matches[-1].end()):
        matches.append(addressee)
    return tuple(
        Name(*((start + match.start(group), start + match.end(group)) for group in ("label", "name")))
        for match in matches
    )
