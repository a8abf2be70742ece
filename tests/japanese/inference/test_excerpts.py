from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entpas import load_japanese
from entpas.japanese.corpora.annotation import COREFERENCE
from entpas.japanese.inference.excerpts import Bounds, annotate, cut
from entpas.japanese.inference.memory import Memory
from entpas.japanese.knp import parse_document, split_text
from entpas.zoo.japanese.dataset_readers.document_reader import MAX_PHRASES
from tests.support import decisions, knp_text, sample, without_answers

BOUNDS = Bounds(whole=10, sentence=8, answered=6, context=5, recalled=4, ahead=3)


def knp_of(*document_ids):
    """The sentences of some documents of the sample, as one."""
    lines = without_answers("".join(map(knp_text, document_ids))).splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith("#"))


def joined(*document_ids):
    return parse_document(next(split_text(knp_of(*document_ids))))


@given(st.lists(st.sampled_from(["bread", "cat", "teacher", "ship"]), min_size=2, max_size=12), st.booleans())
def test_each_phrase_is_answered_once_in_an_excerpt_of_bounded_size(document_ids, as_one_sentence):
    document = joined(*document_ids)
    if as_one_sentence:
        document = replace(document, phrases=tuple(replace(each, sentence=0) for each in document.phrases))
    excerpts = list(cut(document, BOUNDS))
    assert [excerpt.origins[at] for excerpt in excerpts for at in excerpt.answered] == list(
        range(len(document.phrases))
    )
    for part, origins, _ in excerpts:
        assert len(origins) <= 3 * BOUNDS.sentence + BOUNDS.recalled
        assert list(origins) == sorted(set(origins))
        for phrase, origin in zip(part.phrases, origins, strict=True):
            assert phrase.morphemes == document.phrases[origin].morphemes
            assert phrase.head is None or origins[phrase.head] == document.phrases[origin].head


def test_a_short_document_is_not_cut():
    [excerpt] = cut(document := sample("bread")[0], Bounds())
    assert excerpt.document is document


def test_a_name_joins_its_chain_fifty_sentences_later():
    document = joined("bread", *["cat", "ship", "house"] * 9, "bread")
    [analysis] = load_japanese().analyze([document])
    first, last = (index for index, phrase in enumerate(document.phrases) if phrase.content == "太郎")
    assert document.phrases[last].sentence > 50
    assert any({first, last} <= set(entity.phrases) for entity in analysis.entities)
    assert decisions(analysis)[0][last + 3, "ガ"] in (first, last)


def test_allennlp_predict_takes_a_document_that_is_too_long_to_train_on(predictor):
    document = joined(*["bread"] * (MAX_PHRASES // 9 + 1))
    instance = predictor._dataset_reader.text_to_instance(document)
    assert len(predictor.predict_instance(instance)["predicates"]) == sum(
        each.is_predicate for each in document.phrases
    )
    predictor._dataset_reader.apply_token_indexers(instance)
    with pytest.raises(Exception, match="training and evaluation take 1,000"):
        predictor._model.forward_on_instance(instance)


@pytest.mark.parametrize(("between", "recalled"), [(10, {"太郎", "パン"}), (80, {"太郎"})])
def test_a_name_is_recalled_from_any_distance_and_a_noun_from_nearby(between, recalled):
    document = joined("bread", *["cat"] * between, "bread")
    last = len(document.phrases) - len(sample("bread")[0].phrases)
    bunsetsus = Memory(document).recall(last, range(last, last + 4), 30)
    assert {document.phrases[each.start].content for each in bunsetsus} & {"太郎", "パン"} == recalled


def test_an_excerpt_has_the_answers_of_its_own_sentences_and_leaves_open_what_it_cannot_see():
    document, annotation = sample("bread")  # 太郎は パンを 買って 食べた。彼は 茶も 飲んだ。すぐ 寝た。
    _, second, third = cut(document, Bounds(whole=1, answered=1, context=1, recalled=0))
    labels = annotate(third, annotation)
    assert list(third.origins) == [4, 5, 6, 7, 8]
    assert {key: [one.referent for one in gold.accepted] for key, gold in labels.arguments.items()} == {(4, "ガ"): [0]}
    assert {phrase for phrase, _ in labels.unknown} == {0, 1, 2}
    assert annotate(second, annotation).antecedents[4].identical == {0}
    alone = third._replace(answered=range(5))
    assert annotate(alone, annotation).unknown == {(0, COREFERENCE)}  # 彼 is 太郎, who is out of sight
