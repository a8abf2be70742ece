"""Scores a model's occurrences against labelled ones, by their offsets in the text."""

import re

from entpas.ello.document import Document, Occurrence, Span
from entpas.tally import Tally

MEASURES = ("antecedent", "cataphora", "first_word", "none", "connective", "relation", "antecedent_type")
_WORD_START = re.compile(r"(?<!\w)\w")


def judge_occurrences(found: Document, gold: Document) -> dict[str, Tally]:
    """A pronoun that has no label is not scored, and one that was not found has no answers.

    Spans are scored by their words. The relation and the type count only where there is an antecedent, and only in a
    document that labels some of either.
    """
    answers = {occurrence.pronoun: occurrence for occurrence in found.occurrences}
    is_classified = any(true.relation or true.antecedent_type for true in gold.occurrences)
    judged: dict[str, list[Tally]] = {measure: [Tally()] for measure in MEASURES}
    for true in gold.occurrences:
        answer = answers.get(true.pronoun, Occurrence(true.pronoun))
        ours, theirs = (_words_in(one.antecedent, gold.text) for one in (answer, true))
        judged["antecedent"].append(Tally.of_sets(ours, theirs))
        if min(theirs, default=0) > true.pronoun.start:
            judged["cataphora"].append(Tally.of_sets(ours, theirs))
        judged["first_word"].append(Tally.of_sets({min(ours, default=None)}, {min(theirs, default=None)}))
        judged["none"].append(Tally.of_sets(set() if ours else {None}, set() if theirs else {None}))
        if is_classified:
            connectives = (_words_in(one.connective, gold.text) for one in (answer, true))
            judged["connective"].append(Tally.of_sets(*connectives))
        if is_classified and theirs:
            judged["relation"].append(Tally.of_sets({answer.relation}, {true.relation}))
        if true.antecedent_type:
            judged["antecedent_type"].append(Tally.of_sets({answer.antecedent_type}, {true.antecedent_type}))
    return {measure: Tally.total(*tallies) for measure, tallies in judged.items()}


def _words_in(span: Span | None, text: str) -> set[int]:
    """The offset of each word that starts in it."""
    return {word.start() for word in _WORD_START.finditer(text, *span)} if span else set()
