"""The shipped models."""

import json
import re
import socket
import subprocess
import sys
import tarfile
import zlib
from itertools import islice

import pytest
from allennlp.common import Params
from allennlp.common.model_card import ModelCard

from entpas import load_ello, load_japanese
from entpas.ello.corpus import read_corpus as read_spanish
from entpas.errors import ModelError
from entpas.japanese.corpora.labelled import read_labelled
from entpas.japanese.knp import parse_annotated, parse_document, read_corpus
from entpas.japanese.scoring.measures import AnalysisScores
from entpas.japanese.scoring.spans import judge_spans
from entpas.pretrained import find_archive, find_model, model_cards
from entpas.runtime.model_file import read_manifest
from entpas.tally import Tally
from entpas.zoo.ello.metrics import TaggingScores
from tests.ello.support import texts_of
from tests.support import DEMO, ROOT, TRAIN, decisions


def leaves(value):
    if isinstance(value, dict | list):
        return [leaf for each in (value.values() if isinstance(value, dict) else value) for leaf in leaves(each)]
    return [value]


def load_or_skip(load, *arguments):
    """Only the right encoder may be out of reach."""
    try:
        return load(*arguments)
    except ModelError as error:
        if "cannot get the encoder FacebookAI/xlm-roberta-" not in str(error):
            raise
        pytest.skip(str(error))


@pytest.fixture
def offline(monkeypatch, tmp_path):
    def refuse(*_):
        pytest.fail("a network call")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", model_cards())
def test_a_card_is_complete_and_agrees_with_its_archive(name):
    card = model_cards()[name]
    assert ModelCard.from_params(Params(card).duplicate()).id == name
    assert all(leaves(card))
    assert (ROOT / card["model_usage"]["training_config"]).exists()
    with tarfile.open(find_archive(name)) as archive:
        config = json.load(archive.extractfile("config.json"))
    expected = (
        card["registered_model_name"],
        find_archive(name).name.removesuffix(".tar.gz"),
        card["model_details"]["version"],
    )
    assert tuple(config["model"][key] for key in ("type", "name", "version")) == expected
    assert [each for each in leaves(config) if str(each).startswith("/") or "::/" in str(each)] == []


@pytest.mark.parametrize("name", sorted(model_cards().keys() - {"joint"}))
def test_an_export_is_of_its_card_s_version(name):
    identity = read_manifest(find_model(name))["description"]["identity"]
    assert identity == {"name": name, "version": model_cards()[name]["model_details"]["version"]}


def test_the_models_are_within_their_size():
    files = {find(name) for name in model_cards() for find in (find_archive, find_model)}
    assert max(file.stat().st_size for file in files) < 50e6
    assert sum(len(zlib.compress(file.read_bytes(), 1)) for file in files) < 88e6  # as a wheel has them


@pytest.mark.parametrize(("name", "floor"), [("fast", 0.5), ("joint", 0.45)])
def test_zero_anaphora_on_web_pages_stays_above_its_floor(name, floor, kwdlc):
    analyzer = load_or_skip(load_japanese, name)
    corpus = islice(read_corpus(kwdlc / "knp", kwdlc / "id/split_for_pas/dev.id"), 80)
    documents, annotations = zip(*(parse_annotated(knp, analyzer.cases) for knp in corpus), strict=True)
    scores = AnalysisScores(analyzer.cases)
    scores(analyzer.analyze(documents), annotations)
    assert scores.tallies()["zar"].f1 > floor


@pytest.mark.parametrize(("name", "floor"), [("fast", 0.53), ("accurate", 0.66)])
def test_zero_anaphora_in_whole_documents_stays_above_its_floor(name, floor, genres):
    texts = list(read_labelled(genres / "mixed-dev.jsonl.gz"))[::5]
    analyses = load_or_skip(load_japanese, name)(labelled.text for labelled in texts)
    assert Tally.total(*(tallies["zar"] for tallies in map(judge_spans, analyses, texts))).f1 > floor


def test_the_speakers_of_fast_stay_above_their_floor(genres):
    texts = list(read_labelled(genres / "long-dev.jsonl.gz"))[::3]
    tallies = list(map(judge_spans, load_japanese()(labelled.text for labelled in texts), texts))
    assert min(Tally.total(*(one[measure] for one in tallies)).f1 for measure in ("speaker", "person")) > 0.5


@pytest.mark.parametrize("name", ["fast", "large"])
def test_two_speakers_who_say_i_are_two_people(name):
    result = load_or_skip(load_japanese, name)("西田は「私は行く」と答えた。大野は「私は残る」と答えた。")
    assert re.findall("「(.+?)」", result.resolved(0.5)) == ["西田は行く", "大野は残る"]


@pytest.mark.parametrize(("name", "floor"), [("ello", 0.8), ("ello_fast", 0.65)])
def test_antecedents_of_ello_stay_above_their_floor(name, floor, ello_data):
    resolver = load_or_skip(load_ello, name)
    documents = islice(read_spanish(ello_data / "prose-dev.jsonl"), 30)
    golds = [window for document in documents for window in resolver.windows_of(document)]
    scores = TaggingScores()
    scores([answer.tagging for answer in resolver.answer([gold.without_answers() for gold in golds])], golds)
    assert scores.get_metric()["antecedent_f1"] > floor


@pytest.mark.parametrize("name", ["ello", "ello_fast"])
def test_ello_is_resolved_in_whole_texts(name):
    expected = {
        "El carbón contamina y por ello se grava.\n\nLa media oculta los extremos, pero no por ello es inútil.": (
            "La media oculta los extremos"
        ),
        "Ayer llovió.\n\nAunque ello resulte extraño, una buena cosecha puede empobrecer al campo.": (
            "una buena cosecha puede empobrecer al campo"
        ),
        "1. El mercado del trigo\nLas reservas bajaron mucho durante el invierno.4 Por ello², el pan subió.": (
            "Las reservas bajaron mucho durante el invierno"
        ),
        "El libro es breve. Trata de las pulsiones del ello.": None,
    }
    results = list(load_or_skip(load_ello, name)(list(expected)))
    assert [texts_of(result)[-1][1] for result in results] == list(expected.values())
    assert results[-1].occurrences[0].relation is None


def test_ello_fast_is_small_and_needs_no_network(offline):
    assert find_model("ello_fast").stat().st_size + find_archive("ello_fast").stat().st_size < 15e6
    assert texts_of(load_ello("ello_fast")("El río creció. Por ello, cerró el puente.")) == [
        ("ello", "El río creció", "Por")
    ]


def test_score_tells_a_better_model_from_a_worse_and_not_from_itself(entpas, archive):
    def against(rival):
        return json.loads(entpas("score", TRAIN, "--against", rival, "--output", "json"))["overt"]

    assert [against("fast")[key] for key in ("difference", "low", "high")] == [0, 0, 0]
    theirs = json.loads(entpas("score", TRAIN, "--model", archive, "--output", "json"))["overt"]
    ours = against(archive)
    assert 0 < ours["low"] < ours["difference"] == pytest.approx(ours["f1"] - theirs["f1"])
    assert ours["p"] < 0.05


def test_raw_text_is_analysed_offline_from_the_first_import():
    """In a new process, where any use of a socket ends the run."""
    script = """if True:
        import os, sys
        sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
        from entpas.commands import main
        main(["analyze", "--text", "太郎はパンを買って食べた。", "--output", "restored"])
    """
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert (result.stdout, result.stderr) == ("太郎はパンを買って［太郎が］［パンを］食べた。\n", "")


@pytest.mark.parametrize("name", ["ello", "ello_fast"])
def test_ello_finds_a_short_antecedent_in_any_letter_case_and_none_at_the_start(name):
    resolve = load_or_skip(load_ello, name)
    texts = [
        "Llovió. Por ello, no hubo partido.",
        "LLOVIÓ MUCHO. POR ELLO, NO HUBO PARTIDO.",
        "Ello explica el retraso.",
        "Nevó. Ello retrasó el tren.",
    ]
    expected = [[("ello", "Llovió", "Por")], [("ELLO", "LLOVIÓ MUCHO", "POR")], [("Ello", None, None)]]
    assert list(map(texts_of, resolve(texts))) == [*expected, [("Ello", "Nevó", None)]]


@pytest.mark.parametrize("name", ["fast", "accurate"])
def test_a_noun_gets_its_arguments_and_its_anchor(name):
    analysis = load_or_skip(load_japanese, name)("政府は新薬の開発を始めた。この車は速い。価格も安い。")
    phrases = analysis.document.phrases
    found = {
        (phrases[noun.phrase].content, each.case, each.referent)
        for noun in analysis.structures
        for each in noun.arguments
    }
    at = {phrase.content: index for index, phrase in enumerate(phrases)}
    assert found >= {("開発", "ガ", at["政府"]), ("開発", "ヲ", at["新薬"]), ("価格", "ノ", at["車"])}


@pytest.mark.parametrize("name", ["fast", "joint"])
def test_the_omitted_arguments_of_the_demo_are_found_offline(offline, name):
    [analysis] = load_japanese(name).analyze(map(parse_document, read_corpus(DEMO)))
    arguments, [chain] = decisions(analysis)
    phrases = analysis.document.phrases
    in_text = {question: noun for question, noun in arguments.items() if isinstance(noun, int)}
    found = {(phrases[verb].content, case, phrases[noun].content) for (verb, case), noun in in_text.items()}
    assert found >= {("買って", "ガ", "太郎"), ("食べた", "ヲ", "パン"), ("会った", "ガ", "太郎")}
    assert [phrases[each].content for each in chain.phrases] == ["友人", "友人"]
