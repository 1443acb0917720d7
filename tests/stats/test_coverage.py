"""95% intervals cover the truth, and are no wider than they need be, on 10,000 repeats."""

import numpy as np
import pytest
from scipy.special import stdtrit

from balance.stats import intervals
from balance.stats.differences import BatchSums, paired_difference
from balance.stats.precision import first_look, next_games

REPEATS = 10_000
RATES = (0.05, 0.2, 0.5, 0.8, 0.95)
BATCH = 20
SEARCHES = 5


@pytest.fixture
def chance():
    return np.random.default_rng(1)


def check(value, low, high, truth, slack=1.06):
    """What is needed is the width that would hold just 95% of the estimates."""
    assert np.mean((low <= truth) & (truth <= high)) >= 0.94
    assert np.mean(high - low) / 2 <= slack * intervals.Z * np.std(value)


def each(function, *columns):
    """Repeats often agree, so each distinct row is worked out once."""
    rows, places = np.unique(np.column_stack(columns), axis=0, return_inverse=True)
    return np.array([function(*row) for row in rows.tolist()])[places.ravel()].T


def rate_of(hits, games):
    return each(intervals.rate, hits, np.full(len(hits), games))


def share_of(outcomes, games):
    """A sole win counts 2, and a tie 1."""
    sums = outcomes @ [2, 1, 0], outcomes @ [4, 1, 0]
    return each(lambda total, squares: intervals.share(total, squares, games, 2), *sums)


def wins_and_ties(share):
    ties = min(share, 1 - share) / 2
    return [share - ties / 2, ties, 1 - share - ties / 2]


def batches_of_pairs(chance, rate, parted, gaps, batches):
    """Wins by batch, of two sides that part in some games. `gaps` has each search's true gap."""
    only_theirs = parted * rate * (1 - rate) + np.maximum(-gaps, 0)
    only_ours = only_theirs + gaps
    both = rate - only_theirs
    odds = np.stack([both, only_ours, only_theirs, 1 - rate - only_ours], -1).clip(0)
    odds /= odds.sum(-1, keepdims=True)
    drawn = chance.multinomial(BATCH, odds[..., None, :], (*gaps.shape, batches))
    return np.stack([drawn[..., 0] + drawn[..., 1], drawn[..., 0] + drawn[..., 2]]).astype(float)


def paired(wins):
    games = np.broadcast_to(float(BATCH), wins[0].shape)
    return paired_difference(BatchSums(wins[0], games), BatchSums(wins[1], games))


def bounds(found):
    return found.value, found.value - found.half_width, found.value + found.half_width


def under_the_rule(look, target, searches=1, cap=10**6):
    """`look(which, games)` gives those repeats' value, bounds and shuffle after so many games."""
    games = np.full(REPEATS, first_look(searches))
    going, found = np.ones(REPEATS, bool), np.empty((3, REPEATS))
    while going.any():
        now = games[going].min()
        which = np.flatnonzero(going & (games == now))
        value, low, high, shuffle = look(which, now)
        found[:, which] = value, low, high
        half = np.maximum(value - low, high - value)
        more = next_games(now, half, half if shuffle is None else shuffle, target)
        games[which] = more.clip(max=cap)
        going[which] = games[which] > now
    return found, games


@pytest.mark.parametrize("rate", RATES)
def test_rates(chance, rate):
    check(*rate_of(chance.binomial(1000, rate, REPEATS), 1000), rate)


@pytest.mark.parametrize("share", RATES)
def test_shares_with_ties(chance, share):
    check(*share_of(chance.multinomial(1000, wins_and_ties(share), REPEATS), 1000), share)


@pytest.mark.parametrize("parted", [0.1, 0.9])
@pytest.mark.parametrize("rate", RATES)
def test_paired_differences(chance, rate, parted):
    wins = batches_of_pairs(chance, rate, parted, np.full((REPEATS, 1), 0.004), 100)
    check(*bounds(paired(wins)), 0.004, slack=1.08)


@pytest.mark.parametrize("gap", [0.0005, 0.0015, 0.003])
def test_sides_that_hardly_ever_part(chance, gap):
    _, low, high = bounds(paired(batches_of_pairs(chance, 0.5, 0, np.full((REPEATS, 1), gap), 100)))
    assert np.mean((low <= gap) & (gap <= high)) >= 0.94


@pytest.mark.parametrize("luck", [0, 0.012])
@pytest.mark.parametrize("rate", RATES)
def test_differences_that_span_searches(chance, rate, luck):
    gaps = chance.normal(0.002, luck, (REPEATS, SEARCHES))
    found = paired(batches_of_pairs(chance, rate, 0.3, gaps, 25))
    # Five searches say little of their own spread, which Student's interval pays for.
    check(*bounds(found), 0.002, slack=stdtrit(SEARCHES - 1, 0.975) / intervals.Z)


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("rate", RATES)
def test_rates_and_shares_under_precision(chance, rate, ties):
    odds = wins_and_ties(rate) if ties else [rate, 0, 1 - rate]
    outcomes, played = np.zeros((REPEATS, 3), int), np.zeros(REPEATS, int)

    def look(which, games):
        outcomes[which] += chance.multinomial(games - played[which], odds)
        played[which] = games
        return *share_of(outcomes[which], int(games)), None

    (value, low, high), games = under_the_rule(look, 0.005)
    check(value, low, high, rate)
    assert np.maximum(value - low, high - value).max() <= 0.005
    variance = odds[0] + odds[1] / 4 - rate**2
    assert games.mean() <= 1.25 * variance * (intervals.Z / 0.005) ** 2


@pytest.mark.parametrize(
    ("rate", "searches", "luck"),
    [(0.05, 1, 0), (0.5, 1, 0), (0.95, 1, 0), (0.05, 5, 0), (0.95, 5, 0.004), (0.5, 5, 0.01)],
)
def test_differences_under_precision(chance, rate, searches, luck):
    # The two sides part equally often at every rate, so that each takes a few looks.
    parted, target = 0.02 / (rate * (1 - rate)), 0.007 if searches == 1 else 0.009
    gaps = chance.normal(0.002, luck, (REPEATS, searches))
    wins, played = np.zeros((2, REPEATS, searches, 400), np.int8), np.zeros(REPEATS, int)

    def look(which, games):
        end = games // BATCH
        for start in np.unique(played[which]):
            some = which[played[which] == start]
            more = batches_of_pairs(chance, rate, parted, gaps[some], end - start)
            wins[:, some, :, start:end] = more
        played[which] = end
        found = paired(wins[:, which, :, :end].astype(float))
        return *bounds(found), found.shuffle_half_width

    (value, low, high), games = under_the_rule(look, target, searches, cap=400 * BATCH)
    check(value, low, high, 0.002, slack=1.06 if searches == 1 else 1.42)
    assert games.min() * searches >= 2_000
    assert games.mean() > first_look(searches)
    if not luck:
        assert np.mean(high - value <= target) > 0.99
