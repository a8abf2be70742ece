"""Scores to Analyses."""

from collections.abc import Sequence

import torch
from torch import Tensor

from entpas.japanese.analysis import Analysis, Argument, Link, Predicate, chain, classify_argument
from entpas.japanese.candidates import NONE, column_of, referent_of
from entpas.japanese.document import Document
from entpas.zoo.japanese.modules.batch import Questions


def build_analyses(
    documents: Sequence[Document],
    cases: Sequence[str],
    mentions: Questions,
    antecedent_scores: Tensor,  # (mentions, candidates)
    predicates: Questions,
    argument_scores: Tensor,  # (predicates, cases, candidates)
    by_chain: bool = False,
) -> list[Analysis]:
    """Any mention of the right entity is a right answer, so an answer's probability is that of its whole chain.

    An argument is the likeliest candidate or, with `by_chain`, the likeliest one of the likeliest chain.
    """
    chains = _chain_columns(len(documents), mentions, antecedent_scores)
    links: list[list[Link]] = [[] for _ in documents]
    for row, phrase, _, column, probability in _answers(mentions, antecedent_scores[:, None], chains):
        links[row].append(Link(phrase, referent_of(column), probability))

    found: list[dict[int, list[Argument]]] = [
        {index: [] for index, phrase in enumerate(document.phrases) if phrase.is_predicate} for document in documents
    ]
    for row, phrase, case, column, probability in _answers(predicates, argument_scores, chains, by_chain):
        referent = referent_of(column)
        kind = classify_argument(documents[row], phrase, cases[case], referent)
        found[row].setdefault(phrase, []).append(Argument(cases[case], referent, kind, probability))
    return [
        Analysis(document, _structures(document, arguments), chain(each), tuple(each))
        for document, arguments, each in zip(documents, found, links, strict=True)
    ]


def _structures(document: Document, arguments: dict[int, list[Argument]]) -> tuple[Predicate, ...]:
    return tuple(
        Predicate(phrase, tuple(arguments[phrase]), nominal=not document.phrases[phrase].is_predicate)
        for phrase in sorted(arguments)
    )


def _chain_columns(num_documents: int, mentions: Questions, scores: Tensor) -> Tensor:
    """The first column of each candidate's chain. Shape: (documents, candidates)"""
    firsts = [list(range(scores.size(1))) for _ in range(num_documents)]
    tensors = (mentions.documents, mentions.phrases, scores.argmax(dim=1))
    for row, phrase, column in zip(*(each.tolist() for each in tensors), strict=True):
        if column != NONE:
            firsts[row][column_of(phrase)] = firsts[row][column]
    return mentions.phrases.new_tensor(firsts)


def _answers(
    questions: Questions, scores: Tensor, chains: Tensor, by_chain: bool = False
) -> list[tuple[int, int, int, int, float]]:
    """The document, phrase, case, column and probability of each answer but none."""
    firsts = chains[questions.documents, None].expand_as(scores)  # (questions, cases, candidates)
    totals = torch.zeros_like(scores).scatter_add_(2, firsts, scores.softmax(dim=2))  # each in its chain's first column
    if by_chain:
        scores = scores.masked_fill(firsts != totals.argmax(dim=2, keepdim=True), -float("inf"))
    best = scores.argmax(dim=2)  # (questions, cases)
    rows, cases = (best != NONE).nonzero(as_tuple=True)
    columns = best[rows, cases]  # (answers,)
    probabilities = totals[rows, cases, firsts[rows, cases, columns]].clamp(max=1.0)
    tensors = (questions.documents[rows], questions.phrases[rows], cases, columns, probabilities)
    return list(zip(*(each.tolist() for each in tensors), strict=True))
