"""The other neuter pronouns, and the tables that a linguist makes of them."""

import csv
import io
import json

import pytest

from entpas import load_ello
from entpas.ello.corpus import read_corpus
from entpas.ello.document import Document, Occurrence, Relation, Span
from entpas.ello.lexicon import RELATIVES, choose_pronouns
from entpas.ello.pronouns import find_pronouns
from entpas.ello.scoring import judge_occurrences

FAST = ("--model", "ello_fast")


@pytest.fixture(scope="module")
def resolve():
    return load_ello("ello_fast", pronouns=choose_pronouns(demonstratives=True, relatives=True))


def answers(resolve, text):
    return [
        (found.pronoun.of(text), *(span and span.of(text) for span in (found.antecedent, found.connective)))
        for found in resolve(text).occurrences
    ]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Nevó, lo cual cerró el paso. LO  CUAL dolió.", ["lo cual", "LO  CUAL"]),
        ("Nevó, lo que cerró el paso; por lo\nque no fuimos.", ["lo que", "lo\nque"]),
        ("No sé lo que dijo, solo que se fue. Dímelo, cual sea.", []),
    ],
)
def test_lo_que_counts_only_after_a_pause(text, found):
    assert [span.of(text) for span in find_pronouns(text, RELATIVES)] == found


def test_a_relative_is_one_pronoun_with_its_connective_before_it(resolve):
    assert answers(resolve, "El río creció, por lo que cerraron el puente.") == [("lo que", "El río creció", "por")]
    assert answers(resolve, "Nevó, lo cual cerró el paso.") == [("lo cual", "Nevó", None)]


def test_a_connective_belongs_to_its_own_pronoun(resolve):
    found = answers(resolve, "Faltó agua. Por todo ello, el huerto se secó. Por ello mismo, lo vendieron.")
    assert [connective for _, _, connective in found] == ["Por todo", "Por"]


def test_a_governed_pronoun_has_no_relation_and_a_fixed_phrase_no_antecedent(resolve):
    [governed] = resolve("Quieren una plaza nueva y ya piensan en ello.").occurrences
    assert governed.antecedent
    assert (governed.connective, governed.relation) == (None, None)
    assert answers(resolve, "El piso es grande. Eso sí, no tiene luz.") == [("Eso", None, None)]


def test_the_concordance_keeps_other_columns_and_cuts_at_words(entpas, tmp_path):
    text = "Empieza aquí. " + "Larguísimas palabras llenan esta frase y " * 4 + "nevó. Por ello " + "cerraron todo " * 9
    lines = [{"id": "a", "text": text, "género": "prensa", "offset": 7}] * 256 + [{"text": "Ello.", "año": 1999}]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    written = entpas("ello", tmp_path / "in.jsonl", "--output", "csv", "--jobs", "1", *FAST)
    first, *_, last = csv.DictReader(io.StringIO(written))
    assert list(first)[-6:] == [
        "sentence",
        "antecedent_start",
        "antecedent_end",
        "other_fields",
        "género",
        "input_offset",
    ]
    assert (first["sentence"], first["género"], first["input_offset"], first["other_fields"]) == (
        "3",
        "prensa",
        "7",
        "",
    )
    assert text[int(first["antecedent_start"]) : int(first["antecedent_end"])] == first["antecedent"]
    assert {*first["before"].split(), *first["after"].split()} <= set(text.split())
    assert json.loads(last["other_fields"]) == {"año": 1999}


@pytest.fixture
def labelled(tmp_path):
    because = {"pronoun": [10, 14], "antecedent": [0, 4], "connective": [6, 9], "relation": "CAUSAL"}
    lines = [
        {"text": "Nevó. Por ello cerró.", "Genre": "news", "occurrences": [because]},
        {
            "text": "Nevó. Por ello cerró, lo cual dolió mucho.",
            "Genre": "blog",
            "occurrences": [because, {"pronoun": [22, 29]}],
        },
        {"text": "Aquí no hay nada.", "Genre": "news", "occurrences": []},
    ]
    (tmp_path / "gold.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return tmp_path / "gold.jsonl"


def test_stats_give_rates_by_a_column_and_by_the_pronoun(entpas, labelled):
    groups = json.loads(entpas("stats", labelled, "--by", "genre", "--by", "pronoun", "--output", "json"))["groups"]
    assert [
        (*group["group"].values(), group["words"], group["per_million_words"]["tags"]["ELLO"]) for group in groups
    ] == [
        ("blog", "ello", 8, 125000),
        ("blog", "lo cual", 8, 125000),
        ("news", "ello", 8, 125000),
    ]
    assert "# genre: news (8 words)" in entpas("stats", labelled, "--by", "genre")
    assert 'no document has "year"' in entpas("stats", labelled, "--by", "year", status=1)


def test_score_takes_spanish_lines(entpas, labelled):
    rows = json.loads(entpas("score", labelled, *FAST, "--against", "ello_fast", "--output", "json"))
    assert (rows["antecedent"]["gold"], rows["none"]["gold"], rows["relation"]["f1"]) == (2, 1, 1.0)
    assert rows["antecedent"]["difference"] == 0


def test_each_measure_counts_what_it_names(labelled):
    gold = list(read_corpus(labelled))[1]
    found = Occurrence(Span(10, 14), Span(0, 9), None, Relation.ADDITIVE), Occurrence(Span(22, 29))
    tallies = judge_occurrences(Document("a", gold.text, found), gold)
    scores = {
        name: round(tallies[name].f1, 2) for name in ("antecedent", "first_word", "none", "connective", "relation")
    }
    assert scores == {"antecedent": 0.67, "first_word": 1, "none": 1, "connective": 0, "relation": 0}
