import json

import pytest

from entpas.japanese.scoring.bootstrap import compare_tallies
from entpas.japanese.scoring.calibration import expected_calibration_error
from entpas.tally import HIT, Tally
from tests.support import DEV

WRONG = Tally(0, 1, 0, 1)


def test_calibration_error_weighs_each_bin_by_its_answers():
    assert expected_calibration_error([(0.75, True)] * 3 + [(0.75, False)]) == pytest.approx(0)
    # Too sure by 0.45 on two answers, and too unsure by 0.75 on one.
    assert expected_calibration_error([(0.95, True), (0.95, False), (0.25, True)]) == pytest.approx((0.9 + 0.75) / 3)


def test_a_steady_gain_is_significant_and_an_even_trade_is_not():
    gain = compare_tallies([HIT] * 80 + [WRONG] * 20, [HIT] * 60 + [WRONG] * 40)
    assert gain.difference == pytest.approx(0.2)
    assert (gain.low, gain.high) == pytest.approx((0.2 - 1.96 * 0.04, 0.2 + 1.96 * 0.04), abs=0.015)  # binomial
    assert gain.p < 0.01
    trade = compare_tallies([HIT, WRONG] * 50, [WRONG, HIT] * 50)
    assert trade.low < trade.difference == 0 < trade.high
    assert trade.p > 0.9


@pytest.mark.parametrize(("wins", "losses", "ties", "p"), [(3, 0, 0, 2 / 8), (3, 0, 97, 2 / 8), (7, 1, 0, 18 / 256)])
def test_the_p_of_a_few_documents_is_that_of_tossing_a_coin_for_each(wins, losses, ties, p):
    ours, theirs = [HIT] * wins + [WRONG] * losses, [WRONG] * wins + [HIT] * losses
    assert compare_tallies(ours + [HIT] * ties, theirs + [HIT] * ties).p == p


def test_three_documents_rule_out_no_difference():
    unlabelled = [Tally()] * 50
    assert compare_tallies([HIT] * 3 + unlabelled, [WRONG] * 3 + unlabelled)[:3] == (1, -1, 1)


def test_a_measure_with_no_labels_gets_no_figure(entpas, tmp_path):
    (file := tmp_path / "corrected.txt").write_text("太郎はパンを買って［太郎が］［パンを］食べた。", encoding="utf-8")
    errors = json.loads(entpas("score", file, "--output", "json"))["calibration_error"]
    assert errors["coreference"] is None
    assert errors["arguments"] > 0
    assert entpas("score", file).endswith(f"Calibration error: {errors['arguments']:.3f} for arguments\n")
    assert ["zar_ガ２", "-", "-", "-", "0"] in map(str.split, entpas("score", DEV).splitlines())
