"""The rules that flag a card and call a price fair, on made-up figures."""

import math

import pandas as pd
import pytest

from balance.commands.cards.result import flag
from balance.commands.price.findings import conclusion, unsure_verdicts
from balance.commands.price.result import with_verdicts


@pytest.mark.parametrize(
    ("cost", "loss", "gain", "half", "wanted"),
    [
        (20, 0.20, 0.10, 0.02, "must-buy"),
        (20, 0.20, -0.10, 0.02, ""),
        (20, 0.12, 0.10, 0.10, ""),
        (20, 0.06, 0.10, 0.02, ""),
        (20, 0.00, -0.02, 0.02, "dead"),
        (20, 0.00, -0.10, 0.05, ""),
        # One of two equal strong cards, and the same card priced out of reach.
        (50, 0.00, 0.10, 0.02, "replaceable"),
        (200, 0.00, 0.10, 0.02, "dead"),
        (20, math.nan, math.nan, math.nan, ""),
    ],
)
def test_a_flag_needs_both_experiments(cost, loss, gain, half, wanted):
    row = {"cost": cost}
    for test, value in (("barred_loss", loss), ("free_gain", gain)):
        row |= {test: value, f"{test}_low": value - half, f"{test}_high": value + half}
    assert flag(row, margin=0.03) == wanted


@pytest.mark.parametrize(
    ("edges", "words"),
    [
        ([0.3, 0.09, 0.05, 0.0], "Fair price: 10 to 20."),
        # One lucky cost does not split the range, or make one.
        ([0.3, 0.08, 0.11, 0.0], "Fair price: 10 to 20."),
        ([0.0, 0.0, 0.0, 0.04], "too little edge even at 0. Change what it does."),
        ([0.3, 0.2, 0.08, 0.05], "Fair price: 20 to 30. It may reach higher: widen --costs."),
        ([0.3, 0.2, 0.0, 0.0], "too cheap at 10, and too expensive at 20."),
        ([0.3, 0.3, 0.3, 0.2], "too cheap even at 30. Raise --costs."),
        ([], "stopped before any cost was played."),
    ],
)
def test_the_fair_range(edges, words):
    frame = pd.DataFrame({"cost": range(0, 10 * len(edges), 10), "edge": edges})
    frame["bought_per_game"] = 0
    assert conclusion(with_verdicts(frame, floor=0.03, ceiling=0.10)).endswith(words)


@pytest.mark.parametrize(
    ("half", "where"),
    [(0.005, []), (0.02, ["10"]), (0.04, ["10, 20 and 30"]), (0.3, ["every cost"])],
)
def test_a_verdict_that_its_interval_does_not_settle_is_called_unsure(half, where):
    edge = pd.Series([0.3, 0.09, 0.06, 0.0])
    frame = pd.DataFrame(
        {"cost": [0, 10, 20, 30], "edge": edge, "edge_low": edge - half, "edge_high": edge + half}
    ).assign(bought_per_game=0)
    said = [
        text.partition(", as")[0]
        for text in unsure_verdicts(with_verdicts(frame, 0.03, 0.10), 0.03, 0.10)
    ]
    assert said == [f"The verdict is unsure at {costs}" for costs in where]


def test_a_card_that_the_bots_keep_buying_is_neither_too_expensive_nor_dead():
    edges = pd.DataFrame({"cost": [70, 80, 90], "edge": 0.01, "bought_per_game": [2.5, 1.8, 0.1]})
    assert list(with_verdicts(edges, 0.03, 0.10)["verdict"]) == ["fair", "fair", "too dear"]
    small = {
        f"{test}{end}": 0.0
        for test in ("barred_loss", "free_gain")
        for end in ("", "_low", "_high")
    }
    flags = [flag(small | {"cost": 70}, 0.03, bought) for bought in (2.5, 0.1)]
    assert flags == ["replaceable", "dead"]
