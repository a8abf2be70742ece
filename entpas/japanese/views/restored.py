"""The text with its omitted arguments written in: 太郎はパンを買って［太郎が］［パンを］食べた。"""

from collections import defaultdict
from itertools import pairwise

from rhoknp.cohesion.argument import HIRA2KATA

from entpas.japanese.analysis import Analysis, Argument, ArgumentKind, Exophor, Referent
from entpas.japanese.document import Document, Phrase

_HIRAGANA = {katakana: hiragana for hiragana, katakana in HIRA2KATA.items()}
_PARTICLES = {"ガ２": "は"}
_EXOPHORS = {Exophor.UNSPECIFIED: "誰か"}


def render_restored(analysis: Analysis) -> str:
    """Without the brackets and what they hold, it is the user's text."""
    document = analysis.document
    fillers: defaultdict[int, str] = defaultdict(str)
    for predicate, argument in _unsaid_arguments(analysis):
        referent = argument.referent
        name = _EXOPHORS.get(referent, referent.value) if isinstance(referent, Exophor) else document.name(referent)
        particle = _PARTICLES.get(argument.case, argument.case.translate(_HIRAGANA))
        fillers[document.phrases[_slot(document, predicate)].start] += f"［{name}{particle}］"
    edges = [0, *sorted(fillers), len(document.text)]
    pieces = (fillers.pop(start, "") + document.text[start:end] for start, end in pairwise(edges))
    return "".join(pieces)


def _unsaid_arguments(analysis: Analysis) -> list[tuple[int, Argument]]:
    """The corpora attach a topic to the last of some conjoined verbs. A reader takes it as said for the first."""
    phrases = analysis.document.phrases
    unsaid = []
    taken: set[tuple[Referent, str]] = set()
    for predicate in (each for each in analysis.predicates if not each.nominal):
        phrase = phrases[predicate.phrase]
        for argument in predicate.arguments:
            key = argument.referent, argument.case
            if isinstance(argument.referent, int) and argument.referent < predicate.phrase:
                shared_head = phrases[argument.referent].head == phrase.head and not _is_adnominal(phrase)
                if argument.kind is ArgumentKind.INTRA and shared_head and key not in taken:
                    taken.add(key)
                    continue
            if argument.kind.is_zero or key in taken:
                unsaid.append((predicate.phrase, argument))
    return unsaid


def _is_adnominal(phrase: Phrase) -> bool:
    last = phrase.morphemes[-1]
    return (
        last.lemma == "の"
        or last.pos == "連体詞"
        or "連体" in last.subpos + last.conjugation
        or last.conjugation in ("基本形", "タ形")
    )


def _slot(document: Document, predicate: int) -> int:
    """Before the predicate's bunsetsu, and for a noun also before its modifiers: ［彼が］有名な画家だ."""
    phrases = document.phrases
    first = document.bunsetsu_start(predicate)
    modifiers = range(first, first)
    while phrases[predicate].is_mention and first > 0 and (head := phrases[first - 1].head) is not None:
        if not (head in modifiers or (first <= head <= predicate and _is_adnominal(phrases[first - 1]))):
            break
        first = document.bunsetsu_start(first - 1)
        modifiers = range(first, modifiers.stop)
    return first
