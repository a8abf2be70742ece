"""Whether a sentence goes on from one subtitle or wrapped line to the next, by the forms of the words on both sides."""

from collections.abc import Sequence
from enum import IntEnum

from entpas.japanese.document import Morpheme
from entpas.japanese.parsing.morpheme_analyzer import MecabAnalyzer
from entpas.japanese.parsing.sentence import Sentence

_FINAL_PARTICLES = {"よ", "ね", "な", "わ", "ぞ", "ぜ", "ねえ", "なあ", "かしら", "っけ", "もん", "じゃん"}
_FINAL_FORMS = ("基本形", "タ形", "推量形", "意志形", "命令形")
_POLITE_WORDS = {"ます", "ございます", "くださる", "下さる"}
_LEANING = {"と", "という", "笑", "ｗ"}
_BOUND_POS = {"助詞", "助動詞", "判定詞", "接尾辞"}
_BOUND_NOUNS = {"形式名詞", "副詞的名詞"}
_CONTEXT = 30  # characters on each side of a line break


class _Ending(IntEnum):
    NONE = 0
    PLAIN = 1
    """A form that may also modify a noun: 買った."""
    FINAL = 2
    POLITE = 3


def runs_on(line: str, following: str, has_stops: bool) -> bool:
    """Whether a sentence goes on past a line break that its format does not count, as from cue to cue."""
    words, after = _words(line[-_CONTEXT:]), _words(following[:_CONTEXT])
    if not words or not after:
        return False
    if words[-1].subpos == "読点" or _is_bound(after[0], _ending(words)):
        return True
    ending, last = _ending(words), words[-1]
    if has_stops:
        return ending <= _Ending.PLAIN and last.pos not in ("感動詞", "特殊")
    if ending:
        return _modifies(words, after[0])
    if last.conjugation == "タ系連用テ形":  # Alone, it is a request: ちょっと待って.
        return any(word.pos == "助詞" for word in words)
    stands_alone = last.pos in ("名詞", "接尾辞", "感動詞", "特殊", "未定義語") and last.conjugation == "*"
    return last.subpos == "時相名詞" or not stands_alone


def _words(text: str) -> Sequence[Morpheme]:
    return MecabAnalyzer()(Sentence.cut_from(text, 0, len(text)).text)


def _ending(words: Sequence[Morpheme]) -> _Ending:
    last = len(words) - 1
    while last and (words[last].text in _FINAL_PARTICLES or words[last].text in ("か", "の")):
        last -= 1
    word, particles = words[last], [particle.text for particle in words[last + 1 :]]
    if not word.conjugation.endswith(_FINAL_FORMS):
        return _Ending.FINAL if particles and particles[-1] in _FINAL_PARTICLES - {"な"} else _Ending.NONE
    is_polite = word.lemma in _POLITE_WORDS or word.conjugation.startswith("デス列")
    if is_polite or (word.text == "ん" and last and words[last - 1].lemma in _POLITE_WORDS):
        return _Ending.POLITE
    if particles == ["か"]:  # 来るか 分からない
        return _Ending.NONE
    is_copula = word.text.endswith("だ") and word.pos != "動詞"
    may_modify = word.conjugation.endswith(("基本形", "タ形")) and not is_copula and not particles
    return _Ending.PLAIN if may_modify else _Ending.FINAL


def _is_bound(word: Morpheme, before: _Ending) -> bool:
    """Whether a word leans on what stands before it, as と and こと do."""
    if word.subpos in _BOUND_NOUNS:
        return before <= _Ending.PLAIN
    return word.pos in _BOUND_POS or word.text in _LEANING or word.text[0] in "ー〜～っ"


def _modifies(words: Sequence[Morpheme], following: Morpheme) -> bool:
    """Whether a plain form belongs to the noun after it, as an adjective with no subject of its own does."""
    if _ending(words) is not _Ending.PLAIN or following.pos not in ("名詞", "接頭辞") or following.subpos == "時相名詞":
        return False
    has_subject = len(words) > 1 and words[-2].text in ("が", "は", "も") and words[-2].end == words[-1].start
    return words[-1].pos == "形容詞" and not has_subject
