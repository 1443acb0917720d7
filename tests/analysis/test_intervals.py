import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from balance.analysis import intervals


@pytest.mark.parametrize(("hits", "games"), [(0, 1), (0, 50), (81, 263), (50, 50), (7, 10**6)])
def test_rates_have_wilsons_interval(hits, games):
    expected = stats.binomtest(hits, games).proportion_ci(method="wilson")
    assert intervals.rate(hits, games) == pytest.approx((hits / games, *expected), abs=1e-12)


@pytest.mark.parametrize("wins", [0, 30, 100])
def test_a_share_without_ties_is_a_rate(wins):
    assert intervals.share(12 * wins, 144 * wins, 100, 12) == intervals.rate(wins, 100)


def test_a_share_with_ties_has_the_spread_of_its_games():
    twelfths = np.repeat([0, 4, 6, 12], [30_000, 20_000, 40_000, 10_000])
    share = intervals.share(int(twelfths.sum()), int((twelfths**2).sum()), len(twelfths), 12)
    assert share.high - share.low == pytest.approx(2 * 1.96 * stats.sem(twelfths / 12), rel=1e-3)


def test_means_have_students_interval():
    sample = [20, 22, 25, 31, 40]
    expected = stats.ttest_1samp(sample, 0).confidence_interval()
    estimate = intervals.mean(sum(sample), sum(x * x for x in sample), len(sample))
    assert estimate == pytest.approx((27.6, *expected))


@pytest.mark.parametrize("games", [6, 7, 17, 100, 1001])
def test_medians_lie_between_the_right_order_statistics(games):
    sample = [rank * rank // 40 for rank in range(games)]
    expected = stats.quantile_test(sample).confidence_interval()
    assert intervals.median(Counter(sample)) == (np.median(sample), *expected)


def test_too_few_games_give_no_interval():
    assert math.isnan(intervals.mean(5, 25, 1).high)
    assert math.isnan(intervals.median({3: 5}).high)
