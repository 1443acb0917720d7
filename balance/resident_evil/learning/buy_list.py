"""Distils a learned strategy into one that a person can follow, with a short buy list.

The list first imitates the network's purchases. Then its numbers are polished in games, by trying
random changes and their opposites on the same shuffles (an evolution strategy).
"""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from balance.resident_evil.bots.network import BOUGHT, MAX_PRACTICE_GAMES, MOST_COPIES, OFFERED
from balance.resident_evil.bots.policy.strategy import (
    ANY_NUMBER,
    BuyLine,
    LearnedStrategy,
    Risk,
    Strategy,
)
from balance.resident_evil.engine.limits import MAX_AMOUNT, MAX_ROUNDS
from balance.resident_evil.learning.practice import Batch, Decisions, Practice

_MOST_LINES = 10
_LAST_ROUNDS = (2, 4, 6, 9, 12, 16, 20, 25, MAX_ROUNDS)
# A line must explain a purchase in this part of the games.
_LEAST_USE = 0.12
# Counted as misses, so that a line does not come first by being right a few times.
_DOUBT = 6
_EAGERNESS = (0, 10, 25, 50, 100, 200, 400)

# The settings that are polished, as the logarithm of each plus its offset, which lets it reach 0.
_OFFSETS = {
    "standard": 0, "horizon": 0, "keep_gold": 20, "keep_damage": 20, "progress_worth": 20,
    "haste": 40, "health_worth": 0, "fall_cost": 0, "kill_worth": 0, "decoration_worth": 0,
}  # fmt: skip
# These are rounded as the printed numbers are, which plays the same and is easier to follow.
_STEPS = {"keep_gold": 10, "keep_damage": 5}
# The size of a trial change: to a setting, and to a line's place, copies and last round.
_SETTING_SPREAD, _LINE_SPREADS = 0.3, (0.9, 0.8, 0.25)
_PAIRS, _TRIAL_GAMES = 12, 8
_STEP, _COARSE_STEPS = 0.3, 10
# The part of the budget in which the result must beat its start.
_CHECK = 0.12


def imitation(practice: Practice, learned: LearnedStrategy, seed: int) -> Strategy:
    seen = practice.watch(learned, Batch(seed, 0, MAX_PRACTICE_GAMES))
    progress, haste = _eagerness(seen.samples, practice.setup.round_limit)
    # An empty list would ask for one to be drawn up.
    lines = tuple(_lines(practice, seen)) or (BuyLine(card=practice.cards[0].id, copies=0),)
    return Strategy(
        buy=lines,
        standard=20,
        horizon=learned.horizon,
        keep_gold=_usual_gold(practice, seen),
        keep_damage=0,
        # The list's copies already say how many weapons and actions the deck can use.
        ammo_cover=0,
        cards_per_action=1,
        risk=learned.risk.model_copy(update={"progress_worth": progress, "haste": haste}),
    )


def _lines(practice: Practice, seen: Decisions) -> Iterator[BuyLine]:
    """Each is the one that is most often right, in the purchases that no earlier line decides."""
    shopped = seen.samples["shopped"]
    rounds, copies, marks = seen.samples["round_number"][shopped], *(a[shopped] for a in seen[1:])
    slots = np.flatnonzero((marks & BOUGHT).any(axis=0))
    limits = list(product(slots, (*range(1, MOST_COPIES // 2 + 1), ANY_NUMBER), _LAST_ROUNDS))
    if not limits:
        return
    slot, most, last = np.array(limits).T
    fires = (marks[:, slot] & OFFERED > 0) & (copies[:, slot] < most) & (rounds[:, None] <= last)
    right = fires & (marks[:, slot] & BOUGHT > 0)
    idle = fires & ~(marks & BOUGHT).any(axis=1, keepdims=True)
    for _ in range(_MOST_LINES):
        hits = right.sum(axis=0)
        # The bot must buy that card more often than it buys nothing.
        useful = hits > np.maximum(idle.sum(axis=0), _LEAST_USE * MAX_PRACTICE_GAMES)
        if not useful.any():
            return
        precision = useful * hits / (fires.sum(axis=0) + _DOUBT)
        # Of the lines that are nearly the best, the one that explains most.
        best = np.argmax((hits + last / MAX_AMOUNT) * (precision >= 0.85 * precision.max()))
        card = practice.cards[slot[best]].id
        yield BuyLine(card=card, copies=int(most[best]), until_round=int(last[best]))
        left = ~fires[:, best]
        fires, right, idle = fires[left], right[left], idle[left]


def _usual_gold(practice: Practice, seen: Decisions) -> int:
    """In the bot's deck, when it makes a purchase."""
    gold = np.array([card.icons.gold for card in practice.cards])
    totals = seen.copies[(seen.marks & BOUGHT).any(axis=1)] @ gold
    return _rounded_up(np.quantile(totals, 0.25), _STEPS["keep_gold"]) if len(totals) else 0


def _eagerness(samples: Any, clock: int) -> tuple[int, int]:
    """The `progress_worth` and `haste` that agree most often with its decisions to explore."""
    weighed = samples[samples["weighed_exploring"]]
    lateness = (np.minimum(weighed["round_number"], clock) / clock) ** 2

    def agreement(pair: tuple[int, int]) -> int:
        explores = weighed["explore_worth"] + pair[0] + pair[1] * lateness > 0
        return int((explores == weighed["explored"]).sum())

    return max(product(_EAGERNESS, _EAGERNESS), key=agreement)


def polished(
    practice: Practice,
    starts: list[Strategy],
    rivals: Strategy,
    batch: Batch,
    on_games: Callable[[int], None] = lambda _: None,
) -> Strategy:
    """From the best of `starts`, in the games of `batch`. It is no worse on the last of them."""

    def best_of(strategies: list[Strategy], first: int) -> Strategy:
        games = batch._replace(first=first, games=check)
        return max(strategies, key=lambda each: practice.rewards(each, rivals, games).mean())

    check = math.ceil(_CHECK * batch.games / 2)
    start = best_of(starts, batch.first) if len(starts) > 1 else starts[0]
    numbers, spreads = _numbers_of(start)
    random, path = np.random.default_rng([batch.seed, batch.first]), [numbers]
    step_games, first = 2 * _PAIRS * _TRIAL_GAMES, batch.first + check
    steps = int((1 - _CHECK * len(starts)) * batch.games) // step_games
    for step in range(steps):
        # Large changes find the way at first. Later they would only blur the result.
        fineness = 1 / (1 + step / _COARSE_STEPS) ** 0.25
        changes, gains = fineness * spreads * random.standard_normal((_PAIRS, len(numbers))), []
        for change in changes:
            trial = batch._replace(first=first, games=_TRIAL_GAMES)
            pair = (_with_numbers(start, numbers + sign * change) for sign in (1, -1))
            more, less = (practice.rewards(each, rivals, trial).mean() for each in pair)
            gains.append(more - less)
            first += _TRIAL_GAMES
        if size := np.linalg.norm(gains):
            numbers = numbers + fineness * _STEP * np.array(gains) @ changes / size
        path.append(numbers)
        on_games((step + 1) * step_games)
    # The mean of the last steps is steadier than the last.
    return best_of([start, _with_numbers(start, np.mean(path[-1 - len(path) // 3 :], 0))], first)


def _numbers_of(strategy: Strategy) -> tuple[Any, Any]:
    values = vars(strategy) | vars(strategy.risk)
    settings = [math.log(max(1, values[name] + offset)) for name, offset in _OFFSETS.items()]
    lines = [
        (place, line.copies, math.log(line.until_round)) for place, line in enumerate(strategy.buy)
    ]
    spreads = [_SETTING_SPREAD] * len(settings) + [*_LINE_SPREADS] * len(lines)
    return np.array([*settings, *np.ravel(lines)]), np.array(spreads)


def _with_numbers(start: Strategy, numbers: Any) -> Strategy:
    """A line with no limit on its copies or its rounds keeps none."""
    values = {
        name: _within(math.exp(log) - offset, 0, MAX_AMOUNT)
        for (name, offset), log in zip(_OFFSETS.items(), numbers, strict=False)
    }
    values |= {name: _rounded_up(values[name], step) for name, step in _STEPS.items()}
    risks = {name: values.pop(name) for name in _OFFSETS if name in Risk.model_fields}
    lines = []
    rows = zip(numbers[len(_OFFSETS) :].reshape(-1, 3).tolist(), start.buy, strict=True)
    for (_, copies, last), line in sorted(rows, key=lambda row: row[0][0]):
        limits = {}
        if line.copies < ANY_NUMBER:
            limits["copies"] = _within(copies, 0, ANY_NUMBER)
        if line.until_round < MAX_ROUNDS:
            limits["until_round"] = _within(math.exp(last), line.from_round, MAX_ROUNDS)
        lines.append(line.model_copy(update=limits))
    buy = tuple(line for line in lines if line.copies) or tuple(lines[:1])
    risk = start.risk.model_copy(update=risks)
    return start.model_copy(update={**values, "risk": risk, "buy": buy})


def _rounded_up(number: float, step: int) -> int:
    return min(MAX_AMOUNT, step * math.ceil(number / step))


def _within(number: float, low: int, high: int) -> int:
    return max(low, min(high, round(number)))
