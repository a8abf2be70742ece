"""Gives training examples the contexts that whole texts have, and that a corpus of short passages lacks."""

import random
from collections.abc import Sequence
from dataclasses import replace

from entpas.ello.windows import Window
from entpas.ello.words import Word


def cut_before_antecedent(window: Window) -> Window | None:
    """The window from the sentence where the antecedent starts, or from the pronoun's own if that comes first."""
    if not window.antecedent or window.antecedent.start < 0:
        return None
    return _from_sentence(window, window.words[min(window.antecedent.start, window.pronoun)].sentence)


def cut_off_antecedent(window: Window) -> Window | None:
    """The window from the first sentence after the antecedent, where the answer is none."""
    if not window.antecedent or not 0 < window.antecedent.stop <= window.pronoun:
        return None
    shorter = _from_sentence(window, window.words[window.antecedent[-1]].sentence + 1)
    return shorter and replace(shorter, antecedent=range(0), antecedent_type=None)


def after_other_text(window: Window, others: Sequence[Window], before: int, chance: random.Random) -> Window:
    """Puts one of `others` first, as a paragraph, with at most `before` words ahead of the pronoun.

    One time in three, a heading stands between them.
    """
    heading = _make_heading(chance.choice(others), chance) if chance.random() < 1 / 3 else []
    words: list[Word] = []
    for part in filter(None, (chance.choice(others).words, heading, window.words)):
        sentence, paragraph = (words[-1].sentence + 1, words[-1].paragraph + 1) if words else (0, 0)
        sentence, paragraph = sentence - part[0].sentence, paragraph - part[0].paragraph
        for word in part:
            words.append(word._replace(sentence=word.sentence + sentence, paragraph=word.paragraph + paragraph))
    added = min(len(words) - len(window.words), max(before - window.pronoun, 0))
    return _with_words(window, words[-len(window.words) - added :])


def _make_heading(window: Window, chance: random.Random) -> list[Word]:
    """The first few words of an antecedent, which is mostly its subject."""
    words = window.words[max(window.antecedent.start, 0) :][: chance.randint(2, 6)]
    heading = [Word(word.text, word.span, 0, 0, True) for word in words if word.text.isalpha()]
    while heading and len(heading[-1].text) < 4:
        heading.pop()
    return [word._replace(text=word.text.title()) for word in heading[:1]] + heading[1:]


def _from_sentence(window: Window, sentence: int) -> Window | None:
    """None if that would lose the connective or the pronoun."""
    cut = sum(word.sentence < sentence for word in window.words)
    if cut > min(window.connective, default=window.pronoun):
        return None
    return _with_words(window, window.words[cut:])


def _with_words(window: Window, words: Sequence[Word]) -> Window:
    """`words` end as the window's own do."""
    shift = len(words) - len(window.words)
    antecedent, connective = (
        range(span.start + shift, span.stop + shift) if span else range(0)
        for span in (window.antecedent, window.connective)
    )
    return replace(
        window, words=tuple(words), pronoun=window.pronoun + shift, antecedent=antecedent, connective=connective
    )
