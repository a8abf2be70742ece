"""Each quote as arrays: where it stands among the others, and the verbs of the narration around it."""

from collections.abc import Sequence

import numpy as np

from entpas.japanese.document import Document, Phrase
from entpas.japanese.inference.utterances import find_quotes

VERBS = ("verb that takes it", "last verb before", "first verb after", "end of the sentence after")
"""Indices of phrases in the narration next to the quote, with -1 for none."""
_LENGTHS = (1, 3, 8, 20)
_GAPS = (0, 3, 8, 20, 50)
NUM_QUOTE_CUES = 8 + len(_LENGTHS) + 2 * (len(_GAPS) + 3)

_NONE = -1


def describe_quotes(document: Document) -> dict[str, np.ndarray]:
    """`quote_spans` is (quotes, 2), `quote_verbs` (quotes, VERBS) and `quote_cues` (quotes, NUM_QUOTE_CUES).

    A graph cannot run on an empty list, so a document with no quote has one row of padding.
    """
    phrases, quotes = document.phrases, find_quotes(document)
    size = max(len(quotes), 1)
    spans = np.full((size, 2), _NONE, dtype=np.int64)
    verbs = np.full((size, len(VERBS)), _NONE, dtype=np.int64)
    cues = np.zeros((size, NUM_QUOTE_CUES), dtype=bool)
    for number, quote in enumerate(quotes):
        before = range(quotes[number - 1].stop if number else 0, quote.start)
        after = range(quote.stop, quotes[number + 1].start if number + 1 < len(quotes) else len(phrases))
        spans[number] = quote.start, quote.stop
        verbs[number] = _find_verbs(phrases, quote, before, after)
        cues[number] = [*_own_cues(phrases, quote), *_gap_cues(phrases, before), *_gap_cues(phrases, after)]
    return {"quote_spans": spans, "quote_verbs": verbs, "quote_cues": cues}


def _find_verbs(phrases: Sequence[Phrase], quote: range, before: range, after: range) -> list[int]:
    head = phrases[quote[-1]].head
    verbs_after = [index for index in after if phrases[index].is_predicate]
    return [
        _NONE if head is None else head,
        max((index for index in before if phrases[index].is_predicate), default=_NONE),
        min(verbs_after, default=_NONE),
        min((index for index in verbs_after if phrases[index].head is None), default=_NONE),
    ]


def _own_cues(phrases: Sequence[Phrase], quote: range) -> list[bool]:
    first, last = phrases[quote[0]], phrases[quote[-1]]
    before = phrases[quote.start - 1] if quote.start else None
    after = phrases[quote.stop] if quote.stop < len(phrases) else None
    return [
        before is None or before.setting.paragraph != first.setting.paragraph,
        after is None or after.setting.paragraph != last.setting.paragraph,
        before is None or before.sentence != first.sentence,
        after is None or after.sentence != last.sentence,
        last.morphemes[-1].pos == "特殊",
        last.particles[-1:] in (("と",), ("って",)),
        first.morphemes[0].text == "「",
        any(phrases[index].is_predicate for index in quote),
        *(len(quote) <= length for length in _LENGTHS),
    ]


def _gap_cues(phrases: Sequence[Phrase], gap: range) -> list[bool]:
    """Of the narration between two quotes. All are false where the text starts or ends first."""
    if gap.start == 0 or gap.stop == len(phrases):
        return [False] * (len(_GAPS) + 3)
    earlier, later = phrases[gap.start - 1], phrases[gap.stop]
    return [
        earlier.sentence == later.sentence,
        earlier.setting.paragraph == later.setting.paragraph,
        earlier.setting.section == later.setting.section,
        *(len(gap) <= length for length in _GAPS),
    ]
