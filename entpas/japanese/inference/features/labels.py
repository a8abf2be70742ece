"""An Annotation as training labels: for each question, which candidate columns are right.

A question with no right column is not trained on. That is so of all in a document that is not annotated.
"""

from collections.abc import Sequence

import numpy as np

from entpas.japanese.corpora.annotation import COREFERENCE, Annotation
from entpas.japanese.document import Document
from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE, column_of
from entpas.japanese.inference.utterances import find_quotes
from entpas.japanese.lexicon import depends_on_voice


def label_antecedents(annotation: Annotation, num_phrases: int) -> np.ndarray:
    """Shape: (phrases, candidates)"""
    labels = np.zeros((num_phrases, FIRST_PHRASE + num_phrases), dtype=bool)
    labels[:, NONE] = annotation.is_tagged
    for mention, gold in annotation.antecedents.items():
        labels[mention, NONE] = not gold.identical
        labels[mention, [column_of(referent) for referent in gold.accepted]] = True
    labels[[phrase for phrase, question in annotation.unknown if question == COREFERENCE]] = False
    return labels


def label_arguments(annotation: Annotation, num_phrases: int, cases: Sequence[str]) -> np.ndarray:
    """Shape: (phrases, cases, candidates)"""
    labels = np.zeros((num_phrases, len(cases), FIRST_PHRASE + num_phrases), dtype=bool)
    labels[:, :, NONE] = annotation.is_tagged
    for (predicate, case), gold in annotation.arguments.items():
        answers = labels[predicate, cases.index(case)]
        answers[NONE] = not gold.tagged
        answers[[column_of(argument.referent) for argument in gold.accepted]] = True
    for phrase, question in annotation.unknown:
        if question != COREFERENCE:
            labels[phrase, cases.index(question)] = False
    return labels


def label_quotes(document: Document, annotation: Annotation) -> dict[str, np.ndarray]:
    """`gold_speech` is (quotes, 2), for no speech and for speech. `gold_voices` is (quotes, 2, candidates).

    `gold_entities` has a column for the entity of each column, as `choose_voices` takes them. Shape: (candidates,)
    """
    entities = np.arange(FIRST_PHRASE + len(document.phrases))
    for entity in annotation.entities:
        entities[list(map(column_of, entity.phrases))] = column_of(entity.exophor or entity.phrases[0])
    # "I" and "you" name nobody, so they stand for a speaker only where the text has no other word for them.
    says_who = np.ones(len(entities), dtype=bool)
    for index, phrase in enumerate(document.phrases):
        says_who[column_of(index)] = phrase.is_mention and not (phrase.setting.quote and depends_on_voice(phrase))

    quotes = find_quotes(document)
    speech = np.zeros((max(len(quotes), 1), 2), dtype=bool)
    voices = np.zeros((len(speech), 2, len(entities)), dtype=bool)
    spoken = {quote.phrases: quote for quote in annotation.quotes or ()}
    for number, phrases in enumerate(quotes if annotation.quotes is not None else ()):
        quote = spoken.get(phrases)
        speech[number] = quote is None, quote is not None
        if quote is None:
            continue
        voices[number, 1, NONE] = quote.is_for_nobody
        for role, referent in enumerate((quote.speaker, quote.addressee)):
            if referent is not None:
                mentions = entities == entities[column_of(referent)]
                voices[number, role] = mentions & says_who if (mentions & says_who).any() else mentions
    return {"gold_speech": speech, "gold_voices": voices, "gold_entities": entities}
