"""The shipped models."""

import json
import socket
import subprocess
import sys
import tarfile

import pytest
from allennlp.common import Params
from allennlp.common.model_card import ModelCard

from entpas import load_ello, load_japanese
from entpas.errors import ModelError
from entpas.japanese.knp import parse_document, read_corpus
from entpas.pretrained import find_archive, model_cards
from tests.ello.support import texts_of
from tests.support import DEMO, ROOT, decisions


def leaves(value):
    if isinstance(value, dict | list):
        return [leaf for each in (value.values() if isinstance(value, dict) else value) for leaf in leaves(each)]
    return [value]


def load_or_skip(load, *arguments):
    try:
        return load(*arguments)
    except ModelError as error:
        if "cannot get the encoder" not in str(error):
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
    expected = card["registered_model_name"], name, card["model_details"]["version"]
    assert tuple(config["model"][key] for key in ("type", "name", "version")) == expected
    assert [each for each in leaves(config) if str(each).startswith("/") or "::/" in str(each)] == []


def test_the_archives_are_within_their_size():
    assert sum(find_archive(name).stat().st_size for name in model_cards()) < 90e6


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


def test_ello_finds_a_short_antecedent_in_any_letter_case_and_none_at_the_start():
    resolve = load_or_skip(load_ello)
    texts = [
        "Llovió. Por ello, no hubo partido.",
        "LLOVIÓ MUCHO. POR ELLO, NO HUBO PARTIDO.",
        "Ello explica el retraso.",
    ]
    expected = [[("ello", "Llovió", "Por")], [("ELLO", "LLOVIÓ MUCHO", "POR")], [("Ello", None, None)]]
    assert list(map(texts_of, resolve(texts))) == expected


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
