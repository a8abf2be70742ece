import pytest

from entpas.japanese.scoring.bootstrap import compare_tallies
from entpas.japanese.scoring.calibration import expected_calibration_error
from entpas.japanese.scoring.tally import HIT, Tally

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
