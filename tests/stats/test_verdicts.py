import pytest

from balance.stats.intervals import Estimate
from balance.stats.verdicts import holm, p_value, verdicts


def around(value, half):
    return Estimate(value, value - half, value + half)


def test_an_interval_that_just_touches_zero_has_p_of_five_percent():
    assert p_value(around(0.1, 0.1)) == pytest.approx(0.05)
    assert p_value(Estimate(-0.1, -0.5, 0.0)) == pytest.approx(0.05)
    assert p_value(around(0, 0.1)) == 1


def test_holm_multiplies_by_the_tests_left_and_never_steps_down():
    assert holm([0.04, 0.01, 0.03, 0.005]) == pytest.approx([0.06, 0.03, 0.06, 0.02])
    assert holm([0.9, 0.8]) == [1, 1]


def test_the_three_verdicts():
    found = verdicts([around(0.10, 0.02), around(0.01, 0.005), around(0.02, 0.05)])
    assert found == ["different", "equivalent", "inconclusive"]


def test_a_narrow_finding_does_not_survive_many_comparisons():
    narrow = around(0.11, 0.10)
    assert verdicts([narrow]) == ["different"]
    assert verdicts([narrow, *[around(0, 0.1)] * 9])[0] == "inconclusive"
