"""A rate is a fact about a bot, so the bots must be as strong as their names say."""

import pytest

from balance.resident_evil.simulate import play, prepare
from benchmarks.strength import best_novice, bot, duel, homebody, share_of, unfinished_rate
from tests.resident_evil.setups import make_setup


def test_expert_beats_novice_at_the_threshold_that_suits_novice_best():
    novice = best_novice(games=150)
    won = share_of(duel(bot("expert"), novice, 1000))
    assert won.low > 0.70, f"against a novice that explores from {novice.explore_from}"


def test_expert_beats_a_bot_that_never_explores():
    assert duel(homebody(), homebody(), 20)["totals"]["explores"] == 0
    assert share_of(duel(bot("expert"), homebody(), 500)).low > 0.90


@pytest.mark.parametrize("goal", ["compete", "clear"])
def test_expert_finishes_its_games(goal):
    counts = play(prepare(make_setup(goal=goal)), 2, 0, 1000)
    assert unfinished_rate(counts).high < 0.01


def test_novice_beats_random():
    assert share_of(duel(bot("novice"), bot("random"), 500)).low > 0.5
