"""How well raw text was parsed."""

from collections.abc import Sequence

from entpas.japanese.document import Document
from entpas.japanese.scoring.alignment import visible_span
from entpas.japanese.scoring.tally import Tally


def judge_parse(found: Document, gold: Document) -> dict[str, Tally]:
    """By character spans. A dependency is right if both of its phrases are."""
    return {name: Tally.of_sets(units, _units(gold)[name]) for name, units in _units(found).items()}


def judge_heads(found: Sequence[int], gold: Sequence[int]) -> Tally:
    """Attachment in one sentence of gold phrases. Its root is no decision, and does not count."""
    right = [head == true for head, true in zip(found, gold, strict=True) if true >= 0]
    return Tally(sum(right), len(right), sum(right), len(right))


def _units(document: Document) -> dict[str, set]:
    spans = [visible_span(phrase) for phrase in document.phrases]
    morphemes = (m for phrase in document.phrases for m in phrase.morphemes if not m.text.isspace())
    return {
        "sentence": {(visible_span(each[0])[0], visible_span(each[-1])[1]) for each in document.sentences},
        "morpheme": {(m.start, m.end) for m in morphemes},
        "phrase": set(spans),
        "dependency": {
            (spans[i], spans[each.head]) for i, each in enumerate(document.phrases) if each.head is not None
        },
    }
