from dataclasses import replace

import numpy as np

from balance.compiled.records import dtype_of
from balance.resident_evil.bots.network import PracticeGame
from balance.resident_evil.engine.ending import WHOLE_WIN
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.learning.rewards import rewards_of
from tests.resident_evil.setups import make_setup

CLEAR = replace(make_setup(), round_limit=30)


def reward(ending, rounds, setup=CLEAR, mansion_left=0, **attempt):
    games = np.zeros(1, dtype_of(PracticeGame))
    games["ending"], games["rounds"], games["mansion_left"] = ending, rounds, mansion_left
    for name, value in attempt.items():
        games["attempts"][name] = value
    return rewards_of(setup, games)[0, 0]


def test_a_boss_is_worth_more_the_sooner_it_dies_and_least_if_it_survives():
    rewards = [
        reward(Ending.WIN, 22),
        reward(Ending.WIN, 30),
        reward(Ending.LATE, 31),
        reward(Ending.LATE, 38),
        reward(Ending.UNFINISHED, 38, mansion_left=1),
        reward(Ending.WIPE, 20, mansion_left=25),
    ]
    assert all(np.diff(rewards) < 0)


def test_one_win_and_one_loss_beat_two_near_misses():
    assert reward(Ending.WIN, 30) + reward(Ending.WIPE, 9, mansion_left=30) > 2 * reward(
        Ending.LATE, 31
    )


def test_a_fall_is_minded():
    assert reward(Ending.WIN, 30, falls=1) < reward(Ending.WIN, 30)


def test_a_rival_would_rather_win_without_the_boss_than_lose_with_it():
    setup = make_setup(goal="compete")
    won = [reward(end, 20, setup, share=WHOLE_WIN) for end in (Ending.WIN, Ending.WIPE)]
    assert won[0] > won[1] > reward(Ending.WIN, 20, setup)
