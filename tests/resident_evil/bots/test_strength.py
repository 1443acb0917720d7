"""A rate is a fact about a bot, so the bots must be as strong as their names say."""

import pytest

from benchmarks.strength import MODES, best_novice, homebody
from benchmarks.tables import bot, duel, ending_rate, in_own_mode, table

NEOPHYTE = in_own_mode("neophyte")


def against_the_best_novice(scenario):
    setup = in_own_mode(scenario)
    return duel(setup, bot("expert", setup), best_novice(setup, games=100), 1500)


@pytest.mark.parametrize("mode", ["Story", "Mercenary", "Versus", "Outbreak"])
def test_in_each_mode_expert_beats_novice_at_the_threshold_that_suits_novice_best(mode):
    scenario, target = MODES[mode]
    assert against_the_best_novice(scenario).low > target


@pytest.mark.parametrize("modification", ["Partners", "Skills"])
def test_with_each_modification_expert_is_still_the_stronger(modification):
    scenario, _ = MODES[modification]
    assert against_the_best_novice(scenario).low > 0.5


def test_expert_beats_a_bot_that_never_explores():
    idle = homebody(NEOPHYTE)
    assert table(NEOPHYTE, [idle, idle], 20)["totals"]["explores"] == 0
    assert duel(NEOPHYTE, bot("expert", NEOPHYTE), idle, 500).low > 0.90


@pytest.mark.parametrize(
    ("scenario", "goal"), [("neophyte", "clear"), *((s, "compete") for s, _ in MODES.values())]
)
def test_expert_finishes_its_games(scenario, goal):
    setup = in_own_mode(scenario, goal)
    counts = table(setup, [bot("expert", setup)] * 2, 1000)
    assert ending_rate(counts, "unfinished").high < 0.01


def test_novice_beats_random():
    assert duel(NEOPHYTE, bot("novice", NEOPHYTE), bot("random", NEOPHYTE), 500).low > 0.5


def test_only_a_bot_that_stalls_is_counted_as_stalling():
    def stalled(**changes):
        counts = table(NEOPHYTE, [bot("expert", NEOPHYTE, **changes)] * 2, 200)
        return counts["totals"]["stalled_games"]

    assert stalled() > 0
    assert stalled(stalls=False) == 0
