"""Speakers' labels at the starts of lines: 田中：, 【森】, A「…」, [10:02] 佐藤: and their like."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple


class Label(NamedTuple):
    """Offsets are in its line."""

    start: int
    """After any time of day."""
    name: tuple[int, int]
    end: int


_CLOCK = r"(?:\d{2,4}[/.-]\d{1,2}[/.-]\d{1,2},?[ T])?(?:午[前後] ?)?\d{1,2}[:：]\d\d(?:[:：]\d\d)?(?: ?[AP]M)?"
_TIME = rf"(?:[\[［(（]{_CLOCK}[\]］)）]|{_CLOCK}(?=\s))"
_LETTER = r"[^\s。、，！？!?:：「」『』【】\[\]［］<>＜＞()（）]"
_NAME = rf"(?P<name>{_LETTER}{{1,16}}(?:[ 　]{_LETTER}{{1,12}})?)"
_ROLE = r"(?: ?[（(][^（()）]{1,20}[）)])?"
_BRACKETED, _QUOTING = 1, 2
_FORMS = [
    re.compile(rf"\s*(?:{_TIME}\s*)?(?P<label>{form})")
    for form in (
        rf"{_NAME}{_ROLE} ?(?:[:：](?!//)|[＞>](?!\w*[<＜]))",
        rf"[【\[［<＜]{_NAME}{_ROLE}[】\]］>＞][:：]?",
        rf"{_NAME}{_ROLE}[ 　]?(?=「.*」\s*$)",
        rf"[○◯](?P<name>{_LETTER}{{1,16}}){_ROLE}(?=　)",  # the minutes of the Diet and of councils
        rf"(?<=\d\t){_NAME}(?=\t)",  # a chat that a phone has saved
        rf"{_NAME}(?=\s+[\[(]?{_CLOCK}[\])]?\s*$).*",  # a name and a time, above the message
    )
]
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


def find_labels(lines: Sequence[str]) -> list[Label | None]:
    """A name that heads several lines is a speaker's. One that heads a single line needs speech after it."""
    found = [_match(line) for line in lines]
    names = Counter(match["name"] for _, match in filter(None, found))
    labels: list[Label | None] = []
    for line, candidate in zip(lines, found, strict=True):
        label = None
        if candidate:
            form, match = candidate
            is_speech = bool(_IS_SPEECH.search(line, match.end()))
            # 母「…」 may be prose, and 【…】 a headline's tag, so these need another labelled line.
            is_alone = form in (_BRACKETED, _QUOTING) and names.total() == 1 and len(lines) > 1
            if names[match["name"]] > 1 or (is_speech and not is_alone and not _IS_PROSE.search(match["name"])):
                label = Label(match.start("label"), match.span("name"), match.end())
        labels.append(label)
    return labels


def _match(line: str) -> tuple[int, re.Match[str]] | None:
    for form, pattern in enumerate(_FORMS):
        if (match := pattern.match(line)) and not _FIELD.fullmatch(name := match["name"]):
            is_clock = name[-1].isdigit() and line[match.end() : match.end() + 1].isdigit()
            if not is_clock and not (form == _QUOTING and _IS_PROSE.search(name)):
                return form, match
    return None
