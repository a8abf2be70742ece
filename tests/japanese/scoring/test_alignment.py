from dataclasses import replace

from entpas.japanese.analysis import Analysis, Argument, ArgumentKind, Entity, Predicate
from entpas.japanese.scoring.alignment import align, align_phrases
from entpas.japanese.scoring.measures import AnalysisScores
from entpas.japanese.scoring.parses import judge_heads, judge_parse
from entpas.tally import Tally
from tests.support import gold_analysis, sample


def cut_first_phrase(document):
    """太郎/は/パンを/買って/食べた。"""
    first, *rest = (replace(each, head=None if each.head is None else each.head + 1) for each in document.phrases)
    halves = [replace(first, morphemes=(each,), text=each.text, start=each.start) for each in first.morphemes]
    return replace(document, phrases=(*halves, *rest))


def test_the_gold_parse_aligns_with_itself():
    document, annotation = sample("bread")
    gold = gold_analysis(document, annotation)
    assert align(gold, document) == Analysis(document, gold.structures, gold.entities, gold.links)


def test_a_gold_phrase_is_taken_once_and_the_left_over_one_is_wrong():
    gold, annotation = sample("bread")
    found = cut_first_phrase(gold)
    assert align_phrases(found, gold)[:4] == [0, len(gold.phrases) + 1, 1, 2]
    predicates = (
        Predicate(3, (Argument("ガ", 0, ArgumentKind.CASE),)),
        Predicate(4, (Argument("ガ", 1, ArgumentKind.CASE),)),
    )
    scores = AnalysisScores()
    scores([align(Analysis(found, predicates, (Entity((0, 1)),)), gold)], [annotation])
    tallies = scores.tallies()
    assert [tallies[name][:2] for name in ("zar_intra", "case", "coreference")] == [(1, 1), (0, 1), (0, 1)]


def test_parses_are_compared_by_spans():
    gold = sample("bread")[0]
    size = len(gold.phrases)
    tallies = judge_parse(cut_first_phrase(gold), gold)
    assert tallies["phrase"] == Tally(size - 1, size + 1, size - 1, size)
    assert tallies["sentence"].f1 == tallies["morpheme"].f1 == 1 > tallies["dependency"].f1
    assert judge_heads([1, 2, -1], [2, 2, -1]).f1 == 0.5
