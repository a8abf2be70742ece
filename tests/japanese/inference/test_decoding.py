import numpy as np
import pytest

from entpas.japanese.inference.candidates import AUTHOR, FIRST_PHRASE, NONE, column_of, referent_of
from entpas.japanese.inference.decoding import Decoding, DocumentScores, build_analysis
from tests.japanese.answers import find, parse, scored
from tests.support import sample


@pytest.mark.parametrize(("by_chain", "column", "probability"), [(False, AUTHOR, 0.4), (True, column_of(1), 0.5)])
def test_two_mentions_of_one_entity_can_outweigh_a_likelier_candidate(by_chain, column, probability):
    document = sample("bread")[0]
    width = FIRST_PHRASE + len(document.phrases)

    def ask(phrase, probabilities):
        scores = np.full((1, width), -np.inf)
        scores[0, list(probabilities)] = np.log(list(probabilities.values()))
        return np.array([phrase]), scores

    predicates, scores = ask(3, {NONE: 0.1, AUTHOR: 0.4, column_of(0): 0.2, column_of(1): 0.3})
    tables = DocumentScores(*ask(1, {column_of(0): 1.0}), predicates, scores[:, None])
    analysis = build_analysis(document, tables, ["ガ"], Decoding(arguments_by_chain=by_chain))
    [argument] = (each for predicate in analysis.predicates for each in predicate.arguments)
    assert (argument.referent, argument.probability) == (referent_of(column), pytest.approx(probability))


@pytest.mark.parametrize(
    ("case", "of_none", "of_best", "is_given"),
    [
        ("ノ", 0.6, 0.35, True),
        ("ノ", 0.6, 0.25, False),
        ("ノ", 0.2, 0.28, True),
        ("ガ", 0.6, 0.35, False),
        ("ガ", 0.3, 0.35, True),
    ],
)
def test_an_anchor_needs_less_than_other_arguments_and_keeps_its_probability(case, of_none, of_best, is_given):
    document = sample("bread")[0]
    scores = np.full((1, 1, FIRST_PHRASE + len(document.phrases)), -np.inf)
    of_another = (1 - of_none - of_best) / 2
    scores[0, 0, [NONE, column_of(0), column_of(1), AUTHOR]] = np.log([of_none, of_best, of_another, of_another])
    questions = np.array([4])
    analysis = build_analysis(
        document, DocumentScores(questions[:0], scores[:0, 0], questions, scores), [case], Decoding()
    )
    found = [(each.referent, each.probability) for structure in analysis.structures for each in structure.arguments]
    assert found == ([(0, pytest.approx(of_best))] if is_given else [])


def test_each_temperature_flattens_its_own_probabilities():
    document = sample("bread")[0]
    scores = np.full((1, FIRST_PHRASE + len(document.phrases)), -np.inf)
    scores[0, [NONE, column_of(0)]] = np.log([1, 81])
    tables = DocumentScores(np.array([4]), scores, np.array([8]), scores[:, None])
    analysis = build_analysis(document, tables, ["ガ"], Decoding(temperatures=(2, 4)))
    assert analysis.links[0].probability == pytest.approx(9 / 10)
    assert analysis.predicates[-1].arguments[0].probability == pytest.approx(3 / 4)


@pytest.mark.parametrize(
    ("text", "first", "second", "antecedent"),
    [
        ("健は姉を待った。彼は座った。彼女は来なかった。", "彼は", "彼女", "姉"),
        ("健は姉に「僕は君を待つ」と言った。", "僕", "君", "姉"),
        ("健は姉を待った。彼は座った。彼は怒った。", "彼は", "彼は#2", "健"),
        ("健は姉に「僕は待つ」と言った。「君は偉い」と返された。", "僕", "君", "健"),
    ],
)
def test_a_pronoun_stays_out_of_a_chain_that_disagrees_with_it(text, first, second, antecedent):
    document = parse(text)
    scores = np.full((2, FIRST_PHRASE + len(document.phrases)), -np.inf)
    scores[:, [NONE, column_of(find(document, "姉")), column_of(find(document, "健"))]] = np.log([0.1, 0.3, 0.6])
    mentions = np.array([find(document, first), find(document, second)])
    tables = DocumentScores(mentions, scores, mentions[:0], scores[:0, None])
    analysis = build_analysis(document, tables, ["ガ"], Decoding(agreement=True))
    assert [link.antecedent for link in analysis.links] == [find(document, "健"), find(document, antecedent)]


@pytest.mark.parametrize(
    ("text", "first", "second", "is_joined"),
    [
        ("C校はD校に勝った。", "校は", "校に", False),
        ("C校が勝った。C校は喜んだ。", "校が", "校は", True),
        ("第二倉庫が燃えた。第三倉庫は残った。", "倉庫が", "倉庫は", False),
        ("第二倉庫が燃えた。第2倉庫は古かった。", "倉庫が", "倉庫は", True),
        ("一郎は母を待った。彼らは帰った。", "一郎", "彼ら", False),
        ("花子と一郎は待った。彼らは帰った。", "一郎", "彼ら", True),
        ("森：行こう。\n林：行こう。", "森", "林", False),
    ],
)
def test_a_model_with_speakers_keeps_apart_what_cannot_be_one(text, first, second, is_joined):
    document = parse(text)
    scores = scored(document, links={find(document, second): find(document, first)})
    assert bool(build_analysis(document, scores, ["ガ"], Decoding(agreement=True)).entities) == is_joined
