"""Spanish from the command line and through spaCy, and its views."""

import csv
import io
import json

import pytest
import spacy

from entpas.ello.corpus import read_corpus
from entpas.ello.views.concordance import concordance_header, concordance_rows
from entpas.ello.views.marked_text import render_marked_text
from tests.ello.support import DEV, TRAIN, labelled, parse
from tests.support import check_schema


@pytest.fixture
def ello(entpas, ello_archives):
    return lambda *arguments, **options: entpas("ello", "--model", ello_archives["span"], *arguments, **options)


def test_each_input_format_gives_the_same_answer(ello, tmp_path):
    text = "Si a < b,\r\nnevó.\x0c Por ello, <b>cerró</b>."
    (tmp_path / "text.TXT").write_bytes(text.encode("utf-8-sig"))
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": "text", "text": text}))
    (tmp_path / "in.xml").write_text(ello("--text", text, "--output", "xml"), encoding="utf-8")
    direct = json.loads(ello("--text", text, "--output", "json"))
    assert direct["text"] == text
    assert [text[slice(*occurrence["pronoun"])] for occurrence in direct["occurrences"]] == ["ello"]
    found = [json.loads(line) for line in ello(tmp_path, "--output", "json").splitlines()]
    assert found == [direct] * 3


def test_json_keeps_other_fields_and_fits_its_schema(ello, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": 7, "text": "Nevó. Por ello, cerró.", "year": [2020]}))
    result = json.loads(ello(tmp_path / "in.jsonl", "--output", "json"))
    assert (result["id"], result["year"], result["model"]) == (7, [2020], {"name": "ello_span", "version": None})
    check_schema(result, "ello")


def test_html_shows_errors_against_labelled_input_alone(ello):
    assert "against the gold labels" in ello(DEV, "--output", "html")
    assert "against the gold labels" not in ello("--text", "Nevó. Por ello, cerró.", "--output", "html")


def test_the_spacy_component_puts_spans_on_a_doc(ello_archives):
    nlp = spacy.blank("es")
    nlp.add_pipe("entpas_ello", config={"model": str(ello_archives["span"])})
    gold = next(document for document in read_corpus(TRAIN) if document.occurrences[0].connective)
    first, second = nlp.pipe([gold.text, "Nada."])
    occurrence, group = gold.occurrences[0], first.spans["entpas_ello_1"]
    assert {span.label_: span.text for span in group} == {
        label.upper(): getattr(occurrence, label).of(gold.text) for label in ("pronoun", "antecedent", "connective")
    }
    assert group.attrs["relation"] == occurrence.relation.value
    assert not second.spans


def test_xml_output_says_what_the_json_says(ello):
    as_xml, as_json = (parse(ello(DEV, "--output", a), "in", b) for a, b in (("xml",) * 2, ("json", "jsonl")))
    assert len(as_xml) == 4
    assert as_xml == as_json


def test_demonstratives_are_resolved_on_request(ello):
    assert "(no pronoun)" in ello("--text", "Nevó. Por eso cerró.")
    assert "⟨1 eso⟩" in ello("--text", "Nevó. Por eso cerró.", "--demonstratives")


def test_min_probability_leaves_out_answers_and_keeps_the_pronoun(ello):
    def answer(*arguments):
        result = json.loads(ello("--text", "Sí, nevó y heló. POR ello cerró.", "--output", "json", *arguments))
        check_schema(result, "ello")
        return result["occurrences"][0]

    whole = answer()
    field = min(whole["confidence"], key=whole["confidence"].get)
    cut = answer("--min-probability", "1")
    assert whole[field] is not None
    assert (cut["pronoun"], cut[field], field in cut["confidence"]) == (whole["pronoun"], None, False)


def test_errors_name_their_cause(ello, entpas, archive, tmp_path):
    (tmp_path / "old.txt").write_bytes("Hola.\nNevó.".encode("latin-1"))
    assert "old.txt:2: cannot decode" in ello(tmp_path / "old.txt", status=1)
    assert "not one of entpas's Spanish models" in entpas("ello", "--text", "", "--model", archive, status=1)


def test_marked_text():
    assert render_marked_text(labelled("[Nevó\nayer]. {Por} |ello| cerró.", "CAUSAL", "CLAUSE_COMPLEX")) == (
        "# text\n\n⟦1 Nevó\nayer⟧. Por ⟨1 ello⟩ cerró.\n\n1.  Por ello  causal  clause complex    Nevó ayer\n\n"
    )


def test_marked_text_sends_no_escape_to_a_terminal():
    shown = render_marked_text(labelled("[Nevó\x1bc].\r\n{Por} |ello|\x07", document_id="\x9b2J"))
    assert shown.startswith("# \\x9b2J\n\n⟦1 Nevó\\x1bc⟧.\nPor ⟨1 ello⟩\\x07\n")
    assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize(("arguments", "delimiter"), [([], ","), (["--delimiter", ";"], ";")])
def test_the_delimiter_parts_the_header_and_the_rows(ello, arguments, delimiter):
    written = ello("--text", "Nevó. Por ello, cerró; fin.", "--output", "csv", *arguments)
    [row] = csv.DictReader(io.StringIO(written[1:]), delimiter=delimiter)
    assert (row["id"], row["offset"], row["pronoun"], row["after"]) == ("text", "10", "ello", ", cerró; fin.")


def test_labels_in_the_input_are_kept_beside_the_answers(ello, tmp_path):
    labels = [{"pronoun": [10, 14], "antecedent": [0, 4]}]
    (tmp_path / "in.json").write_text(json.dumps([{"text": "Nevó. Por ello, cerró.", "occurrences": labels}]))
    result = json.loads(ello(tmp_path / "in.json", "--output", "json"))
    assert result["shadowed"] == {"occurrences": labels}
    check_schema(result, "ello")


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "＝", " \t="])
def test_no_cell_of_a_concordance_runs_as_a_formula(start):
    written = concordance_header(";") + concordance_rows(
        labelled(f'[{start}1; "año"] |ello| {start}2', document_id=f"{start}3"), ";"
    )
    assert written.startswith("\ufeff")
    (row,) = csv.DictReader(io.StringIO(written[1:]), delimiter=";")
    sign = start.strip()
    assert (row["id"], row["antecedent"], row["after"]) == (f"'{sign}3", f'\'{sign}1; "año"', f"'{sign}2")


def test_stats_and_agreement(entpas, tmp_path):
    assert json.loads(entpas("stats", TRAIN, "--top", 1, "--output", "json"))["connectives"] == {"por": 2}
    other = tmp_path / "other.xml"
    other.write_text(DEV.read_text(encoding="utf-8").replace("ADDITIVE", "CAUSAL"), encoding="utf-8")
    means = json.loads(entpas("agreement", DEV, other, "--arbitrator", DEV, "--output", "json"))["means"]
    kappa = (3 / 4 - 7 / 16) / (1 - 7 / 16)
    assert [means[group]["SEMANTIC_RELATION"] for group in means] == pytest.approx([kappa, (1 + kappa) / 2])
    assert "0.5556" in entpas("agreement", DEV, other)
    assert "tag no ello in common" in entpas("agreement", DEV, TRAIN, status=1)
