"""Every kind of figure keeps its coverage where few games, or none, show what moves it.

Each case is a mix of usual games and a rare kind, so its true figure is known exactly.
"""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from balance.core.cells import Cell
from balance.core.experiment import Contrast, Experiment, tables_of
from balance.core.scorecard import Figure, Scorecard
from balance.stats.averages import averaged
from balance.stats.differences import measure_contrasts
from balance.stats.figures import PlayedCell

GAMES, BATCH = 1000, 20
# How many of the games are expected to be of the rare kind.
EXPECTED = (0.17, 0.5, 1, 1.6, 2, 3, 4, 5, 10, 30)
LEAST_COVERAGE = 0.94

MEAN = Figure("x", "mean", ("sums:total",), "sums:over", squares="sums:squares")
RATE, SHARE = replace(MEAN, kind="rate"), replace(MEAN, kind="share", per=12)
RATIO = replace(MEAN, kind="ratio", over_squares="sums:over_squares", cross="sums:cross")


def one_each(*totals):
    return [(total, 1) for total in totals]


ROUNDS, LONG = one_each(24, 27, 30, 33, 36), one_each(60, 70)
# The figure, the usual games and the rare ones. A game is its total, and what that is over.
FIGURES = {
    "rare rate": (RATE, one_each(0), one_each(1)),
    "nearly certain rate": (RATE, one_each(1), one_each(0)),
    "rare share": (SHARE, one_each(0), one_each(3, 3, 12)),
    "share that is nearly always tied": (SHARE, one_each(6), one_each(12)),
    "rare count": (replace(MEAN, per=2), one_each(0), one_each(1)),
    "count in clumps": (MEAN, one_each(0), one_each(1, 2, 6, 6)),
    "mean with a few long games": (MEAN, ROUNDS, LONG),
    "mean that seldom varies": (MEAN, one_each(15), one_each(4, 9)),
    "signed mean": (replace(MEAN, may_be_negative=True), one_each(5), one_each(-2, 3)),
    "mean over rare events": (RATIO, [(0, 0)], [(9, 1), (10, 1), (11, 1), (20, 1), (36, 2)]),
    "mean over events that seldom varies": (RATIO, [(0, 0), (1, 1), (2, 2)], [(4, 1)]),
    "share over events": (replace(RATIO, kind="ratio_share", per=12), [(0, 1), (0, 2)], [(12, 2)]),
}
# The figure, and the usual and rare pairs of games: one side's, and the other's.
DIFFERENCES = {
    "rate": (RATE, [(0, 1, 0, 1), (1, 1, 1, 1)], [(1, 1, 0, 1)]),
    "share": (SHARE, [(0, 1, 0, 1), (12, 1, 12, 1)], [(12, 1, 0, 1), (6, 1, 0, 1)]),
    "mean": (MEAN, [game * 2 for game in ROUNDS], [(35, 1, 30, 1), (50, 1, 30, 1)]),
    "rare count": (MEAN, [(0, 1, 0, 1)], [(2, 1, 0, 1), (6, 1, 0, 1)]),
    "mean over events": (RATIO, [(0, 0, 0, 0), (10, 1, 10, 1), (24, 2, 24, 2)], [(20, 1, 10, 1)]),
}


def mix(usual, rare, expected):
    """The kinds of game, and the chance of each."""
    part = expected / GAMES
    odds = [(1 - part) / len(usual)] * len(usual) + [part / len(rare)] * len(rare)
    return np.array([*usual, *rare]), np.array(odds)


def true_figure(figure, kinds, odds):
    total, over = odds @ kinds
    return total / over / figure.per


def counts_of(kinds, drawn):
    total, over = kinds.T
    sums = {"total": total, "over": over, "squares": total**2, "over_squares": over**2}
    sums["cross"] = total * over
    return {"sums": {name: int(drawn @ values) for name, values in sums.items()}}


def covered(bounds, truth):
    """Of the runs that give an interval."""
    low, high = np.array(bounds)[~np.isnan(bounds).any(axis=1)].T
    return np.mean((low <= truth + 1e-9) & (truth - 1e-9 <= high))


def columns_of(figure, counts):
    return PlayedCell(0, Cell({}, Scorecard(), None), counts).columns([figure])


def coverage_of_a_figure(figure, usual, rare, expected, repeats=4000):
    kinds, odds = mix(usual, rare, expected)
    runs = np.random.default_rng(1).multinomial(GAMES, odds, repeats)
    rows = [columns_of(figure, counts_of(kinds, drawn)) for drawn in runs]
    bounds = [(row["x_low"], row["x_high"]) for row in rows]
    return covered(bounds, true_figure(figure, kinds, odds))


def coverage_of_a_difference(figure, usual, rare, expected, searches=1, repeats=1000):
    kinds, odds = mix(usual, rare, expected)
    sides, batches = (kinds[:, :2], kinds[:, 2:]), GAMES // BATCH // searches
    cells = [Cell({}, Scorecard(figures=(figure,)), None)] * 2 * searches
    experiment = Experiment("compare", [Contrast(0, 1, "x")], 0.03, searches, BATCH, "")
    labels = list(map(str, range(batches)))

    def in_batches(side, drawn):
        tables = zip(tables_of("x"), (drawn @ side).T.tolist(), strict=True)
        batched = {name: dict(zip(labels, sums, strict=True)) for name, sums in tables}
        return counts_of(side, drawn.sum(axis=0)) | batched

    bounds = []
    for run in np.random.default_rng(1).multinomial(BATCH, odds, (repeats, searches, batches)):
        counts = [in_batches(side, drawn) for side in sides for drawn in run]
        played = [BATCH * batches] * len(cells)
        record = SimpleNamespace(cells=cells, counts=counts, games_played=played)
        (found,) = measure_contrasts(record, experiment)
        bounds.append(found.estimate[1:])
    ours, theirs = (true_figure(figure, side, odds) for side in sides)
    return covered(bounds, ours - theirs)


def coverage_of_an_average(figure, usual, rare, expected, shared_luck, repeats=1000):
    """Of four cells that play the very same games, or quite different ones."""
    kinds, odds = mix(usual, rare, expected)
    runs = np.random.default_rng(1).multinomial(GAMES, odds, (repeats, 4))
    cells = pd.DataFrame(
        {"run": number, "games": GAMES, **columns_of(figure, counts_of(kinds, drawn))}
        for number, run in enumerate(runs)
        for drawn in ([run[0]] * 4 if shared_luck else run)
    )
    bounds = averaged(cells, ["run"], ["x"])[["x_low", "x_high"]].to_numpy()
    return covered(bounds, true_figure(figure, kinds, odds))


def coverage_of_a_quantile(quantile, games, repeats=2000):
    """Of lengths that are seldom equal, which leaves the interval no slack."""
    figure = Figure("x", "median", ("lengths",), "sums:over", quantile=quantile)
    bounds = []
    for run in np.random.default_rng(1).integers(10**6, size=(repeats, games)):
        lengths = dict(zip(*np.unique_counts(run), strict=True))
        row = columns_of(figure, {"lengths": lengths, "sums": {"over": games}})
        bounds.append((row["x_low"], row["x_high"]))
    return covered(bounds, quantile * 10**6)


@pytest.mark.parametrize("name", FIGURES)
def test_figures(name):
    for expected in EXPECTED:
        assert coverage_of_a_figure(*FIGURES[name], expected) >= LEAST_COVERAGE, expected


@pytest.mark.parametrize("searches", [1, 5])
@pytest.mark.parametrize("name", DIFFERENCES)
def test_differences_of_sides_that_seldom_part(name, searches):
    for expected in (1, 3, 10):
        found = coverage_of_a_difference(*DIFFERENCES[name], expected, searches)
        assert found >= LEAST_COVERAGE, expected


@pytest.mark.parametrize("shared_luck", [False, True])
@pytest.mark.parametrize("name", ["rare rate", "count in clumps"])
def test_averages_over_cells(name, shared_luck):
    for expected in (0.17, 1, 5):
        found = coverage_of_an_average(*FIGURES[name], expected, shared_luck)
        assert found >= LEAST_COVERAGE, expected


@pytest.mark.parametrize(("quantile", "games"), [(0.5, 6), (0.5, 100), (0.9, 36), (0.9, 100)])
def test_quantiles(quantile, games):
    assert coverage_of_a_quantile(quantile, games) >= LEAST_COVERAGE
