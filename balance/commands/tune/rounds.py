"""Finds the values that come nearest a target, by playing more games of those still in doubt."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from balance.commands.tune.target import Parameter, Trial

Measure = Callable[[Sequence[int], int], list[Trial]]

# Misses that differ by less than this part of the margin are equally good.
_SLACK = 1 / 3
# Wider than the 95% intervals, as a candidate that is dropped never returns.
_INTERVAL_WIDTHS = 1.5
# After the first round: the most candidates, and what the games of a finalist are divided by.
_LATER_ROUNDS = ((48, 10), (16, 4), (6, 1))


class Round(NamedTuple):
    """A round of the search."""

    most_candidates: int
    # Each candidate has played this many by the end of the round.
    games: int


def plan_rounds(candidates: int, games: int) -> list[Round]:
    first = max(2, math.ceil(games / 40), min(math.ceil(games / 4), 4 * games // candidates))
    later = (Round(most, math.ceil(games / part)) for most, part in _LATER_ROUNDS)
    return [
        Round(candidates, first),
        *(
            Round(min(each.most_candidates, candidates), each.games)
            for each in later
            if each.games > first
        ),
    ]


def most_games(planned: Sequence[Round]) -> int:
    before = [0, *(each.games for each in planned)]
    pairs = zip(planned, before, strict=False)
    return sum(each.most_candidates * (each.games - done) for each, done in pairs)


def change(dials: Sequence[Parameter], values: Sequence[int]) -> float:
    """In steps, over all the parameters."""
    return sum(
        abs(v - parameter.start) / parameter.step
        for parameter, v in zip(dials, values, strict=True)
    )


def narrow_down(
    dials: Sequence[Parameter], planned: Sequence[Round], measure: Measure, margin: float
) -> tuple[list[Trial], int]:
    """Every candidate's trial, and the place of the answer among them."""
    slack, running = _SLACK * margin, list(range(planned[0].most_candidates))
    trials = measure(running, planned[0].games)
    changes = [change(dials, trial.values) for trial in trials]
    for each in planned[1:]:
        running = _in_doubt(running, trials, slack)
        running = _best_first(running, trials, changes, slack)[: each.most_candidates]
        for number, trial in zip(running, measure(running, each.games), strict=True):
            trials[number] = trial
    least = min(trials[number].miss for number in running)
    good = [number for number in running if trials[number].miss <= least + slack]
    return trials, min(good, key=lambda number: (changes[number], trials[number].miss))


def _in_doubt(running: list[int], trials: list[Trial], slack: float) -> list[int]:
    """Those that may yet be as good as the best."""
    doubt = {n: _INTERVAL_WIDTHS * (trials[n].high - trials[n].low) / 2 for n in running}
    bar = min(trials[n].miss + doubt[n] for n in running) + slack
    return [n for n in running if trials[n].miss - doubt[n] <= bar]


def _best_first(
    running: list[int], trials: list[Trial], changes: list[float], slack: float
) -> list[int]:
    """The nearest to the target, taking turns with the smallest change that gives each level.

    Many candidates may play alike, and would otherwise crowd out all the rest.
    """
    leaders: list[int] = []
    for number in sorted(running, key=lambda n: (changes[n], trials[n].miss)):
        if all(abs(trials[number].level - trials[other].level) > slack for other in leaders):
            leaders.append(number)
    nearest = sorted(running, key=lambda n: (trials[n].miss, changes[n]))
    pairs = zip((n for n in nearest if n in leaders), nearest, strict=False)
    return list(dict.fromkeys([*(number for pair in pairs for number in pair), *nearest]))
