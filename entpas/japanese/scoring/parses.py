"""How well raw text was parsed."""

from collections.abc import Callable, Sequence

from entpas.japanese.document import Document
from entpas.japanese.parsing.attachment import Arcs
from entpas.japanese.parsing.gold_sentences import gold_sentences
from entpas.japanese.parsing.sentence import Chunk
from entpas.japanese.scoring.alignment import visible_span
from entpas.tally import Tally


def judge_parses(
    parses: Sequence[Document], golds: Sequence[Document], attach: Callable[[list[list[Chunk]]], list[Arcs]]
) -> dict[str, Tally]:
    """Each stage on a whole corpus, and the parser, `attach`, also on the gold phrases."""
    judged = list(map(judge_parse, parses, golds))
    sentences = [sentence for gold in golds for sentence in gold_sentences(gold)]
    heads = ([head for head, _ in arcs] for arcs in attach([sentence.chunks for sentence in sentences]))
    attachment = Tally.total(*map(judge_heads, heads, (sentence.heads for sentence in sentences)))
    stages = {name: Tally.total(*(tallies[name] for tallies in judged)) for name in judged[0]}
    return stages | {"attachment_on_gold_phrases": attachment}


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
        "sentence": {(visible_span(run[0])[0], visible_span(run[-1])[1]) for run in document.sentences},
        "morpheme": {(m.start, m.end) for m in morphemes},
        "phrase": set(spans),
        "dependency": {
            (spans[i], spans[phrase.head]) for i, phrase in enumerate(document.phrases) if phrase.head is not None
        },
    }
