import importlib.util
import random
from dataclasses import replace

import pytest
import rhoknp

from entpas.japanese.analysis import (
    BRIDGING,
    CASES,
    Analysis,
    Argument,
    Entity,
    Exophor,
    Predicate,
    classify_argument,
    takes_arguments,
)
from entpas.japanese.knp import parse_annotated, read_corpus, write_knp
from entpas.japanese.scoring.measures import AnalysisScores
from entpas.tally import Tally
from entpas.zoo.japanese.metrics import AnalysisMetric, judge_clusters
from tests.support import gold_analysis, sample


def analysis_of(document, arguments, entities=()):
    predicates = [
        Predicate(phrase, (Argument(case, referent, classify_argument(document, phrase, case, referent)),))
        for (phrase, case), referent in arguments.items()
    ]
    return Analysis(document, tuple(predicates), tuple(entities))


def tallies(analyses, annotations):
    scores = AnalysisScores(annotations[0].cases, judge_clusters)
    scores(analyses, annotations)
    return scores.tallies()


def test_the_gold_answers_score_one():
    document, annotation = sample("bread")
    scores = AnalysisMetric()
    scores([gold_analysis(document, annotation)], [annotation])
    metrics = scores.get_metric(reset=True)
    assert {metrics[name] for name in ("coreference", "case", "zar", "zar_inter_ガ", "muc", "conll")} == {1.0}
    assert scores.get_metric()["zar"] == 0.0


def test_arguments_by_position_and_case():
    document, annotation = sample("bread")  # 太郎は パンを 買って 食べた。彼は 茶も 飲んだ。すぐ 寝た。
    arguments = {
        (8, "ガ"): 0,  # right, through the chain of 彼
        (2, "ガ"): Exophor.AUTHOR,  # wrong
        (3, "ガ"): 0,  # right, and case analysis
        (3, "ヲ"): 1,  # right
    }
    found = tallies([analysis_of(document, arguments)], [annotation])
    assert found["zar"] == Tally(2, 3, 2, 3)
    assert found["zar_inter"] == found["zar_ヲ"] == Tally(1, 1, 1, 1)
    assert found["zar_intra"] == Tally(1, 1, 1, 2)
    assert found["zar_exophora_ガ"] == Tally(0, 1, 0, 0)
    assert (found["case"].precision, found["case"].recall, found["case"].f1) == pytest.approx((1, 1 / 3, 0.5))


def test_coreference_and_the_cluster_measures_with_singletons():
    document, annotation = sample("teacher")  # gold: {0, 1, 2}, {3, 5} and the singleton 6
    found = tallies([analysis_of(document, {}, [Entity((0, 2)), Entity((3, 6))])], [annotation])
    assert found["coreference"] == found["muc"] == Tally(1, 2, 1, 3)
    # Predicted: {0, 2}, {3, 6}, and the singletons 1 and 5.
    assert found["b_cubed"].precision == pytest.approx((1 + 1 + 0.5 + 0.5 + 1 + 1) / 6)
    assert found["b_cubed"].recall == pytest.approx((2 / 3 + 2 / 3 + 1 / 3 + 0.5 + 0.5 + 1) / 6)
    similarity = 4 / 5 + 2 / 3 + 2 / 3  # {0, 2} with {0, 1, 2}, {5} with {3, 5}, and {3, 6} with {6}
    assert (found["ceaf"].precision, found["ceaf"].recall) == pytest.approx((similarity / 4, similarity / 3))


def noisy_analysis(document, annotation, chance):
    """About half right, with errors of every kind."""
    arguments = {}
    for index, phrase in enumerate(document.phrases):
        reach = [i for i, other in enumerate(document.phrases) if other.sentence <= phrase.sentence and i != index]
        for case in annotation.cases if takes_arguments(phrase, annotation.cases) else ():
            gold = annotation.arguments.get((index, case))
            if gold and chance.random() < 0.6:
                arguments[index, case] = chance.choice(gold.accepted).referent
            elif chance.random() < 0.3:
                arguments[index, case] = chance.choice([*Exophor, *reach[-6:]])
    entities = [each for each in annotation.entities if chance.random() < 0.7]
    free = set(range(len(document.phrases))).difference(*(each.phrases for each in entities))
    if entities and free:
        entities[0] = replace(entities[0], phrases=tuple(sorted([*entities[0].phrases, chance.choice(sorted(free))])))
    return analysis_of(document, arguments, entities)


@pytest.mark.parametrize(("cases", "measures"), [(CASES, 11), ((*CASES, BRIDGING), 13)])
def test_the_figures_are_those_of_the_reference_scorer(kwdlc, cases, measures):
    script = kwdlc.parent.parent / "tools/knp_eval.py"
    if not script.exists():
        pytest.skip(f"the reference scorer is not at {script}")
    spec = importlib.util.spec_from_file_location("knp_eval", script)
    reference = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(reference)

    ids = kwdlc / "id/split_for_pas/dev.id"
    sources = list(read_corpus(kwdlc / "knp", ids))[:80]
    documents, annotations = zip(*(parse_annotated(each, cases) for each in sources), strict=True)
    chance = random.Random(0)
    analyses = [noisy_analysis(*pair, chance) for pair in zip(documents, annotations, strict=True)]
    gold = [rhoknp.Document.from_knp(text) for text in reference.read_split(kwdlc / "knp", ids)[: len(sources)]]
    predicted = [rhoknp.Document.from_knp(write_knp(*pair)) for pair in zip(sources, analyses, strict=True)]
    # Or rhoknp would relax every document's exophors by the entities of the last one parsed.
    rhoknp.cohesion.EntityManager.reset()
    expected, found = reference.score(gold, predicted), tallies(analyses, annotations)

    shared = expected.keys() & found.keys()
    assert len(shared) == measures
    for name in shared:
        assert (name, *found[name]) == (
            name,
            expected[name].tp,
            expected[name].tp_fp,
            expected[name].tp,
            expected[name].tp_fn,
        )
        assert 0 < found[name].f1 < 1
