"""The text with its omitted arguments written in: 太郎はパンを買って［太郎が］［パンを］食べた。"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rhoknp.cohesion.argument import HIRA2KATA

from entpas.japanese.analysis import Analysis, Argument, Exophor, Referent
from entpas.japanese.document import Phrase
from entpas.japanese.lexicon import ADDRESSEE, SPEAKER
from entpas.japanese.names import NameKind, Names
from entpas.japanese.wording.placing import PARTICLES, SUBJECT_CASES, Placing, is_adnominal, is_time

INSERTION = re.compile("［(?!＃)(?P<name>[^［］\n]+)(?P<particle>[がをには])］")
SOMEONE = "誰か"
UNNAMED: dict[int | None, str] = {SPEAKER: "話し手", ADDRESSEE: "聞き手"}
"""By person, for a speaker and an addressee whom the text never mentions."""
_HIRAGANA = {katakana: hiragana for hiragana, katakana in HIRA2KATA.items()}
_OTHER_BRACKETS = str.maketrans("［］", "[]")
_CONJOINING = ("タ系連用テ形", "基本連用形")
_ORDER = {case: number for number, case in enumerate(PARTICLES)}


class Insertion(NamedTuple):
    offset: int
    """In the document's text."""
    predicate: int
    argument: Argument
    text: str
    """The name with its particle: 太郎が."""


def render_restored(analysis: Analysis, names: Names | None = None) -> str:
    """Without the insertions it is the user's text, except that brackets which would pass for one are doubled."""
    text, escape = analysis.document.text, analysis.document.marks.escape
    pieces = []
    done = 0
    for insertion in find_insertions(analysis, names or Names(analysis)):
        pieces += [INSERTION.sub(r"［\g<0>］", text[done : insertion.offset]), f"［{escape(insertion.text)}］"]
        done = insertion.offset
    return "".join(pieces) + INSERTION.sub(r"［\g<0>］", text[done:])


def find_insertions(analysis: Analysis, names: Names) -> list[Insertion]:
    """In the order of the text. Where clauses open together, the outer one's arguments come first."""
    placing = Placing(analysis.document)
    insertions: dict[tuple[int, Referent], Insertion] = {}
    unsaid = list(_unsaid_arguments(analysis, names, placing))
    counts = Counter(predicate for predicate, _, _ in unsaid)
    for predicate, argument, slot in unsaid:
        if counts[predicate] == 1 and argument.case in SUBJECT_CASES:
            carried = carried_subject(analysis.document.phrases, predicate)
            if carried is not None and names.identity(carried) == names.identity(argument.referent):
                continue
        offset = placing.offset(slot, predicate)
        insertion = Insertion(offset, predicate, argument, _write(argument, names))
        # One insertion serves all the predicates that have it in that place.
        earlier = insertions.get((offset, names.identity(argument.referent)))
        if earlier is None or earlier.argument.case == argument.case or argument.case == "ガ":
            insertions[offset, names.identity(argument.referent)] = insertion

    def order(insertion: Insertion) -> tuple[int, int, int]:
        verb = placing.main_verb(insertion.predicate)
        return insertion.offset, -verb, _ORDER.get(insertion.argument.case, len(_ORDER))

    return sorted(insertions.values(), key=order)


def just_said(phrases: Sequence[Phrase], slot: int, predicate: int, case: str) -> Iterator[int]:
    """The phrases that a reader may take for this argument: with its particle, in its clause or just before."""
    particle = "が" if case in SUBJECT_CASES else PARTICLES.get(case)
    for index in range(predicate - 1, -1, -1):
        phrase = phrases[index]
        if phrase.sentence != phrases[predicate].sentence:
            break
        if index < slot and phrase.is_predicate and not _is_modifier(phrase, phrases[predicate]):
            break
        is_subject_in_no = phrase.particles == ("の",) and case == "ガ" and index == slot - 1  # 蜂蜜の入ったパン
        if is_subject_in_no or phrase.particles in ((particle,), ("は",), ("も",)):
            yield index


def carried_subject(phrases: Sequence[Phrase], predicate: int) -> int | None:
    """The subject that a reader carries on from a conjoined verb: 健太が in 健太が息を切らして入ってきた."""
    clause = {predicate}
    for index in range(predicate - 1, -1, -1):
        phrase = phrases[index]
        if phrase.sentence != phrases[predicate].sentence or phrase.setting.quote != phrases[predicate].setting.quote:
            break
        if phrase.head in clause:
            if len(clause) > 1 and phrase.particles in (("が",), ("は",), ("も",)) and not is_time(phrase):
                return index
            last = [word for word in phrase.morphemes if word.subpos != "読点"][-1:]
            if phrase.is_predicate and last and (last[0].conjugation in _CONJOINING or last[0].text == "ながら"):
                clause.add(index)
    return None


def _is_modifier(phrase: Phrase, predicate: Phrase) -> bool:
    """Whether a predicate ends no clause that stands between a topic and this other one."""
    return is_adnominal(phrase) or phrase.setting.quote_depth > predicate.setting.quote_depth


def _unsaid_arguments(analysis: Analysis, names: Names, placing: Placing) -> Iterator[tuple[int, Argument, int]]:
    """Each with its predicate and its slot.

    The corpora attach a topic to the last of some conjoined verbs. A reader takes it as said for the first.
    """
    phrases = analysis.document.phrases
    taken: set[tuple[Referent, str]] = set()
    identities: dict[int, set[Referent]] = {}
    for predicate in analysis.predicates:
        index = predicate.phrase
        if predicate.nominal or not placing.takes_insertions(index):
            continue
        identities[index] = {names.identity(argument.referent) for argument in predicate.arguments}
        verb = placing.main_verb(index)
        for argument in predicate.arguments:
            referent, case = argument.referent, argument.case
            if not (argument.kind.is_zero or (referent, case) in taken) or names.is_inside_name(index, referent):
                continue
            identity = names.identity(referent)
            if verb != index and (case not in SUBJECT_CASES or identity in identities.get(verb, ())):
                continue
            slot = placing.slot(index, case)
            said = [phrase for phrase in just_said(phrases, slot, index, case) if names.identity(phrase) == identity]
            if not said and index not in names.of(referent).phrases and not names.mentions.title_around(index):
                yield index, argument, slot
            elif said and phrases[said[0]].head == phrases[index].head and not is_adnominal(phrases[index]):
                taken.add((said[0], case))


def _write(argument: Argument, names: Names) -> str:
    name = names.of(argument.referent)
    text = name.text.translate(_OTHER_BRACKETS)
    if text == Exophor.UNSPECIFIED.value:
        text = UNNAMED.get(argument.person, SOMEONE)
    if name.kind is NameKind.CLAUSE and not text.startswith(("「", "『")):
        text = f"「{text}」"
    return text + PARTICLES.get(argument.case, argument.case.translate(_HIRAGANA))
