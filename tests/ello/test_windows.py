import unicodedata
from itertools import islice

import pytest
import torch
from allennlp.data import Batch, Vocabulary
from hypothesis import given
from hypothesis import strategies as st

from entpas.ello import windows
from entpas.ello import words as word_cutting
from entpas.ello.document import Document, Occurrence
from entpas.ello.lexicon import NEUTER_PRONOUNS
from entpas.ello.palinka import write_palinka
from entpas.ello.pronouns import find_pronouns
from entpas.ello.words import split_words
from entpas.zoo.ello.palinka_reader import PalinkaReader
from tests.ello.support import DEV, labelled, window


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ellos ven aquello: un bello sello.", []),
        ("ELLO, _ello_ y <b>Ello</b>", ["ELLO", "ello", "Ello"]),
        ("el cab-\nello y el cab\u00adello", []),
        ("a\u0301ello ello\u0301", []),
        ("por e-\nllo", ["e-\nllo"]),
    ],
)
def test_pronouns_are_whole_words(text, found):
    assert [span.of(text) for span in find_pronouns(text)] == found


def test_demonstratives_are_an_option():
    assert len(find_pronouns("Esto, eso, aquello, ello; estos y esos.", NEUTER_PRONOUNS)) == 4


def test_words_are_clean_and_their_spans_index_the_original():
    text = unicodedata.normalize("NFD", "Subió y des-\r\ncendió\x00")
    words = split_words(Document("", text))
    assert [word.text for word in words] == ["Subió", "y", "descendió"]
    assert [word.span.of(text) for word in words] == ["Subio\u0301", "y", "des-\r\ncendio\u0301"]


def test_a_line_break_or_an_abbreviation_ends_no_sentence():
    words = split_words(Document("", "Título\n\nVer el art. 5 del\nCódigo. Dice:\nuno"))
    firsts = {word.sentence: word.text for word in reversed(words)}
    assert firsts == {0: "Título", 1: "Ver", 2: "Dice", 3: "uno"}


@given(st.lists(st.text(max_size=5) | st.just("ello"), max_size=8).map("".join))
def test_each_pronoun_is_the_word_at_the_centre_of_its_window(text):
    spans = find_pronouns(text)
    found = windows.cut_windows(Document("", text, tuple(map(Occurrence, spans))))
    assert [each.words[each.pronoun].span for each in found] == spans


def test_only_the_occurrence_s_own_markables_are_labelled():
    tagging = window("Ello es [que nevó]; {por} |ello|.Fin", "CAUSAL", "NP").tagging()
    assert "".join(label[0] for label in tagging.classes[:7]) == "OOAAOCE"
    assert [label for label in tagging.relations + tagging.types if label != "NA"] == ["CAUSAL", "NP"]
    assert tagging.relations[6] == "CAUSAL"


def test_a_window_is_245_words_before_and_10_after():
    found = window("uno " * 300 + "|ello|" + " dos" * 20)
    assert (found.pronoun, len(found.words)) == (245, 256)


def test_a_book_is_tokenised_once(monkeypatch):
    text = "Nevó mucho. Por ello cerró el paso. " * 2000
    calls = []
    monkeypatch.setattr(windows, "split_words", lambda document: calls.append(1) or split_words(document))
    found = list(windows.cut_windows(Document("", text, tuple(map(Occurrence, find_pronouns(text))))))
    assert (len(found), len(calls), len(found[1000].words)) == (2000, 1, 256)


def test_the_work_for_each_pronoun_is_bounded_in_a_text_of_nothing_else(monkeypatch):
    text, calls, find_words = "ello " * 1000, [], word_cutting._find_words
    monkeypatch.setattr(word_cutting, "_find_words", lambda piece: calls.append(1) or find_words(piece))
    found = windows.cut_windows(Document("", text, tuple(map(Occurrence, find_pronouns(text)))), 20, 5, True)
    assert (max(len(each.words) for each in found), len(calls)) == (26, 1)


def test_an_antecedent_outside_the_window_is_reported(tmp_path, caplog):
    (tmp_path / "far.xml").write_text("".join(write_palinka([labelled("[a b c] d |ello|")])), encoding="utf-8")
    (far,) = PalinkaReader(before=2).read_windows(tmp_path)
    assert far.words_outside(far.antecedent) == 2
    assert "1 of 1 antecedents reach outside their window" in caplog.text


def test_the_model_s_input_is_the_same_without_the_labels():
    reader = PalinkaReader()
    document = labelled("Hace sol. [Nev]ó ayer. {Por} |ello| cerró.")
    bare = Document("text", document.text, (Occurrence(document.occurrences[0].pronoun),))
    (gold,), (plain,) = reader.windows_of(document), reader.windows_of(bare)
    instances = [reader.text_to_instance(gold.without_answers(), gold), reader.text_to_instance(plain)]
    del instances[0].fields["gold"]
    for instance in instances:
        reader.apply_token_indexers(instance)
    batch = Batch(instances)
    batch.index_instances(Vocabulary.from_instances(instances))
    tensors = batch.as_tensor_dict()
    assert tensors.pop("window") == [plain, plain]
    tensors["tokens"] = tensors["tokens"]["tokens"]["tokens"]
    assert all(torch.equal(*tensor) for tensor in tensors.values())


def test_cutting_the_context_off_makes_examples_of_none():
    golds = [instance["gold"].metadata for instance in PalinkaReader(cut_off_every=2).read(DEV)]
    assert [bool(gold.antecedent) for gold in golds] == [True] * 6 + [False] * 2
    assert [word.text for word in golds[-1].words[:4]] == ["A", "pesar", "de", "ello"]
    assert (golds[-1].connective, golds[-1].pronoun, golds[-1].antecedent_type) == (range(3), 3, None)


def test_short_examples_keep_their_antecedent_too():
    whole, *_, short = (each["gold"].metadata for each in islice(PalinkaReader(cut_off_every=1).read(DEV), 5))
    assert (whole.words[0].text, short.words[1].text, short.antecedent) == ("El", "viento", range(5))
    assert short.occurrence({}) == whole.occurrence({})


def test_capitals_and_demonstratives_are_read_like_the_training_data():
    tokens = PalinkaReader().text_to_instance(window("NEVÓ. POR |ESO| CERRÓ"))["tokens"]
    assert [token.text for token in tokens] == ["Nevó", ".", "Por", "ello", "cerró"]


@pytest.mark.parametrize("run", ["_" * 20_000, "https://example.org/" + "f0" * 50_000], ids=["rule", "url"])
def test_a_very_long_token_is_one_word(run):
    words = split_words(Document("", f"Ver {run} y más."))
    assert [word.text for word in words] == ["Ver", run, "y", "más", "."]
