"""A model's scores to Analyses.

Any mention of the right entity is a right answer, so an answer's probability is that of its whole chain. An argument is
the likeliest candidate or, with `by_chain`, the likeliest one of the likeliest chain.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from entpas.japanese.analysis import Analysis, Argument, Link, Predicate, chain, classify_argument
from entpas.japanese.candidates import NONE, column_of, referent_of
from entpas.japanese.document import Document
from entpas.runtime.batching import softmax


class BatchScores(NamedTuple):
    """A question is the row of a document in the batch, and the index of a phrase there. They are in text order."""

    mentions: np.ndarray  # (mentions, 2)
    antecedents: np.ndarray  # (mentions, candidates)
    predicates: np.ndarray  # (predicates, 2)
    arguments: np.ndarray  # (predicates, cases, candidates)


class _Answer(NamedTuple):
    row: int
    phrase: int
    case: int
    column: int
    probability: float


def build_analyses(
    documents: Sequence[Document],
    scores: BatchScores,
    cases: Sequence[str],
    temperatures: Sequence[float] = (1.0, 1.0),
    by_chain: bool = False,
) -> list[Analysis]:
    """`temperatures` divide the scores of antecedents and of arguments."""
    chains = _chain_columns(len(documents), scores)
    links: list[list[Link]] = [[] for _ in documents]
    for answer in _answers(scores.mentions, scores.antecedents[:, None] / temperatures[0], chains, by_chain=False):
        links[answer.row].append(Link(answer.phrase, referent_of(answer.column), answer.probability))

    found: list[dict[int, list[Argument]]] = [
        {index: [] for index, phrase in enumerate(document.phrases) if phrase.is_predicate} for document in documents
    ]
    answers = _answers(scores.predicates, scores.arguments / temperatures[1], chains, by_chain)
    for row, phrase, case, column, probability in answers:
        referent = referent_of(column)
        kind = classify_argument(documents[row], phrase, cases[case], referent)
        found[row].setdefault(phrase, []).append(Argument(cases[case], referent, kind, probability))
    return [
        Analysis(document, _structures(document, arguments), chain(its_links), tuple(its_links))
        for document, arguments, its_links in zip(documents, found, links, strict=True)
    ]


def _structures(document: Document, arguments: dict[int, list[Argument]]) -> tuple[Predicate, ...]:
    return tuple(
        Predicate(phrase, tuple(arguments[phrase]), nominal=not document.phrases[phrase].is_predicate)
        for phrase in sorted(arguments)
    )


def _chain_columns(num_documents: int, scores: BatchScores) -> np.ndarray:
    """The first column of each candidate's chain. Shape: (documents, candidates)"""
    firsts = np.tile(np.arange(scores.antecedents.shape[1]), (num_documents, 1))
    best = scores.antecedents.argmax(axis=1)
    for (row, phrase), column in zip(scores.mentions[best != NONE].tolist(), best[best != NONE].tolist(), strict=True):
        firsts[row, column_of(phrase)] = firsts[row, column]
    return firsts


def _answers(questions: np.ndarray, scores: np.ndarray, chains: np.ndarray, by_chain: bool) -> Iterator[_Answer]:
    """Each answer but none. `scores` is (questions, cases, candidates)."""
    probabilities = softmax(scores)
    asked, cases = np.nonzero(probabilities[:, :, NONE] <= 0.5)  # no chain can outweigh a likelier none
    probabilities, firsts = probabilities[asked, cases], chains[questions[asked, 0]]  # each (open, candidates)
    places = np.arange(len(asked))
    # Each chain's total stands in its first column.
    cells = firsts + places[:, None] * firsts.shape[1]
    totals = np.bincount(cells.ravel(), probabilities.ravel(), cells.size).reshape(cells.shape)
    if by_chain:
        probabilities = np.where(firsts == totals.argmax(axis=1)[:, None], probabilities, -1)
    columns = probabilities.argmax(axis=1)
    chosen = np.minimum(totals[places, firsts[places, columns]], 1.0)
    kept = columns != NONE
    fields = (*questions[asked].T, cases, columns, chosen)
    return map(_Answer._make, zip(*(field[kept].tolist() for field in fields), strict=True))
