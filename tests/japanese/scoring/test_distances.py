from dataclasses import replace
from functools import cache

import pytest

from entpas import load_japanese
from entpas.japanese.analysis import Analysis, Argument, ArgumentKind, Entity, Exophor, Predicate
from entpas.japanese.corpora.labelled import LabelledText
from entpas.japanese.scoring.distances import ALL, EXOPHORA, judge_by_distance
from entpas.japanese.scoring.spans import judge_spans
from entpas.tally import FALSE_ALARM, HIT, MISS, Tally

TEXT = "猫が来た。犬が鳴いた。雨が降った。風が吹いた。日が暮れた。寝た。"
CAT, DOG, WIND, SUN, SLEPT = 0, 2, 6, 8, 10


@cache
def document():
    parsed = load_japanese()(TEXT).document
    assert [parsed.phrases[at].content for at in (CAT, DOG, WIND, SUN, SLEPT)] == ["猫", "犬", "風", "日", "寝た"]
    return parsed


def judge(ours, theirs, entities=()):
    def with_subject(referent):
        kind = ArgumentKind.EXOPHORA if isinstance(referent, Exophor) else ArgumentKind.INTER
        return Analysis(document(), (Predicate(SLEPT, (Argument("ガ", referent, kind),)),), ())

    analysis, labelled = with_subject(ours), replace(LabelledText.of_analysis(with_subject(theirs)), entities=entities)
    tallies = judge_by_distance(analysis, labelled)
    assert tallies.pop(ALL) == judge_spans(analysis, labelled)["zar"]
    return {group: tally for group, tally in tallies.items() if tally != Tally()}


@pytest.mark.parametrize(
    ("subject", "group"),
    [(SUN, "1"), (WIND, "2 to 4"), (DOG, "2 to 4"), (CAT, "5 and more"), (Exophor.AUTHOR, EXOPHORA)],
)
def test_a_right_answer_counts_at_its_distance(subject, group):
    assert judge(subject, subject) == {group: HIT}


def test_a_wrong_answer_is_a_false_alarm_at_its_distance_and_a_miss_at_the_right_one_s():
    assert judge(SUN, CAT) == {"1": FALSE_ALARM, "5 and more": MISS}


def test_the_distance_is_to_the_entity_s_nearest_mention():
    assert judge(CAT, CAT, (Entity((CAT, SUN)),)) == {"1": HIT}
