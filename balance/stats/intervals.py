"""Estimates with 95% intervals, from sums of integers."""

import math
from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from scipy.special import bdtrik, betaincinv, ndtri, stdtrit

# The chance that the truth lies beyond each bound.
TAIL = 0.025
Z = float(ndtri(1 - TAIL))

# Something that is expected in 3.7 games is still missing from one run in 40, and then adds nothing
# to the observed variance. So every variance allows for some unusual games that went unseen: just
# enough for an interval to reach that far.
UNSEEN_GAMES = (math.log(TAIL) / Z) ** 2
# Rare events come in clusters, as when a whole team dies or a bot buys out a pile. A cluster is
# assumed to be this large until enough games have differed to show otherwise.
_CLUSTER = 5
# With no more events than this, Wilson's bound is too far from 0.
_FEW_EVENTS = 10


def with_bounds(column: str) -> list[str]:
    """The names of a figure's column and of its interval's two."""
    return [column, f"{column}_low", f"{column}_high"]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def from_row(cls, row: Mapping[Any, Any], column: str) -> "Estimate":
        return cls(*(row[name] for name in with_bounds(column)))

    def divided_by(self, divisor: int) -> "Estimate":
        return Estimate(*(number / divisor for number in self))

    def minus(self, constant: float) -> "Estimate":
        return Estimate(*(number - constant for number in self))

    def columns(self, name: str) -> dict[str, float]:
        # Rounding the bounds keeps the last bits of a platform's maths library out of the files.
        width = self.high - self.low
        digits = max(6, 2 - math.floor(math.log10(width))) if width > 0 else 6
        low, high = round(self.low, digits), round(self.high, digits)
        low, high = min(low, self.value), max(high, self.value)
        return dict(zip(with_bounds(name), (self.value, low, high), strict=True))


class RatioSums(NamedTuple):
    """For the ratio total / over: sums over games of each, of their squares and their product."""

    total: int
    over: int
    squares: int
    over_squares: int
    cross: int

    @classmethod
    def per_game(cls, total: int, squares: int, games: int) -> "RatioSums":
        return cls(total, games, squares, games, total)

    @property
    def effective_games(self) -> float:
        """Kish's effective sample size. It is small if most games add nothing to `over`."""
        return self.over**2 / self.over_squares

    @property
    def scaled_variance(self) -> int:
        """The variance times the fourth power of `over`, which keeps it an exact integer."""
        total, over = self.total, self.over
        return self.squares * over**2 - 2 * self.cross * total * over + self.over_squares * total**2

    @property
    def variance(self) -> float:
        """Of total / over, by the delta method. Games are independent; events in one are not."""
        return self.scaled_variance / self.over**4

    def outlier_size(self, unit: int, may_be_negative: bool) -> float:
        """How far one unseen, unusual game would move the total.

        That is the typical size of the games seen, and at least one `unit`, such as one a player.
        """
        over = max(self.over, 1)
        size = self.squares / max(self.total, 1)
        if may_be_negative:
            size = math.sqrt(self.squares / over)
        deviations = self.scaled_variance / over**2
        return max(unit, size, _CLUSTER / math.sqrt(1 + deviations / _CLUSTER**2))


def wilson(value: float, trials: float) -> Estimate:
    """Wilson's interval. Near 0 or 1, the bound on that side is exact (Clopper and Pearson)."""
    return Estimate(value, _lower_bound(value, trials), 1 - _lower_bound(1 - value, trials))


def _lower_bound(value: float, trials: float) -> float:
    hits = value * trials
    if hits <= 0:
        return 0.0
    if round(hits) <= _FEW_EVENTS and value < 1:
        return float(betaincinv(hits, trials - hits + 1, TAIL))
    weight = Z * Z / trials
    half = math.sqrt(weight * value * (1 - value) + weight * weight / 4)
    return (value + weight / 2 - half) / (1 + weight)


def rate(hits: int, games: int) -> Estimate:
    return wilson(hits / games, games)


def share(total: int, squares: int, games: int, whole: int) -> Estimate:
    """The mean share of a win, where a sole win counts `whole`. With no ties it equals `rate`."""
    return ratio_share(RatioSums.per_game(total, squares, games), whole)


def ratio_share(sums: RatioSums, whole: int) -> Estimate:
    """The mean share of a `whole` over events, of which a game may have any number.

    Split wins vary less than all-or-nothing ones, so this is Wilson's interval for the number of
    all-or-nothing games that would be as precise.
    """
    all_or_nothing = sums.total * (sums.over * whole - sums.total) * sums.over**2
    unseen = UNSEEN_GAMES * (whole * sums.over) ** 2
    # All or nothing is the most that a share can vary, whatever went unseen.
    trials = max(sums.effective_games, all_or_nothing / (sums.scaled_variance + unseen))
    if sums.scaled_variance:
        trials = min(trials, all_or_nothing / sums.scaled_variance)
    return wilson(sums.total / (sums.over * whole), trials)


def ratio(sums: RatioSums, unit: int = 1, may_be_negative: bool = False) -> Estimate:
    """The mean over games or events: Student's interval, widened for the unseen games."""
    value, games = sums.total / sums.over, sums.effective_games
    if games < 2:
        return Estimate(value, math.nan, math.nan)
    student = float(stdtrit(games - 1, 1 - TAIL)) * math.sqrt(sums.variance * games / (games - 1))

    def half_width(outlier: float) -> float:
        return math.hypot(student, Z * math.sqrt(UNSEEN_GAMES) * outlier / sums.over)

    upward = half_width(sums.outlier_size(unit, may_be_negative))
    if may_be_negative:
        return Estimate(value, value - upward, value + upward)
    # No game counts less than 0, so none can fall below the mean by more than the mean.
    return Estimate(value, max(0.0, value - half_width(sums.total / games)), value + upward)


def quantile(histogram: Mapping[int, int], fraction: float = 0.5) -> Estimate:
    """Its bounds are the two order statistics that bracket it, whatever the distribution."""
    values = sorted(histogram)
    running = list(accumulate(histogram[value] for value in values))
    games = running[-1]

    def at(rank: int) -> float:
        return float(next(v for v, seen in zip(values, running, strict=True) if seen >= rank))

    def bound_rank(part: float) -> int:
        return int(math.floor(bdtrik(TAIL, games, part)) + 1)

    place = round(games * fraction, 6)
    value = (at(math.ceil(place)) + at(math.floor(place) + 1)) / 2
    if max(fraction, 1 - fraction) ** games > TAIL:
        return Estimate(value, math.nan, math.nan)
    return Estimate(value, at(bound_rank(fraction)), at(games + 1 - bound_rank(1 - fraction)))
