"""Estimates with 95% intervals, from sums of integers."""

import math
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from scipy.special import bdtrik, betaincinv, ndtri, stdtrit

_TAIL = 0.025
Z = float(ndtri(1 - _TAIL))

# Something that is expected in 3.7 games is still missing from one run in 40, and then adds nothing
# to the observed variance. So every variance allows for some unusual games that went unseen: just
# enough for an interval to reach that far.
UNSEEN_GAMES = (math.log(_TAIL) / Z) ** 2
# Rare things come in clumps, as when a whole team dies or a bot buys out a pile. A clump is taken
# to be this large until enough games have differed to show otherwise.
_CLUMP = 5
# With no more events than this, Wilson's bound is too far from 0.
_FEW_EVENTS = 10


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def per(self, divisor: int) -> "Estimate":
        return Estimate(*(number / divisor for number in self))

    def columns(self, name: str) -> dict[str, float]:
        # Rounding the bounds keeps the last bits of a platform's maths library out of the files.
        width = self.high - self.low
        digits = max(6, 2 - math.floor(math.log10(width))) if width > 0 else 6
        low, high = round(self.low, digits), round(self.high, digits)
        low, high = min(low, self.value), max(high, self.value)
        return {name: self.value, f"{name}_low": low, f"{name}_high": high}


class Ratio(NamedTuple):
    """Sums over games of two counts, of their squares, and of their product."""

    total: int
    over: int
    squares: int
    over_squares: int
    cross: int

    @classmethod
    def per_game(cls, total: int, squares: int, games: int) -> "Ratio":
        return cls(total, games, squares, games, total)

    @property
    def games(self) -> float:
        """How many games the ratio in effect rests on (Kish): few, if most add nothing to it."""
        return self.over**2 / self.over_squares

    @property
    def spread(self) -> int:
        """The variance, times the fourth power of `over`."""
        total, over = self.total, self.over
        return self.squares * over**2 - 2 * self.cross * total * over + self.over_squares * total**2

    @property
    def variance(self) -> float:
        """Of total / over, by the delta method. Games are independent; events in one are not."""
        return self.spread / self.over**4

    def swing(self, unit: int, may_be_negative: bool) -> float:
        """How far an unusual game moves the total: as far as the games that make it up did.

        It is at least one `unit`, such as one for each player.
        """
        over = max(self.over, 1)
        size = self.squares / max(self.total, 1)
        if may_be_negative:
            size = math.sqrt(self.squares / over)
        deviations = self.spread / over**2
        return max(unit, size, _CLUMP / math.sqrt(1 + deviations / _CLUMP**2))


def wilson(value: float, trials: float) -> Estimate:
    """Wilson's interval. Near 0 or 1, the bound on that side is exact (Clopper and Pearson)."""
    return Estimate(value, _least_rate(value, trials), 1 - _least_rate(1 - value, trials))


def _least_rate(value: float, trials: float) -> float:
    hits = value * trials
    if hits <= 0:
        return 0.0
    if round(hits) <= _FEW_EVENTS and value < 1:
        return float(betaincinv(hits, trials - hits + 1, _TAIL))
    weight = Z * Z / trials
    half = math.sqrt(weight * value * (1 - value) + weight * weight / 4)
    return (value + weight / 2 - half) / (1 + weight)


def rate(hits: int, games: int) -> Estimate:
    return wilson(hits / games, games)


def share(total: int, squares: int, games: int, whole: int) -> Estimate:
    """The mean part of a win, where a sole win counts `whole`. With no ties it equals `rate`."""
    return ratio_share(Ratio.per_game(total, squares, games), whole)


def ratio_share(sums: Ratio, whole: int) -> Estimate:
    """The mean part of a `whole` over events, of which a game may have any number.

    Split wins vary less than all-or-nothing ones, so this is Wilson's interval for the number of
    all-or-nothing games that would be as precise.
    """
    all_or_nothing = sums.total * (sums.over * whole - sums.total) * sums.over**2
    unseen = UNSEEN_GAMES * (whole * sums.over) ** 2
    # All or nothing is the most that a share can vary, whatever went unseen.
    trials = max(sums.games, all_or_nothing / (sums.spread + unseen))
    if sums.spread:
        trials = min(trials, all_or_nothing / sums.spread)
    return wilson(sums.total / (sums.over * whole), trials)


def ratio(sums: Ratio, unit: int = 1, may_be_negative: bool = False) -> Estimate:
    """The mean over games or events: Student's interval, widened for the unseen games."""
    value, games = sums.total / sums.over, sums.games
    if games < 2:
        return Estimate(value, math.nan, math.nan)
    student = float(stdtrit(games - 1, 1 - _TAIL)) * math.sqrt(sums.variance * games / (games - 1))

    def reach(swing: float) -> float:
        return math.hypot(student, Z * math.sqrt(UNSEEN_GAMES) * swing / sums.over)

    swing = sums.swing(unit, may_be_negative)
    if may_be_negative:
        return Estimate(value, value - reach(swing), value + reach(swing))
    # No game counts less than 0.
    return Estimate(value, max(0.0, value - reach(sums.total / games)), value + reach(swing))


def median(histogram: Mapping[int, int], quantile: float = 0.5) -> Estimate:
    """A quantile, between the two order statistics that bracket it whatever the distribution."""
    values = sorted(histogram)
    running = list(accumulate(histogram[value] for value in values))
    games = running[-1]

    def at(rank: int) -> float:
        return float(next(v for v, seen in zip(values, running, strict=True) if seen >= rank))

    def from_the_end(part: float) -> int:
        return int(math.floor(bdtrik(_TAIL, games, part)) + 1)

    place = round(games * quantile, 6)
    value = (at(math.ceil(place)) + at(math.floor(place) + 1)) / 2
    if max(quantile, 1 - quantile) ** games > _TAIL:
        return Estimate(value, math.nan, math.nan)
    return Estimate(value, at(from_the_end(quantile)), at(games + 1 - from_the_end(1 - quantile)))
