"""Playing more games until there is a verdict gives a false one in at most 5% of tries."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from balance.commands.ladder.result import Ladder
from balance.core.scorecard import Panel, Scorecard
from balance.stats.differences import BatchSums, paired_difference
from balance.stats.intervals import Estimate, rate
from balance.stats.verdicts import LOOKS, lies_between, looks_allowed, verdict, verdicts

REPEATS, BATCH, MARGIN = 2000, 20, 0.03
DOUBLING = [100 * 2**step for step in range(9)]
SMALL_STEPS = list(range(500, 20_001, 500))


def followed(judge, tries, repeats=REPEATS):
    """How often each verdict is the first. `judge` gives those of some repeats at one try."""
    going, found = np.arange(repeats), Counter()
    for size in tries:
        if len(going):
            given = np.array(judge(going, size))
            found.update(given[given != "inconclusive"].tolist())
            going = going[given == "inconclusive"]
    return Counter({name: count / repeats for name, count in found.items()})


def compared(gap, tries, luck=0.0, margin=MARGIN):
    """Each try is its searches, and the games of each. It holds the games of the one before."""
    chance, (searches, games) = np.random.default_rng(1), tries[-1]
    odds = 0.5 + gap + chance.normal(0, luck, (REPEATS, searches, 1))
    shape = (REPEATS, searches, games // BATCH)
    wins = [chance.binomial(BATCH, side, shape).astype(np.int8) for side in (odds, 0.5)]

    def judge(which, size):
        sides = [side[which, : size[0], : size[1] // BATCH].astype(float) for side in wins]
        found = paired_difference(*(BatchSums(side, np.full_like(side, BATCH)) for side in sides))
        return [
            verdict(Estimate(value, value - half, value + half), p, margin, looks_allowed(size[0]))
            for value, half, p in zip(found.value, found.half_width, found.p, strict=True)
        ]

    return followed(judge, tries)


def held(tries):
    return [(1, games) for games in tries]


def of_one_rate(truth, tries, judge):
    steps = np.diff([0, *tries])
    wins = np.random.default_rng(1).binomial(steps, truth, (REPEATS, len(tries))).cumsum(axis=1)

    def judged(which, games):
        return [judge(rate(hits, games)) for hits in wins[which, tries.index(games)].tolist()]

    return followed(judged, tries)


def on_the_ladder(share):
    return verdicts([Estimate(*(number - 0.5 for number in share))], looks=LOOKS)[0]


def against_a_target(level):
    within = lies_between(level, 0.5 - MARGIN, 0.5 + MARGIN)
    return {True: "met", False: "missed", None: "inconclusive"}[within]


@pytest.mark.parametrize("tries", [DOUBLING, SMALL_STEPS])
def test_equal_sides_are_seldom_called_different(tries):
    found = compared(0, held(tries))
    assert found["different"] <= 0.05
    assert found["equivalent"] >= 0.95


def test_nor_with_a_margin_too_small_to_end_it():
    assert compared(0, held(DOUBLING), margin=0.001)["different"] <= 0.05


@pytest.mark.parametrize("luck", [0, 0.02, 0.08])
def test_nor_as_searches_are_added(luck):
    assert compared(0, [(5 * 2**step, 400) for step in range(5)], luck)["different"] <= 0.05


@pytest.mark.parametrize(("gap", "least"), [(MARGIN, 0.93), (0.05, 0.99)])
def test_a_difference_that_matters_is_found(gap, least):
    assert compared(gap, held(DOUBLING))["different"] >= least


def test_a_difference_at_the_margin_is_seldom_called_equivalent():
    assert compared(MARGIN, held(DOUBLING))["equivalent"] <= 0.05


def test_the_ladder():
    assert of_one_rate(0.5, DOUBLING, on_the_ladder)["different"] <= 0.05
    assert of_one_rate(0.55, DOUBLING, on_the_ladder)["different"] >= 0.99


def test_a_threshold_is_seldom_passed_by_luck():
    found = of_one_rate(0.5 + MARGIN, DOUBLING, against_a_target)
    assert max(found["met"], found["missed"]) <= 0.05
    assert of_one_rate(0.51, DOUBLING, against_a_target)["met"] >= 0.99


@pytest.mark.parametrize(("wins", "wanted"), [(535, "inconclusive"), (550, "stronger")])
def test_the_ladder_asks_more_than_one_look_would(wins, wanted):
    """These are 2.2 and 3.2 standard errors from even."""
    row = {"cell": 0, "bot": "a", "opponent": "b", "games": 1000, "fair": 0.5}
    cell = SimpleNamespace(scorecard=Scorecard(panels=(Panel("", ("share",), fair="fair"),)))
    results = pd.DataFrame([row | rate(wins, 1000).columns("share")])
    run = SimpleNamespace(results=results, axes=[], record=SimpleNamespace(cells=[cell]))
    assert list(Ladder(run).results["verdict"]) == [wanted]
