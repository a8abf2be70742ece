"""A model's scores to answers: the spans of the span model, and the tags of SACRE."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from entpas.ello.document import AntecedentType, Occurrence, Relation
from entpas.ello.features import PAUSES, SUBORDINATORS
from entpas.ello.pronouns import is_noun
from entpas.ello.windows import ANTECEDENT, CLASSES, CONNECTIVE, LABELS, Tagging, Window
from entpas.runtime.batching import softmax
from entpas.runtime.network import Arrays

_CONTENDERS = 64
RELATION_ANSWERS = (*Relation, None)
"""The columns of a model's scores. Only a model with `neuters` has the last."""


class Decoding(NamedTuple):
    """The settings of a span model that choosing its answers needs. `SpanModel` explains them."""

    overlap_weight: float
    whole_texts: bool = False
    temperatures: Sequence[float] = (1.0, 1.0, 1.0, 1.0)
    neuters: bool = False


class Answer(NamedTuple):
    tagging: Tagging
    """A label for each word, which is what is scored."""
    occurrence: Occurrence
    """What users get."""


def column_of(span: range, num_words: int) -> int:
    """Among the scores of spans, column 0 is none, and column 1 + first * words + last is a span."""
    return 1 + span.start * num_words + span[-1] if span else 0


def choose_span(probabilities: np.ndarray, num_words: int, overlap_weight: float = 0.0) -> range:
    """Maximises the chance of the right first word, plus `overlap_weight` times the expected F1 of the words.

    With a weight of 0, it is the likeliest span.
    """
    count = min(_CONTENDERS, int(np.count_nonzero(probabilities))) if overlap_weight else 1
    columns = np.argpartition(-probabilities, count - 1)[:count]
    columns = columns[np.argsort(-probabilities[columns])]
    # Each is (contenders,). None is the one-word span before the text.
    firsts = (columns - 1) // num_words
    lasts = np.where(columns == 0, firsts, (columns - 1) % num_words)
    widths = lasts - firsts + 1
    # (contenders, contenders)
    shared = (1 + np.minimum(lasts[:, None], lasts) - np.maximum(firsts[:, None], firsts)).clip(min=0)
    utility = (firsts[:, None] == firsts) + overlap_weight * 2 * shared / (widths[:, None] + widths)
    winner = (utility @ probabilities[columns]).argmax()
    return range(firsts[winner], lasts[winner] + 1) if firsts[winner] >= 0 else range(0)


def decode_spans(
    windows: Sequence[Window], scores: Arrays, classify: Callable[[Arrays], Arrays], decoding: Decoding
) -> list[Answer]:
    """`scores` are those of the graph `score`. `classify` is the second graph, which labels the chosen spans."""
    num_words = scores["vectors"].shape[1]
    antecedent_heat, connective_heat, relation_heat, type_heat = decoding.temperatures
    chosen = []
    for row, window in enumerate(windows):
        connective_scores = scores["connectives"][row] / connective_heat
        if decoding.whole_texts:
            _keep_own_connectives(connective_scores, num_words, window)
        connectives = softmax(connective_scores)
        connective = choose_span(connectives, num_words)
        antecedent_scores = scores["antecedents"][row] / antecedent_heat
        own_words = range(connective.start if connective else window.pronoun_words.start, window.pronoun)
        antecedent_scores[1:].reshape(num_words, num_words)[own_words] = -np.inf
        _rule_out(antecedent_scores, num_words, window, bool(connective), decoding)
        antecedents = softmax(antecedent_scores)
        # A temperature would favour the many spans over none, so a model that has learnt none chooses without it.
        contenders = softmax(antecedent_scores * antecedent_heat) if decoding.neuters else antecedents.copy()
        # Doubt spreads over many spans, so none must be likelier than all of them together.
        if decoding.whole_texts and contenders[0] < 0.5:
            contenders[0] = 0
        antecedent = choose_span(contenders, num_words, decoding.overlap_weight)
        if antecedent and antecedent.start < window.pronoun:
            antecedent = range(antecedent.start, min(antecedent.stop, own_words.start))
        confidence = {
            "antecedent": float(antecedents[column_of(antecedent, num_words)]),
            "connective": float(connectives[column_of(connective, num_words)]),
        }
        chosen.append((antecedent, connective, confidence))

    spans = [[(span.start, span.stop) for span in (antecedent, connective)] for antecedent, connective, _ in chosen]
    pronouns = np.array([window.pronoun for window in windows], dtype=np.int64)
    labels = classify({"vectors": scores["vectors"], "pronoun": pronouns, "spans": np.array(spans, dtype=np.int64)})
    relations, types = softmax(labels["relations"] / relation_heat), softmax(labels["types"] / type_heat)
    answers = []
    for row, (window, (antecedent, connective, confidence)) in enumerate(zip(windows, chosen, strict=True)):
        found = Window(window.words, window.pronoun, antecedent, connective)
        if is_noun([word.text for word in window.words], window.pronoun):
            found, confidence = Window(window.words, window.pronoun), {}
        elif antecedent or connective or not decoding.whole_texts:
            found = _label(found, relations[row], types[row], confidence)
        answers.append(Answer(found.tagging(), found.occurrence(confidence)))
    return answers


def _keep_own_connectives(scores: np.ndarray, num_words: int, window: Window) -> None:
    """A connective stands directly before its pronoun, in the same sentence."""
    spans = scores[1:].reshape(num_words, num_words)  # (first word, last word)
    spans[:, np.arange(num_words) != window.pronoun_words.start - 1] = -np.inf
    spans[: _sentence_start(window)] = -np.inf


def _sentence_start(window: Window) -> int:
    return [word.sentence for word in window.words].index(window.words[window.pronoun].sentence)


def _rule_out(scores: np.ndarray, num_words: int, window: Window, has_connective: bool, decoding: Decoding) -> None:
    """Gives the antecedents that cannot be a score of minus infinity. The other pronouns are freer than ello."""
    pronoun = window.words[window.pronoun].text.lower()
    is_free = decoding.neuters and pronoun != "ello"  # Eso sí, … or Digo esto: …
    if not is_free:
        by_first_word = scores[1:].reshape(num_words, num_words)
        by_first_word[window.pronoun : _first_word_ahead(window)] = -np.inf
    # Lo cual and por lo que always go on from what stands before them, however short that is.
    if window.pronoun > 2 and (pronoun == "cual" or (pronoun == "que" and has_connective)):
        scores[0] = -np.inf
    # Most of training's examples of none are short, so a model would mistake a short earlier sentence for one.
    sentence = window.words[window.pronoun].sentence
    if window.words[0].sentence < sentence:
        opens_sentence = window.words[window.pronoun - 1].sentence < sentence
        if has_connective or (opens_sentence and not is_free) or not decoding.whole_texts:
            scores[0] = -np.inf


def _first_word_ahead(window: Window) -> int:
    """Where an antecedent that follows may start. Only a pronoun in a subordinate clause or an aside looks ahead.

    So none follows in ¿Significa ello que…?, or in Pese a ello, ….
    """
    texts = [word.text.lower() for word in window.words]
    sentence_start = _sentence_start(window)
    if (SUBORDINATORS | {"sin", "quien", "quienes"}).intersection(texts[sentence_start : window.pronoun]):
        return window.pronoun
    pauses = [
        at for at in range(sentence_start, len(texts)) if texts[at] in PAUSES or texts[at].strip("-") != texts[at]
    ]
    if pauses and pauses[0] < window.pronoun < pauses[-1]:
        return next(at for at in pauses if at > window.pronoun)
    return len(texts)


def decode_tags(windows: Sequence[Window], scores: Arrays) -> list[Answer]:
    """A tagging can have holes, and an occurrence cannot. So each span is the longest run of its label."""
    answers = []
    for row, window in enumerate(windows):
        classes, relations, types = tables = [
            softmax(scores[name][row, : len(window.words)]) for name in Tagging._fields
        ]
        columns = zip(LABELS, tables, strict=True)
        tagging = Tagging(*(tuple(labels[best] for best in table.argmax(axis=1)) for labels, table in columns))
        antecedent, connective = _longest_run(tagging.classes, ANTECEDENT), _longest_run(tagging.classes, CONNECTIVE)
        confidence = {}
        for name, label, run in (("antecedent", ANTECEDENT, antecedent), ("connective", CONNECTIVE, connective)):
            if run:
                confidence[name] = float(classes[run.start : run.stop, CLASSES.index(label)].mean())
        spans = Window(window.words, window.pronoun, antecedent, connective)
        found = _label(spans, relations[window.pronoun, :-1], types[window.pronoun, :-1], confidence)  # NA is last
        answers.append(Answer(tagging, found.occurrence(confidence)))
    return answers


def _label(window: Window, relations: np.ndarray, types: np.ndarray, confidence: dict[str, float]) -> Window:
    """Gives a window its likeliest labels, and adds their probabilities to `confidence`."""
    relation, antecedent_type = RELATION_ANSWERS[relations.argmax()], None
    confidence["relation"] = float(relations.max())
    if window.antecedent:
        antecedent_type = list(AntecedentType)[types.argmax()]
        confidence["antecedent_type"] = float(types.max())
    return Window(window.words, window.pronoun, window.antecedent, window.connective, relation, antecedent_type)


def _longest_run(classes: tuple[str, ...], label: str) -> range:
    runs = [list(run) for key, run in groupby(range(len(classes)), key=classes.__getitem__) if key == label]
    return max((range(run[0], run[-1] + 1) for run in reversed(runs)), key=len, default=range(0))
