"""Scores to Analyses."""

from collections.abc import Sequence

from torch import Tensor

from entpas.japanese.analysis import Analysis, Argument, Entity, Exophor, Predicate, Referent, classify_argument
from entpas.japanese.candidates import referent_of
from entpas.japanese.document import Document
from entpas.japanese.modules.questions import Questions


def build_analyses(
    documents: Sequence[Document],
    cases: Sequence[str],
    mentions: Questions,
    antecedent_scores: Tensor,
    predicates: Questions,
    argument_scores: Tensor,
) -> list[Analysis]:
    links: list[dict[int, Referent]] = [{} for _ in documents]
    antecedents = antecedent_scores.argmax(dim=1).tolist()
    for row, phrase, column in zip(mentions.documents.tolist(), mentions.phrases.tolist(), antecedents, strict=True):
        if (antecedent := referent_of(column)) is not None:
            links[row][phrase] = antecedent

    found: list[list[Predicate]] = [[] for _ in documents]
    columns = argument_scores.argmax(dim=2)  # (predicates, cases)
    probabilities = argument_scores.softmax(dim=2).amax(dim=2)  # (predicates, cases)
    tensors = (predicates.documents, predicates.phrases, columns, probabilities)
    for row, phrase, case_columns, case_probabilities in zip(*(tensor.tolist() for tensor in tensors), strict=True):
        arguments = tuple(
            Argument(case, referent, classify_argument(documents[row], phrase, case, referent), probability)
            for case, column, probability in zip(cases, case_columns, case_probabilities, strict=True)
            if (referent := referent_of(column)) is not None
        )
        found[row].append(Predicate(phrase, arguments))
    return [Analysis(document, tuple(found[row]), _chain(links[row])) for row, document in enumerate(documents)]


def _chain(links: dict[int, Referent]) -> tuple[Entity, ...]:
    """Joins each mention's link to its antecedent, in the order of the text, into entities."""
    firsts: dict[Referent, Referent] = {}
    chains: dict[Referent, list[int]] = {}
    for mention, antecedent in links.items():
        first = firsts[mention] = firsts.get(antecedent, antecedent)
        chains.setdefault(first, [] if isinstance(first, Exophor) else [first]).append(mention)
    entities = (Entity(tuple(chain), first if isinstance(first, Exophor) else None) for first, chain in chains.items())
    return tuple(sorted(entities, key=lambda entity: entity.phrases))
