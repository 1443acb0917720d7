"""Estimates with 95% intervals, from sums of integers."""

import math
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from scipy.special import bdtrik, ndtri, stdtrit

_TAIL = 0.025
Z = float(ndtri(1 - _TAIL))


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def per(self, divisor: int) -> "Estimate":
        return Estimate(*(number / divisor for number in self))

    def columns(self, name: str) -> dict[str, float]:
        # Rounding the bounds keeps the last bits of a platform's maths library out of the files.
        low, high = min(round(self.low, 6), self.value), max(round(self.high, 6), self.value)
        return {name: self.value, f"{name}_low": low, f"{name}_high": high}


def wilson(value: float, trials: float) -> Estimate:
    weight = Z * Z / trials
    centre = (value + weight / 2) / (1 + weight)
    half = math.sqrt(weight * value * (1 - value) + weight * weight / 4) / (1 + weight)
    return Estimate(value, max(0.0, centre - half), min(1.0, centre + half))


def rate(hits: int, games: int) -> Estimate:
    """Wilson's interval."""
    return wilson(hits / games, games)


def share(total: int, squares: int, games: int, whole: int) -> Estimate:
    """The mean part of a win, where a sole win counts `whole`.

    Split wins vary less than all-or-nothing ones, so this is Wilson's interval for the number of
    all-or-nothing games that would be as precise. With no ties it equals `rate`.
    """
    observed = games * squares - total * total
    all_or_nothing = total * (games * whole - total)
    trials = games * all_or_nothing / observed if observed else games
    return wilson(total / (games * whole), trials)


def mean(total: int, squares: int, games: int, least: float = 0.0) -> Estimate:
    """Student's interval for the mean of something that cannot be under `least`."""
    value = total / games
    if games < 2:
        return Estimate(value, math.nan, math.nan)
    variance = (games * squares - total * total) / (games * (games - 1))
    half = float(stdtrit(games - 1, 1 - _TAIL)) * math.sqrt(variance / games)
    return Estimate(value, max(least, value - half), value + half)


class Ratio(NamedTuple):
    """Sums over games of two counts, of their squares, and of their product."""

    total: int
    over: int
    squares: int
    over_squares: int
    cross: int

    @property
    def games(self) -> float:
        """How many games the ratio in effect rests on (Kish): few, if most add nothing to it."""
        return self.over**2 / self.over_squares

    @property
    def variance(self) -> float:
        """Of total / over, by the delta method. Games are independent; events in one are not."""
        total, over = self.total, self.over
        spread = self.squares * over**2 - 2 * self.cross * total * over
        return (spread + self.over_squares * total**2) / over**4


def ratio(sums: Ratio) -> Estimate:
    """The mean over events, of which a game may have any number. With one each it equals `mean`."""
    value, games = sums.total / sums.over, sums.games
    if games < 2:
        return Estimate(value, math.nan, math.nan)
    half = float(stdtrit(games - 1, 1 - _TAIL)) * math.sqrt(sums.variance * games / (games - 1))
    return Estimate(value, max(0.0, value - half), value + half)


def ratio_share(sums: Ratio, whole: int) -> Estimate:
    """The same for parts of a `whole`. With one event in each game it equals `share`."""
    value, variance = sums.total / (sums.over * whole), sums.variance / whole**2
    return wilson(value, value * (1 - value) / variance if variance else sums.games)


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
