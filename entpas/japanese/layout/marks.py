"""What stands on a Japanese page but is not read aloud: ruby, notes, footnote marks, and the spaces that OCR adds."""

import re
from collections.abc import Iterator

from entpas.reading.blocks import Edit

# Every repeat is bounded, so that time is linear.
_MARK = re.compile(
    r"""(?=[《｜|［\[※＊*†¹²³⁴-⁹"2])  # a quick test that spares most characters the rest
    (?: ［＃[^［］\n]{0,300}］  # Aozora Bunko's notes and ruby, and the stress of web novels
      | 《《(?P<stressed>[^《》\n]{1,100})》》
      | [｜|](?P<base>[^｜|《\n]{1,30})《[^《》\n]{1,40}》
      | (?<=[^\W\d_ぁ-ん])《(?:[ぁ-んゝゞー・ ]{1,40}|(?P<katakana>[ぁ-んァ-ヶー・ ]{1,40}))》
      # footnote marks
      | [\[［](?:(?:注釈|脚注|注記|注|※|\*|†|note)\ ?)?[0-9０-９]{1,3}(?:[,，、–-]\ ?[0-9０-９]{1,3}){0,9}[\]］]
      | \[(?:\^[\w-]{1,20}|要出典|編集)\]
      | (?<=[ぁ-ヿ一-鿿。」）］\]])(?:[※＊*†][0-9０-９]{1,2}(?![0-9０-９])|[¹²³⁴-⁹][⁰¹²³⁴-⁹]?)
      # LINE saves each day's date, a picture as a word in brackets, and a message of several lines in quotes.
      | ^\d{4}[/.]\d\d?[/.]\d\d?\ ?(?:[(（].[)）]|.曜日)(?=\r?\n(?:午[前後])?\d\d?:\d\d\s)
      | (?<=\t)\[(?:スタンプ|写真|動画|ファイル|アルバム|ボイスメッセージ|連絡先|位置情報)\](?=\r?$)
      | (?<=\t)"(?P<message>(?:[^"]|""){1,10000})"(?=\r?$)
    )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_DATA = re.compile(r"(?<![!-~])[!-~]{1000,}")  # such as an image in Base64
_AOZORA = re.compile("［＃|《[ぁ-んー]{1,40}》")
_BLANK_LINES = re.compile(r"\n\s*\n")
_WIDE = "、-ヿ一-鿿！-～"
_SPACE = re.compile(rf"(?<=[{_WIDE}])[ 　](?=[{_WIDE}0-9])|(?<=[0-9])[ 　](?=[{_WIDE}])")
_SPACED_PARTICLE = re.compile(r"[ 　][はがをにのでとも、。](?!\S)")
_LINE_OF_WORDS = re.compile(r"(?<!\S)(?:\S{1,12}[ 　]){3,}\S+")


def find_marks(text: str) -> list[Edit]:
    data = (Edit(run.start(), run.end(), " ") for run in _DATA.finditer(text))
    return sorted([*data, *_find_ruby_and_notes(text), *_find_spaces_between_words(text)])


def _find_ruby_and_notes(text: str) -> Iterator[Edit]:
    has_ruby = bool(_AOZORA.search(text))
    for mark in _MARK.finditer(text):
        if inner := next((name for name in ("stressed", "base", "message") if mark[name]), None):
            yield Edit(mark.start(), mark.start(inner), opens=inner != "message")
            yield from (Edit(*blank.span(), "\n") for blank in _BLANK_LINES.finditer(text, *mark.span(inner)))
            yield Edit(mark.end(inner), mark.end())
        elif has_ruby or not mark["katakana"]:  # in a text with no ruby, 絵画《モナリザ》 has a title
            yield Edit(*mark.span())


def _find_spaces_between_words(text: str) -> Iterator[Edit]:
    """No writer puts spaces around a particle, so where a line has that, all of its spaces are a program's."""
    if not _SPACED_PARTICLE.search(text):
        return
    for line in _LINE_OF_WORDS.finditer(text):
        spaces = list(_SPACE.finditer(text, *line.span()))
        if 4 * len(spaces) > len(line[0]) and _SPACED_PARTICLE.search(line[0]):
            yield from (Edit(*space.span()) for space in spaces)
