"""Under `clear`, a search's score ranks strategies as their win rates do."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from balance.resident_evil.engine.limits import MAX_ROUNDS
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.learning.search.arena import Ground, Trial
from benchmarks.tables import in_own_mode

CLOCK = 24
GROUND = Ground(replace(in_own_mode("neophyte", "clear"), round_limit=CLOCK), {})
SURVIVES = None


def score(boss_rounds, kills_each=20, strict=False):
    lengths = np.zeros((len(Ending), MAX_ROUNDS + 1), int)
    for last in filter(None, boss_rounds):
        lengths[Ending.WIN if last <= CLOCK else Ending.LATE, last] += 1
    games = len(boss_rounds)
    tally = SimpleNamespace(kills=kills_each * games)
    return GROUND._cleared(tally, lengths, Trial(None, None, 0, games, strict)) / games


@pytest.mark.parametrize("strict", [False, True])
def test_more_wins_beat_fewer_but_earlier_ones(strict):
    steady, hasty = [22] * 10, [15] * 8 + [SURVIVES] * 2
    assert score(steady, strict=strict) > score(hasty, strict=strict)


@pytest.mark.parametrize("strict", [False, True])
def test_a_few_wins_beat_many_near_misses(strict):
    bold, late = [20] * 2 + [SURVIVES] * 8, [28] * 10
    assert score(bold, strict=strict) > score(late, strict=strict)


def test_a_boss_scores_more_the_sooner_it_dies_and_least_if_it_survives():
    scores = [score([last]) for last in (*range(15, 31), SURVIVES)]
    assert (np.diff(scores) < 0).all()


def test_kills_guide_a_strategy_that_never_wins_but_decide_no_playoff():
    assert score([SURVIVES], 20) > score([SURVIVES], 10)
    assert score([SURVIVES], 20, strict=True) == 0
