"""What a game's result is worth to a player who is learning. A win is worth 1."""

from typing import Any

import numpy as np

from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.ending import WHOLE_WIN
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.simulator.tally import WHOLE_LEAD

# These guide a player who seldom wins, or who always does.
_A_ROUND_SAVED, _MOST_SAVED = 0.01, 10
_WHOLE_MANSION, _JUST_LATE, _ROUNDS_TO_FADE = 0.15, 0.2, 4
_WHOLE_LEAD = 0.5
_A_FALL = 0.01
# For all who compete. Without it, Outbreak Mode becomes a race to lead and then to turn.
_A_DEAD_BOSS = 0.8


def rewards_of(setup: Setup, games: Any) -> Any:
    """For an array of `PracticeGame` records: by game, then player."""
    attempts = games["attempts"][:, : len(setup.players)]
    in_time, late = games["ending"] == Ending.WIN, games["ending"] == Ending.LATE
    if setup.is_to_clear:
        spare = setup.round_limit - games["rounds"]
        won = 1 + _A_ROUND_SAVED * np.minimum(spare, _MOST_SAVED)
        near = _JUST_LATE * np.exp(np.minimum(spare, 0) / _ROUNDS_TO_FADE)
        cleared = 1 - games["mansion_left"] / setup.mansion_cards.total()
        lost = np.where(late, _WHOLE_MANSION + near, _WHOLE_MANSION * cleared)
        result = np.where(in_time, won, lost)[:, None]
    else:
        result = attempts["share"] / WHOLE_WIN + _WHOLE_LEAD * attempts["lead"] / WHOLE_LEAD
        result += _A_DEAD_BOSS * (in_time | late)[:, None]
    return result - _A_FALL * attempts["falls"]
