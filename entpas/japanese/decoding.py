"""A model's scores to Analyses.

Any mention of the right entity is a right answer, so an answer's probability is that of its whole chain.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from entpas.japanese.agreement import find_conflicts
from entpas.japanese.analysis import BRIDGING, Analysis, Argument, Link, Predicate, chain, classify_argument
from entpas.japanese.candidates import NONE, column_of, referent_of
from entpas.japanese.document import Document
from entpas.runtime.batching import softmax

BRIDGING_THRESHOLD = 0.3
"""An anchor this likely is given even where none is likelier. The likeliest answers alone miss about 40% of anchors."""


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


class Decoding(NamedTuple):
    """A model's own settings. The defaults are the paper's: each answer is the likeliest candidate."""

    temperatures: Sequence[float] = (1.0, 1.0)
    """They divide the scores of antecedents and of arguments."""
    arguments_by_chain: bool = False
    """Whether the mentions of an entity pool their probabilities, and the answer is the likeliest entity's."""
    agreement: bool = False
    """Whether a pronoun is kept out of a chain that holds one of another gender or person."""


def build_analyses(
    documents: Sequence[Document], scores: BatchScores, cases: Sequence[str], decoding: Decoding
) -> list[Analysis]:
    links, chains = _link(documents, scores, decoding)
    found: list[dict[int, list[Argument]]] = [
        {index: [] for index, phrase in enumerate(document.phrases) if phrase.is_predicate} for document in documents
    ]
    answers = _answers(scores, cases, chains, decoding)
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


def _link(
    documents: Sequence[Document], scores: BatchScores, decoding: Decoding
) -> tuple[list[list[Link]], np.ndarray]:
    """Each document's links, and the first column of each candidate's chain, (documents, candidates)."""
    probabilities = softmax(scores.antecedents / decoding.temperatures[0])
    firsts = np.tile(np.arange(probabilities.shape[1]), (len(documents), 1))
    links: list[list[Link]] = [[] for _ in documents]
    conflicts = [find_conflicts(document) if decoding.agreement else {} for document in documents]
    columns = probabilities.argmax(axis=1).tolist()
    for (row, phrase), column, chances in zip(scores.mentions.tolist(), columns, probabilities, strict=True):
        if others := conflicts[row].get(phrase):
            is_ruled_out = np.isin(firsts[row], firsts[row, list(map(column_of, others))])
            column = int(np.where(is_ruled_out, -1, chances).argmax())
        if column != NONE:
            first = firsts[row, column_of(phrase)] = firsts[row, column]
            links[row].append(Link(phrase, referent_of(column), min(float(chances[firsts[row] == first].sum()), 1.0)))
    return links, firsts


def _answers(scores: BatchScores, names: Sequence[str], chains: np.ndarray, decoding: Decoding) -> Iterator[_Answer]:
    """Each argument but none. `names` are those of the cases."""
    questions = scores.predicates
    probabilities = softmax(scores.arguments / decoding.temperatures[1])  # (questions, cases, candidates)
    of_some = 1 - probabilities[:, :, NONE]
    most_of_none = [BRIDGING_THRESHOLD if name == BRIDGING else 1.0 for name in names]
    probabilities[:, :, NONE] = np.minimum(probabilities[:, :, NONE], most_of_none)
    asked, cases = np.nonzero(probabilities[:, :, NONE] <= of_some)  # elsewhere, no chain can outweigh none
    probabilities, firsts = probabilities[asked, cases], chains[questions[asked, 0]]  # each (open, candidates)
    places = np.arange(len(asked))
    # Each chain's total stands in its first column.
    cells = firsts + places[:, None] * firsts.shape[1]
    totals = np.bincount(cells.ravel(), probabilities.ravel(), cells.size).reshape(cells.shape)
    if decoding.arguments_by_chain:
        probabilities = np.where(firsts == totals.argmax(axis=1)[:, None], probabilities, -1)
    columns = probabilities.argmax(axis=1)
    chosen = np.minimum(totals[places, firsts[places, columns]], 1.0)
    kept = columns != NONE
    fields = (*questions[asked].T, cases, columns, chosen)
    return map(_Answer._make, zip(*(field[kept].tolist() for field in fields), strict=True))
