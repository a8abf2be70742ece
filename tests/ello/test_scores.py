from dataclasses import replace

import pytest

from entpas.ello.agreement import Labelling, measure_agreement
from entpas.ello.corpus import read_corpus
from entpas.ello.label_counts import count_labels
from entpas.zoo.ello.metrics import TaggingScores
from tests.ello.support import TRAIN, labelled, window


def score(*pairs):
    scores = TaggingScores()
    scores([found.tagging() for found, _ in pairs], [gold for _, gold in pairs])
    return scores.get_metric(reset=True)


@pytest.mark.parametrize(
    ("found", "f1", "first", "within"),
    [
        ("a b c [d e f] g |ello|", 1, 1, 1),
        ("a b [c d e f] g |ello|", 6 / 7, 0, 1),
        ("a [b c d] e f g |ello|", 1 / 3, 0, 0),
        ("a b c d e f g |ello|", 0, 0, 0),
    ],
)
def test_the_three_methods_of_table_5_and_no_answer(found, f1, first, within):
    scores = score((window(found), window("a b c [d e f] g |ello|")))
    assert [scores[name] for name in ("antecedent_f1", "first_token", "within_one_token")] == pytest.approx(
        [f1, first, within]
    )


def test_words_outside_the_window_are_missed():
    gold = window("[a b c d] |ello|", before=3)
    scores = score((replace(gold, antecedent=range(3)), gold))
    assert (scores["antecedent_precision"], scores["antecedent_recall"]) == (1, 3 / 4)
    assert (scores["first_token"], scores["within_one_token"], scores["outside_window"]) == (0, 0, 1)


def test_relations_are_averaged_over_the_labels_that_gold_has():
    causal, additive = (window("[a] |ello|", relation) for relation in ("CAUSAL", "ADDITIVE"))
    unlabelled = replace(causal, relation=None)
    scores = score((causal, causal), (causal, causal), (causal, additive), (additive, unlabelled))
    assert [scores[f"relation_{name}"] for name in ("causal_f1", "additive_f1", "f1", "accuracy")] == pytest.approx(
        [0.8, 0, 0.4, 2 / 3]
    )


def test_kappa_by_hand():
    def annotation(*relations):
        documents = (labelled(f"[n{index}] {{por}} |ello|", each) for index, each in enumerate(relations))
        return Labelling("someone", documents)

    first = annotation("CAUSAL", "CAUSAL", "ADDITIVE", "ADDITIVE", "CAUSAL")
    agreement = measure_agreement(first, annotation("CAUSAL", "CAUSAL", "CAUSAL", "ADDITIVE"))
    # They agree on 3 of 4, and chance would on 1/2 × 3/4 + 1/2 × 1/4.
    expected = {"SEMANTIC_RELATION": 0.5, "TYPE_REF_EXTENT": None, "CONNECTIVE_PHRASE": 1, "ANTECEDENT": 1}
    assert agreement == (expected, 4, 1)


def test_the_sample_s_counts():
    counts = count_labels(read_corpus(TRAIN))
    assert counts["tags"] == {"ANTECEDENT": 16, "CONNECTIVE_PHRASE": 15, "ELLO": 16}
    assert counts["relations"] == {"ADDITIVE": 4, "ADVERSATIVE": 4, "CAUSAL": 8}
    assert list(counts["connectives"].items())[:3] == [("por", 2), ("para", 2), ("además de", 2)]
