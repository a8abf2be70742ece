"""Carries an analysis of raw text over to a corpus's phrases, by character offsets, so that it can be scored."""

from dataclasses import replace

from entpas.japanese.analysis import Analysis, Argument, Exophor, Link, Predicate, classify_argument
from entpas.japanese.document import Document, Phrase


def visible_span(phrase: Phrase) -> tuple[int, int]:
    """Without white space at its edges, which a corpus has in its phrases and raw text between them."""
    start = phrase.span[1] - len(phrase.text.lstrip())
    return start, start + len(phrase.text.strip())


def align_phrases(found: Document, gold: Document) -> list[int]:
    """The gold phrase of each found one: that in which its content ends, or else starts.

    No two share one, and a phrase of the very same span comes first. A phrase left with none gets an index past the
    gold document's, so whatever is said of it is wrong.
    """
    by_span = {visible_span(phrase): index for index, phrase in enumerate(gold.phrases)}
    by_offset = {offset: index for index, phrase in enumerate(gold.phrases) for offset in range(*phrase.span)}
    rounds = (
        lambda phrase: by_span.get(visible_span(phrase)),
        lambda phrase: by_offset.get(phrase.content_span[1] - 1) if _has_content(phrase) else None,
        lambda phrase: by_offset.get(phrase.content_span[0]),
    )
    aligned: dict[int, int] = {}
    free = set(range(len(gold.phrases)))
    for find in rounds:
        for index in reversed(range(len(found.phrases))):  # of a phrase cut in two, the head is the later part
            if index not in aligned and (match := find(found.phrases[index])) in free:
                aligned[index] = match
                free.remove(match)
    return [aligned.get(index, len(gold.phrases) + index) for index in range(len(found.phrases))]


def _has_content(phrase: Phrase) -> bool:
    return not all(morpheme.is_function_word for morpheme in phrase.morphemes)


def align(analysis: Analysis, gold: Document) -> Analysis:
    """The gold parse decides each argument's kind, so that the measures count the same things as on gold parses."""
    indices = align_phrases(analysis.document, gold)

    def move(predicate: int, argument: Argument) -> Argument:
        if isinstance(argument.referent, Exophor):
            return argument
        referent = indices[argument.referent]
        if max(predicate, referent) >= len(gold.phrases):
            return replace(argument, referent=referent)
        return replace(argument, referent=referent, kind=classify_argument(gold, predicate, argument.case, referent))

    structures = (
        Predicate(
            indices[predicate.phrase],
            tuple(move(indices[predicate.phrase], one) for one in predicate.arguments),
            predicate.nominal,
        )
        for predicate in analysis.structures
    )
    entities = (
        replace(entity, phrases=tuple(indices[phrase] for phrase in entity.phrases)) for entity in analysis.entities
    )
    links = (
        Link(indices[mention], antecedent if isinstance(antecedent, Exophor) else indices[antecedent], probability)
        for mention, antecedent, probability in analysis.links
    )
    return Analysis(gold, tuple(structures), tuple(entities), tuple(links))
