"""Builds a Result from a text and answers written by hand, so that no test depends on what a model finds."""

from functools import cache

import numpy as np

from entpas import load_japanese
from entpas.japanese.analysis import Argument, Exophor, Link, Predicate, chain, classify_argument
from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE, UNSPECIFIED, column_of
from entpas.japanese.inference.decoding import DocumentScores
from entpas.japanese.inference.draft import Answer, Draft, QuoteScores
from entpas.japanese.inference.settling import settle
from entpas.japanese.inference.turn_taking import TURN_KINDS
from entpas.japanese.inference.utterances import find_quotes
from entpas.japanese.raw_text import RawText
from entpas.japanese.result import Result


@cache
def _analyzer():
    return load_japanese()


def parse_all(texts):
    return _analyzer().parse(texts)


@cache
def parse(text):
    return parse_all([RawText("text", text)])[0]


def find(document, words):
    """The phrase that has the last character of these words, where they first stand. 彼#2 is the second 彼."""
    if words in {exophor.value for exophor in Exophor}:
        return Exophor(words)
    words, _, number = words.partition("#")
    offset = -1
    for _ in range(int(number or 1)):
        offset = document.text.index(words, offset + 1)
    offset += len(words) - 1
    return next(index for index, phrase in enumerate(document.phrases) if offset < phrase.span[1])


def answered(text, *answers):
    """An answer is "食べた ガ 太郎" or "彼 = 太郎", perhaps with a probability after it."""
    document = parse(text)
    arguments = {index: [] for index, phrase in enumerate(document.phrases) if phrase.is_predicate}
    links = []
    for answer in answers:
        words, case, target, *probability = answer.split()
        phrase, referent = find(document, words), find(document, target)
        probability = float(probability[0]) if probability else 1.0
        if case == "=":
            links.append(Link(phrase, referent, probability))
        else:
            kind = classify_argument(document, phrase, case, referent)
            arguments.setdefault(phrase, []).append(Argument(case, referent, kind, probability))
    structures = tuple(
        Predicate(index, tuple(arguments[index]), not document.phrases[index].is_predicate)
        for index in sorted(arguments)
    )
    links.sort(key=lambda link: link.mention)
    return Result(document, structures, chain(links), tuple(links))


def scored(document, links=None, subjects=None, voices=None, turns=None):
    """The scores of a model that knows speakers, and has only the case ガ.

    An answer is a referent, or probabilities by referent. `voices` has a speaker and an addressee for each quote, or
    None for one that is no speech.
    """
    width, count = FIRST_PHRASE + len(document.phrases), len(find_quotes(document))

    def row(answer):
        scores = np.full(width, -np.inf)
        scores[NONE] = -30
        for referent, probability in (answer if isinstance(answer, dict) else {answer: 1}).items():
            scores[NONE if referent is None else column_of(referent)] = np.log(probability)
        return scores

    def table(answers):
        asked = sorted(answers or {})
        return np.array(asked, dtype=int), np.array([row(answers[phrase]) for phrase in asked]).reshape(-1, width)

    voices = voices or [None] * count
    predicates, arguments = table(subjects)
    return DocumentScores(
        *table(links),
        predicates,
        arguments[:, None],
        np.array([-1.0 if pair is None else 1.0 for pair in voices]),
        np.array([list(map(row, pair or (None, None))) for pair in voices]).reshape(count, 2, width),
        np.zeros((count, TURN_KINDS)) if turns is None else np.array(turns, dtype=float),
    )


def spoken(text, *answers, voices=None):
    """As `answered`, from a model that knows speakers: in speech, 著者 is the speaker and 読者 the addressee.

    `voices` has "兄 姉", for a speaker and an addressee, for each quote. A probability may follow.
    """
    document = parse(text)
    draft = Draft([], [], [])
    for answer in answers:
        words, case, target, *probability = answer.split()
        phrase, referent, sure = find(document, words), find(document, target), float((probability or [1])[0])
        if case == "=":
            draft.links.append(Link(phrase, referent, sure))
        else:
            draft.answers.append(Answer(phrase, case, referent, sure))
    columns = np.arange(FIRST_PHRASE + len(document.phrases))
    for quote, pair in zip(find_quotes(document), voices or (), strict=False):
        speaker, addressee, *probability = pair.split()
        chances = np.eye(len(columns))[[column_of(find(document, name)) for name in (speaker, addressee)]]
        chances[0] *= float((probability or [1])[0])
        chances[0, UNSPECIFIED] += 1 - chances[0].sum()
        draft.quotes.append(QuoteScores(quote.start, columns, chances, np.zeros(TURN_KINDS)))
    return Result.of(settle(document, draft, knows_speakers=True))
