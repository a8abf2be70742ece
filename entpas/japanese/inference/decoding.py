"""A model's scores to Drafts.

Any mention of the right entity is a right answer, so an answer's probability is that of its whole chain.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from entpas.japanese.analysis import BRIDGING, Analysis, Link
from entpas.japanese.document import Document
from entpas.japanese.inference.candidates import AUTHOR, FIRST_PHRASE, NONE, READER, column_of, referent_of
from entpas.japanese.inference.conflicts import find_conflicts
from entpas.japanese.inference.draft import Answer, Draft, QuoteScores
from entpas.japanese.inference.settling import settle
from entpas.japanese.inference.utterances import find_quotes, find_turns
from entpas.runtime.batching import softmax

BRIDGING_THRESHOLD = 0.3
"""An anchor this likely is given even where none is likelier. The likeliest answers alone miss about 40% of anchors."""
# Training has the true chains, through which a turn carries further than it does through a model's own.
_VOICE_WEIGHTS, _TURN_WEIGHT = np.array([[1.25], [1.0]]), 0.8


class DocumentScores(NamedTuple):
    """The questions are phrases, in the order of the text. Only a model that knows speakers scores the quotes."""

    mentions: np.ndarray  # (mentions,)
    antecedents: np.ndarray  # (mentions, candidates)
    predicates: np.ndarray  # (predicates,)
    arguments: np.ndarray  # (predicates, cases, candidates)
    speech: np.ndarray | None = None  # (quotes,), above zero for speech or thought
    voices: np.ndarray | None = None  # (quotes, 2, candidates), of the speaker and of the addressee
    turns: np.ndarray | None = None  # (quotes, TURN_KINDS)

    @classmethod
    def of_row(cls, batch: Mapping[str, np.ndarray], row: int, document: Document) -> "DocumentScores":
        """Of one document of a batch, where each question is a row of the batch and a phrase."""
        width = FIRST_PHRASE + len(document.phrases)
        tables = []
        for questions, scores in (("mentions", "antecedents"), ("predicates", "arguments")):
            is_own = (batch[questions][:, 0] == row) & bool(document.phrases)
            tables += [batch[questions][is_own, 1], batch[scores][is_own, ..., :width]]
        if "speech" in batch:
            count = len(find_quotes(document))
            tables += [batch["speech"][row, :count], batch["voices"][row, :count, :, :width]]
            tables.append(batch["turns"][row, :count])
        return cls(*tables)


class Decoding(NamedTuple):
    """A model's own settings. The defaults are the paper's: each answer is the likeliest candidate."""

    temperatures: Sequence[float] = (1.0, 1.0)
    """They divide the scores of antecedents and of arguments."""
    arguments_by_chain: bool = False
    """Whether the mentions of an entity pool their probabilities, and the answer is the likeliest entity's."""
    agreement: bool = False
    """Whether a mention is kept out of a chain that holds one that must be someone else."""
    speaker_calibration: Sequence[float] = (1.0, 0.0)
    """A slope and an offset for the log odds of each speaker and addressee. A temperature would change the choices."""


def build_analysis(document: Document, scores: DocumentScores, cases: Sequence[str], decoding: Decoding) -> Analysis:
    """Of a document that is scored whole."""
    return settle(
        document,
        build_draft(document, scores, cases, decoding),
        scores.speech is not None,
        decoding.speaker_calibration,
    )


def build_draft(document: Document, scores: DocumentScores, cases: Sequence[str], decoding: Decoding) -> Draft:
    chains = _ColumnChains(document, scores)
    links = list(_link(document, scores, chains, decoding))
    answers = list(_answer(scores, cases, chains, decoding))
    return Draft(answers, links, list(_score_quotes(document, scores)))


class _ColumnChains:
    """Numbers the chain of each column. In an utterance, those of the author and the reader are its own voices'."""

    def __init__(self, document: Document, scores: DocumentScores) -> None:
        width = FIRST_PHRASE + len(document.phrases)
        self._voices = np.tile([AUTHOR, READER], (len(document.phrases), 1))  # For each phrase, places in `numbers`.
        if scores.speech is not None:
            quotes = [quote for quote, score in zip(find_quotes(document), scores.speech, strict=True) if score > 0]
            for phrases, *labels in [(quote, None, None) for quote in quotes] + [t[:3] for t in find_turns(document)]:
                for role, label in enumerate(labels):
                    self._voices[phrases, role] = width + role if label is None else column_of(label)
                width += 2
        self.numbers = np.arange(width)
        self._num_columns = FIRST_PHRASE + len(document.phrases)

    def seen_from(self, phrases: np.ndarray | int) -> np.ndarray:
        """Shape: (*phrases.shape, candidates)"""
        seen = np.empty((*np.shape(phrases), self._num_columns), dtype=self.numbers.dtype)
        seen[...] = self.numbers[: self._num_columns]
        seen[..., AUTHOR : READER + 1] = self.numbers[self._voices[phrases]]
        return seen


def _link(document: Document, scores: DocumentScores, chains: _ColumnChains, decoding: Decoding) -> Iterator[Link]:
    probabilities = softmax(scores.antecedents / decoding.temperatures[0])
    conflicts = find_conflicts(document, strict=scores.speech is not None) if decoding.agreement else {}
    columns = probabilities.argmax(axis=1).tolist()
    for phrase, column, chances in zip(scores.mentions.tolist(), columns, probabilities, strict=True):
        if column == NONE:
            continue
        numbers = chains.seen_from(phrase)
        if others := conflicts.get(phrase):
            is_ruled_out = np.isin(numbers, numbers[list(map(column_of, others))])
            column = int(np.where(is_ruled_out, -1, chances).argmax())
        if column != NONE:
            chains.numbers[column_of(phrase)] = numbers[column]
            yield Link(phrase, referent_of(column), min(float(chances[numbers == numbers[column]].sum()), 1.0))


def _answer(
    scores: DocumentScores, names: Sequence[str], chains: _ColumnChains, decoding: Decoding
) -> Iterator[Answer]:
    """Each argument but none. `names` are those of the cases."""
    probabilities = softmax(scores.arguments / decoding.temperatures[1])  # (predicates, cases, candidates)
    of_some = 1 - probabilities[:, :, NONE]
    most_of_none = [BRIDGING_THRESHOLD if name == BRIDGING else 1.0 for name in names]
    probabilities[:, :, NONE] = np.minimum(probabilities[:, :, NONE], most_of_none)
    asked, cases = np.nonzero(probabilities[:, :, NONE] <= of_some)  # Elsewhere, no chain can outweigh none.
    phrases = scores.predicates[asked]
    probabilities, numbers = probabilities[asked, cases], chains.seen_from(phrases)  # each (open, candidates)
    places, width = np.arange(len(asked)), len(chains.numbers)
    cells = numbers + places[:, None] * width
    totals = np.bincount(cells.ravel(), probabilities.ravel(), len(asked) * width).reshape(-1, width)
    if decoding.arguments_by_chain:
        probabilities = np.where(numbers == totals.argmax(axis=1)[:, None], probabilities, -1)
    columns = probabilities.argmax(axis=1)
    chosen = np.minimum(totals[places, numbers[places, columns]], 1.0)
    fields = (field.tolist() for field in (phrases, cases, columns, chosen))
    for phrase, case, column, probability in zip(*fields, strict=True):
        if column != NONE:
            yield Answer(phrase, names[case], referent_of(column), probability)


def _score_quotes(document: Document, scores: DocumentScores) -> Iterator[QuoteScores]:
    if scores.speech is None or scores.voices is None or scores.turns is None:
        return
    candidates = np.arange(scores.voices.shape[2])
    for number, quote in enumerate(find_quotes(document)):
        if scores.speech[number] > 0:
            voices = softmax(scores.voices[number] * _VOICE_WEIGHTS)
            yield QuoteScores(quote.start, candidates, voices, scores.turns[number] * _TURN_WEIGHT)
