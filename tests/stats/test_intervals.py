import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from balance.stats import intervals


@pytest.mark.parametrize(("hits", "games"), [(0, 1), (0, 50), (81, 263), (50, 50), (11, 10**6)])
def test_rates_have_wilsons_interval(hits, games):
    expected = stats.binomtest(hits, games).proportion_ci(method="wilson")
    assert intervals.rate(hits, games) == pytest.approx((hits / games, *expected), abs=1e-12)


@pytest.mark.parametrize("hits", [1, 7, 10])
def test_a_rare_rate_has_the_exact_bound_on_the_side_of_its_end(hits):
    test = stats.binomtest(hits, 1000)
    low, high = test.proportion_ci().low, test.proportion_ci(method="wilson").high
    assert intervals.rate(hits, 1000)[1:] == pytest.approx((low, high))
    assert intervals.rate(1000 - hits, 1000)[1:] == pytest.approx((1 - high, 1 - low))


def test_a_tiny_interval_is_not_rounded_away():
    assert intervals.rate(0, 10**9).columns("x")["x_high"] == pytest.approx(3.84e-9)


@pytest.mark.parametrize("wins", [0, 30, 100])
def test_a_share_without_ties_is_a_rate(wins):
    assert intervals.share(12 * wins, 144 * wins, 100, 12) == intervals.rate(wins, 100)


def test_a_share_with_ties_has_the_spread_of_its_games():
    twelfths = np.repeat([0, 4, 6, 12], [30_000, 20_000, 40_000, 10_000])
    share = intervals.share(int(twelfths.sum()), int((twelfths**2).sum()), len(twelfths), 12)
    assert share.high - share.low == pytest.approx(2 * 1.96 * stats.sem(twelfths / 12), rel=1e-3)


def mean_of(sample, **options):
    return intervals.ratio(sums_of(sample, [1] * len(sample)), **options)


def test_a_mean_of_many_games_has_students_interval():
    sample = [20, 22, 25, 31, 40] * 4000
    value, low, high = mean_of(sample)
    expected = stats.ttest_1samp(sample, 0).confidence_interval()
    assert value == 27.6
    assert low < expected.low and expected.high < high
    assert high - low == pytest.approx(expected.high - expected.low, rel=0.002)


def test_a_count_that_was_never_seen_has_poissons_bound_for_its_clumps():
    clumps = stats.chi2.isf(0.025, 2) / 2
    assert mean_of([0] * 1000, unit=6) == pytest.approx((0, 0, 6 * clumps / 1000))


@pytest.mark.parametrize("games", [6, 7, 17, 100, 1001])
def test_medians_lie_between_the_right_order_statistics(games):
    sample = [rank * rank // 40 for rank in range(games)]
    expected = stats.quantile_test(sample).confidence_interval()
    assert intervals.quantile(Counter(sample)) == (np.median(sample), *expected)


def test_too_few_games_give_no_interval():
    assert math.isnan(mean_of([5]).high)
    assert math.isnan(intervals.quantile({3: 5}).high)


def sums_of(totals, events):
    totals, events = np.asarray(totals), np.asarray(events)
    parts = (totals, events, totals**2, events**2, totals * events)
    return intervals.RatioSums(*(int(part.sum()) for part in parts))


def test_a_mean_that_may_be_negative_is_not_cut_off_at_zero():
    sample = [-3, -1, 0, 2] * 5000
    expected = stats.ttest_1samp(sample, 0).confidence_interval()
    assert mean_of(sample, may_be_negative=True) == pytest.approx((-0.5, *expected), abs=1e-4)


def test_a_ratio_with_one_event_a_game_is_a_share():
    found = intervals.ratio_share(sums_of([12, 12, 0, 0, 0] * 10, [1] * 50), 12)
    wins = stats.binomtest(20, 50).proportion_ci(method="wilson")
    assert found == pytest.approx((0.4, *wins))


def test_events_that_move_together_count_once():
    """Three alike in each game, and games with none, tell no more than one in each."""
    sample = np.array([20, 22, 25, 31, 40] * 20)
    tripled = sums_of([*3 * sample, 0, 0], [3] * 100 + [0, 0])
    assert intervals.ratio(tripled) == pytest.approx(tuple(mean_of(sample)), abs=0.001)


def test_ratios_cover_the_truth_nineteen_times_in_twenty():
    luck, covered = np.random.default_rng(1), np.zeros(2)
    for _ in range(2000):
        events = luck.poisson(1.5, 300)
        lengths = intervals.ratio(sums_of(events * luck.geometric(0.25, 300), events))
        wins = intervals.ratio_share(sums_of(12 * events * (luck.random(300) < 0.3), events), 12)
        covered += (lengths.low < 4 < lengths.high, wins.low < 0.3 < wins.high)
    assert covered / 2000 == pytest.approx([0.95, 0.95], abs=0.02)


def test_a_ratio_of_few_events_claims_little():
    assert math.isnan(intervals.ratio(sums_of([14, 0, 0], [2, 0, 0])).high)
    never = intervals.ratio_share(sums_of([0] * 9, [1] * 4 + [0] * 5), 12)
    assert never == pytest.approx((0, *stats.binomtest(0, 4).proportion_ci(method="wilson")))


def test_a_ninth_decile_is_bracketed_as_often_as_promised():
    value, low, high = intervals.quantile(Counter(range(1, 201)), 0.9)
    assert value == 180.5
    # The order statistics at these ranks bracket it if this many of the games fall below it.
    assert 0.95 <= stats.binom.cdf(high - 1, 200, 0.9) - stats.binom.cdf(low - 1, 200, 0.9) < 0.98
    assert math.isnan(intervals.quantile(Counter(range(30)), 0.9).high)
