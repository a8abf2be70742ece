"""Raw Japanese text, from the command line and through spaCy."""

import io
import json
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from tests.support import TRAIN, knp_text

TEXT = "太郎はパンを買って食べた。"


@pytest.fixture
def run(entpas, archive, stages):
    models = ["--model", archive, "--chunker", stages["chunker"], "--parser", stages["parser"]]
    return lambda *arguments, **options: entpas(*arguments, *models, **options)


def pipe(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_each_way_in_gives_the_same_answer(run, tmp_path, monkeypatch):
    (tmp_path / "text.TXT").write_text(TEXT, encoding="utf-8-sig")
    (tmp_path / "lines.jsonl").write_text("\n" + json.dumps({"id": "text", "text": TEXT}) + "\r\n")
    (tmp_path / "notes.rtf").write_text("A folder's other files are not read.")
    direct = run("analyze", "--text", TEXT, "--output", "json")
    assert [sentence["span"] for sentence in json.loads(direct)["sentences"]] == [[0, len(TEXT)]]
    assert run("analyze", tmp_path, "--output", "json") == direct * 2
    pipe(monkeypatch, TEXT)
    assert run("analyze", "--output", "json") == direct.replace('"id": "text"', '"id": "stdin"')


@pytest.mark.parametrize(("name", "page"), [("a.html", "<p><b>%s</b></p>"), ("a.HTM", "%s<br>"), ("a.md", "**%s**")])
def test_a_page_is_read_without_its_marks(run, tmp_path, name, page):
    (tmp_path / name).write_text(page % TEXT, encoding="utf-8")
    plain, marked = (json.loads(run("analyze", *way, "--output", "json")) for way in (["--text", TEXT], [tmp_path]))
    assert (marked["id"], marked["text"]) == ("a", page % TEXT)
    assert len(marked["phrases"]) == len(plain["phrases"]) == 4


def test_a_table_gives_the_answers_of_its_texts_and_keeps_its_columns(run, tmp_path):
    (tmp_path / "in.csv").write_text(f"番号,本文,entities\r\ntext,{TEXT},パン屋\r\n", encoding="cp932")
    arguments = "--text-column", "本文", "--id-column", "番号", "--encoding", "cp932", "--output", "json"
    direct = json.loads(run("analyze", "--text", TEXT, "--output", "json"))
    assert json.loads(run("analyze", tmp_path, *arguments)) == {**direct, "shadowed": {"entities": "パン屋"}}


@pytest.mark.parametrize("text", [knp_text("cat"), '{"text": "猫"}\n'], ids=["knp", "jsonl"])
def test_markup_in_a_pipe_is_not_taken_for_text(run, monkeypatch, text):
    pipe(monkeypatch, text)
    assert "stdin: this does not look like plain text; name its format with --input" in run("analyze", status=1)


def test_a_bad_json_line_is_named(run, tmp_path):
    (file := tmp_path / "in.jsonl").write_text('{"text": "a"}\n\n{"text": 1}\n')
    assert run("analyze", file, status=1).startswith(f"entpas: {file}:3: expected an object")


def test_a_missing_gpu_is_named(run):
    assert "there is no GPU cuda:99" in run("analyze", "--text", TEXT, "--device", "CUDA:99", status=1)


def test_with_right_parses_raw_text_scores_as_gold_input_does(run):
    gold, raw = (json.loads(run("score", TRAIN, "--output", "json", *flag)) for flag in ([], ["--raw"]))
    assert raw["phrase"]["f1"] == raw["attachment_on_gold_phrases"]["f1"] == 1
    assert raw["zar"]["gold"] == gold["zar"]["gold"]
    assert raw["case"] == gold["case"]


def test_register_adds_and_removes_one_line(entpas, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    file = tmp_path / ".allennlp/plugins"
    entpas("register")
    file.write_text(file.read_text() + "other")
    entpas("register")
    assert file.read_text() == "other\nentpas.plugin\n"
    entpas("register", "--remove")
    assert file.read_text() == "other\n"


@pytest.mark.parametrize(
    "words", [list(TEXT), ["太郎は", "パンを", "買って", "食べた。"]], ids=["characters", "bunsetsus"]
)
def test_the_spacy_component_suits_any_tokeniser(archive, stages, japanese, words):
    nlp = spacy.blank("xx")
    nlp.add_pipe("entpas_japanese", config={"model": str(archive), "preprocessor": stages})
    doc = nlp(Doc(nlp.vocab, words=words, spaces=[False] * len(words)))
    [doc] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    analysis = japanese(TEXT)
    assert len(analysis.predicates) == 2
    for number, predicate in enumerate(analysis.predicates, start=1):
        verb, *arguments = group = doc.spans[f"entpas_predicate_{number}"]
        assert analysis.document.phrases[predicate.phrase].content in verb.text
        assert [details["case"] for details in group.attrs["arguments"]] == [one.case for one in predicate.arguments]
        in_text = [argument for argument in predicate.arguments if isinstance(argument.referent, int)]
        for span, argument in zip(arguments, in_text, strict=True):
            assert (span.label_, analysis.names.of_phrase(argument.referent).text in span.text) == (argument.case, True)


def spans_of(doc):
    return {name: [(span.label_, span.text) for span in group] for name, group in doc.spans.items()}


def test_the_spacy_component_reads_a_batch_at_a_time_and_runs_in_two_processes(archive, stages):
    nlp = spacy.blank("xx")
    component = nlp.add_pipe("entpas_japanese", config={"model": str(archive), "preprocessor": stages})
    texts = [TEXT, "猫が寝た。", "", "花子は本を読んだ。", TEXT]
    docs = map(nlp.make_doc, texts)
    assert "entpas_predicate_2" in next(component.pipe(docs, batch_size=2)).spans
    assert [doc.text for doc in docs] == texts[2:]
    alone = [spans_of(doc) for doc in nlp.pipe(texts, batch_size=2)]
    assert [spans_of(doc) for doc in nlp.pipe(texts, batch_size=2, n_process=2)] == alone
