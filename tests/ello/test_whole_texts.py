"""What whole texts have and short passages lack: notes, paragraphs, headings, and several pronouns."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entpas.ello.clean_text import clean_words, read_spanish
from entpas.ello.decoding import Decoding, column_of, decode_spans
from entpas.ello.document import AntecedentType, Document, Occurrence, Relation, Span
from entpas.ello.features import describe_window, words_of
from entpas.ello.pronouns import find_pronouns, is_noun
from entpas.ello.words import split_words
from entpas.reading.blocks import Kind, Prose
from entpas.zoo.ello.contexts import after_other_text
from tests.ello.support import window

NOTES = ["12", "3,4", "7-9", "¹²", "³,⁴", "*", "†", "[12]", "[3, 4]", "[^1]", "[nota 2]", "[iv]", "(5)"]
CITATIONS = [" (Ruiz, 2010)", " (Ruiz et al., 2010: 45; Paz y Gil 1998b)", " [7]"]


def sentences_of(text):
    words = split_words(Document("", text))
    return [" ".join(word.text for word in words if word.sentence == at) for at in range(words[-1].sentence + 1)]


def decode(gold, probabilities):
    """The Occurrence that a model with these probabilities of antecedents gives. It knows the connective."""
    size = len(gold.words)
    scores = {name: np.full((1, 1 + size * size), -np.inf) for name in ("antecedents", "connectives")}
    for span, probability in probabilities.items():
        scores["antecedents"][0, column_of(span, size)] = np.log(probability)
    scores["connectives"][0, column_of(gold.connective, size)] = 0
    scores["vectors"] = np.zeros((1, size, 1))
    labels = {"relations": np.zeros((1, 3)), "types": np.zeros((1, 4))}
    return decode_spans([gold], scores, lambda _: labels, Decoding(2.0, whole_texts=True))[0].occurrence


@pytest.mark.parametrize("note", NOTES + CITATIONS)
@pytest.mark.parametrize(
    "text",
    [
        "Las ventas cayeron.{} Por ello, cerró.",
        "Las ventas cayeron{}. Por ello, cerró.",
        "Las ventas cayeron. Por ello{}, cerró.",
        "Las ventas cayeron. Por ello,{} cerró.",
        "Las ventas cayeron. Por ello, cerró.{}",
    ],
)
def test_a_note_hides_neither_a_stop_nor_the_pronoun(text, note):
    text = text.format(note)
    assert sentences_of(text) == ["Las ventas cayeron .", "Por ello , cerró ."]
    assert [span.of(text) for span in find_pronouns(text)] == ["ello"]


@pytest.mark.parametrize("end", ["en 2020.", "un 3 %.", "la «crisis».", "(poco)."])
def test_a_note_may_follow_any_end_of_a_sentence(end):
    assert clean_words(f"Subió {end}14 Por ello") == f"Subió {end} Por ello"


@pytest.mark.parametrize(
    "text",
    [
        "el art.12 Bis",
        "el cuadro 4.2 Muestra",
        "3,5 km² y 10³",
        "CO2, mp3 y covid19",
        "la (CNAE-2025)",
        "2 * 3",
        "Gil (2010)",
    ],
)
def test_numbers_that_are_no_notes_stay(text):
    assert clean_words(text) == text


@given(st.lists(st.sampled_from(["Ello", "subió", " ", ".", ",", "\n", "e\u0301", *NOTES]), max_size=12).map("".join))
def test_words_index_the_original_in_order(text):
    spans = [word.span for word in split_words(Document("", text))]
    offsets = [offset for span in spans for offset in span]
    assert offsets == sorted(offsets)
    assert all(span.of(text) == span.of(text).strip() != "" for span in spans)


LONG = "El trigo subió mucho en todos los mercados del norte del país."


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("lines", "starts"),
    [
        (["Precios", "", LONG, "", LONG], {0: True, 2: False, 4: False}),
        (["2.1. Los precios", LONG], {0: True, 1: False}),
        (["# ¿Por qué suben?", "", LONG], {0: True, 2: False}),
        ([LONG[:-1], LONG[:-1].lower(), LONG, "Fin.", LONG], {0: False, 4: False}),
        ([LONG[:-1], "Vasco.", LONG], {0: False, 2: False}),
        ([LONG * 3, LONG * 3], {0: False, 1: False}),
        (["Subió", "el trigo"], {0: False}),
    ],
)
def test_paragraphs_and_headings(lines, starts, line_end):
    text = line_end.join(lines)
    prose = read_spanish(Prose.plain(text))
    lines_before = (text.count("\n", 0, prose.origin(block.start, block.end)[0]) for block in prose.blocks)
    assert dict(zip(lines_before, (block.kind is Kind.HEADING for block in prose.blocks), strict=True)) == starts


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_change_no_word_sentence_or_paragraph(line_end):
    def read(text):
        return [word._replace(span=None) for word in split_words(Document("", text))]

    text = f"Precios\n{LONG}\n\nEl pan su-\nbió.4\npor ello"
    assert read(text.replace("\n", line_end)) == read(text)


def test_a_heading_is_a_sentence_of_its_own():
    assert sentences_of(f"Los precios\n{LONG}")[0] == "Los precios"


def test_the_model_sees_the_layout_and_which_pronoun_is_asked_about():
    found = window("Clima\n\nNevó y ello heló.\n\nPor |ello| cerró. Fin.", whole_texts=True)
    assert (
        " ".join(word.text for word in words_of(found, whole_texts=True)) == "Clima Nevó y eso heló . Por ello cerró ."
    )
    cues = ["".join(str(int(cue)) for cue in column) for column in describe_window(found)["layout"].T]
    assert cues == ["0100001000", "1111110000", "1000000000", "1000000000", "0001000000", "1110000000"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("y el ello .", True),
        ("pulsión del Ello", True),
        ("dice « ello » .", True),
        ("« por ello » .", False),
        ("a él ello", False),
    ],
)
def test_the_noun_and_the_quoted_word_stand_for_nothing(words, expected):
    assert is_noun(words.split(), 2) == expected


@pytest.mark.parametrize(
    ("text", "follows"),
    [
        ("Llueve. Aunque |ello| extrañe [nieva].", True),
        ("Llueve. Además -y |ello| importa- [nieva].", True),
        ("Llueve. Sin saber {de} |ello|, [nieva].", True),
        ("Llueve. ¿Significa |ello| que [nieva]?", False),
        ("Llueve. {Pese a} |ello|, [nieva].", False),
        ("Llueve. |Ello| enfría el aire, y [nieva].", False),
    ],
)
def test_an_antecedent_follows_only_a_subordinate_clause_or_an_aside(text, follows):
    gold = window(text, whole_texts=True)
    found = decode(gold, {gold.antecedent: 0.9, range(1): 0.1})
    assert found.antecedent == gold.span_of(gold.antecedent if follows else range(1))


def test_none_must_be_likelier_than_all_spans_together():
    gold = window("Llueve, nieva, hiela y |ello| cansa.", whole_texts=True)
    assert decode(gold, {range(0): 0.45, range(1): 0.3, range(2, 3): 0.25}).antecedent == Span(0, 6)
    found = decode(gold, {range(0): 0.55, range(1): 0.45})
    assert (found.antecedent, found.relation, found.confidence["antecedent"]) == (None, None, pytest.approx(0.55))


@pytest.mark.parametrize("seed", range(6))
def test_an_example_keeps_its_labels_after_other_text(seed):
    own, other = window("[Nevó mucho]. {Por} |ello| cerró."), window("[Los precios suben] y |ello| duele bastante.")
    joined = after_other_text(own, [other], before=10, chance=random.Random(seed))
    assert joined.occurrence({}) == own.occurrence({})
    assert joined.pronoun == 10
    assert joined.words[5].paragraph < joined.words[6].paragraph == joined.words[-1].paragraph


@pytest.mark.parametrize("connective", ["A pesar de", "A PESAR DE", "a  pesar\nde", "a pe-\nsar de"])
def test_a_connective_has_one_normal_form(connective):
    assert window(f"[Nevó]. {{{connective}}} |ello| abrió.").occurrence({}).connective_form == "a pesar de"


def test_less_likely_answers_are_left_out():
    confidence = {"antecedent": 0.4, "connective": 0.6, "relation": 0.9, "antecedent_type": 0.9}
    spans = Span(9, 13), Span(0, 4), Span(5, 8)
    found = Occurrence(*spans, Relation.CAUSAL, AntecedentType.NP, confidence, "por")
    assert found.at_least(0.4).to_json() == found.to_json()
    assert found.at_least(0.5) == Occurrence(spans[0], None, spans[2], Relation.CAUSAL)
    assert (found.at_least(0.7).connective_form, found.at_least(0.7).confidence) == (None, {"relation": 0.9})
