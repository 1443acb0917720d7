"""Predicts a figure for any candidate from the trials so far (Gaussian process regression).

It assumes no trend, only that candidates which differ little tend to play alike.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import scipy  # It loads its parts on first use, so bad input is refused without that wait.
from numpy.typing import NDArray

from balance.commands.tune.details import Parameter, Target, Trial
from balance.stats.intervals import Z

Numbers = NDArray[np.float64]

# A rate is fitted as its log-odds, in which effects roughly add up. Any other figure is scaled so
# that its margin is as large as 3 points are in log-odds.
_MARGIN_IN_LOG_ODDS = 0.12
_NEAREST_TO_CERTAIN, _MOST_ERROR = 0.001, 1.5
# A card's own numbers move its figure this many times as much as another card's do.
_OWN_WEIGHT = 6
# Prior variances: of the general level, and of a number's steps as against its slope.
_LEVEL, _WALK = 4.0, 0.5
# Bots that adapt to scattered candidates play them less well, which may shift the first passes.
_FIRST_SHIFT = 0.25
# The trials choose among these: the variance of the effects, and the part of it that numbers have
# only together.
_SCALES, _INTERACTIONS = (0.02, 0.1, 0.5, 2.5, 12.0), (0.002, 0.2)
# And among these: the part of the shuffles' luck that candidates share, and the variance that a
# search adds to each candidate, and to all alike.
_LUCK = ((0.2, 0, 0), (0.9, 0, 0))
_LUCK_WITH_SEARCHES = ((0.5, 0, 0.002), (0.2, 0, 0.02), (0.2, 0.003, 0.01), (0.2, 0.03, 0.05))


class Prediction(NamedTuple):
    """A figure minus its target, one standard deviation either side of the likeliest."""

    low: Numbers
    miss: Numbers
    high: Numbers


class Response:
    """Of one target's figure. `place` is that target's among each trial's readings."""

    def __init__(
        self,
        parameters: Sequence[Parameter],
        target: Target,
        trials: Sequence[Trial],
        place: int,
        is_rate: bool,
        bots_adapt: bool,
    ) -> None:
        self._parameters, self._target, self._is_rate = parameters, target, is_rate
        self._is_unordered = parameters[0].kind == "set-up"
        read = [trial for trial in trials if trial.readings[place]]
        level, low, high, targets = np.reshape([t.readings[place] for t in read], (-1, 4)).T
        self.reference = float(targets.mean()) if read else target.value or 0.5
        self._points = self._positions([trial.values for trial in read])
        error = (high - low) / (2 * Z)
        if is_rate:
            # None of the games counts as about half of one.
            half_a_game = np.minimum(error / 4, 0.5)
            level = level.clip(half_a_game, 1 - half_a_game)
        error = np.minimum(error * self._slope(level), _MOST_ERROR if is_rate else math.inf)
        passes = np.array([trial.pass_number for trial in read])
        # With few trials, the prediction stays near the target, and so invites more.
        self._prior = self._fitted(np.array(self.reference))
        noises = list(_noises(error, passes, bots_adapt))
        self._fit(self._fitted(level) - self._prior, noises)

    def _fit(self, levels: Numbers, noises: list[Numbers]) -> None:
        """Takes the settings under which the trials are likeliest."""
        parts, least = self._parts(self._points, self._points), math.inf
        for scale, together, noise in itertools.product(_SCALES, _INTERACTIONS, noises):
            scales = scale * np.array([1, together])
            root = np.linalg.cholesky(_LEVEL + parts @ scales + noise)
            whitened = _solved(root, levels)
            if (misfit := whitened @ whitened / 2 + np.log(root.diagonal()).sum()) < least:
                least, self._scales, self._root, self._whitened = misfit, scales, root, whitened

    def at(self, candidates: Any) -> Prediction:
        points = self._positions(candidates)
        shared = _solved(self._root, _LEVEL + self._parts(self._points, points) @ self._scales)
        mean = self._prior + self._whitened @ shared
        alone = 1 if self._is_unordered else (np.square(points) + _WALK * np.abs(points)).sum(1)
        variance = _LEVEL + alone * self._scales[0] + self._scales[1] - np.square(shared).sum(0)
        spread = np.sqrt(variance.clip(0))
        return Prediction(*(self._level(mean + z * spread) - self.reference for z in (-1, 0, 1)))

    def _positions(self, candidates: Any) -> Numbers:
        """From the start, as parts of each parameter's range."""
        subject, each = self._target.subject, self._parameters
        values = np.reshape(np.asarray(candidates, float), (-1, len(each)))
        spans = [max(p.start, *p.values) - min(p.start, *p.values) or 1 for p in each]
        weights = [1 if subject in ("", p.subject) else 1 / _OWN_WEIGHT for p in each]
        return np.asarray((values - [p.start for p in each]) / spans * weights)

    def _parts(self, ones: Numbers, others: Numbers) -> Numbers:
        """Covariances of what the numbers do alone (a slope and a random walk), and together."""
        distance = scipy.spatial.distance.cdist(ones, others, "cityblock")
        if self._is_unordered:
            return np.stack([distance == 0] * 2, -1).astype(float)
        walks = (np.add.outer(np.abs(ones).sum(1), np.abs(others).sum(1)) - distance) / 2
        return np.stack([ones @ others.T + _WALK * walks, np.exp(-distance)], -1)

    def _fitted(self, level: Numbers) -> Numbers:
        if not self._is_rate:
            return level * self._slope(level)
        return np.asarray(scipy.special.logit(_short_of_certain(level)))

    def _level(self, fitted: Numbers) -> Numbers:
        if not self._is_rate:
            return fitted / self._slope(fitted)
        return np.asarray(scipy.special.expit(fitted))

    def _slope(self, level: Numbers) -> Numbers:
        if not self._is_rate:
            return np.full_like(level, _MARGIN_IN_LOG_ODDS / self._target.margin)
        level = _short_of_certain(level)
        return 1 / (level * (1 - level))


def _noises(errors: Numbers, passes: Numbers, bots_adapt: bool) -> Iterator[Numbers]:
    """The covariances that the trials' luck may have. A pass shares its shuffles and its search."""
    same_pass = np.equal.outer(passes, passes)
    early = bots_adapt * np.square(_FIRST_SHIFT / (1 + passes) ** 2)
    least = np.where(same_pass, np.square(errors), math.inf).min(1, initial=math.inf)
    for shared, between, shift in _LUCK_WITH_SEARCHES if bots_adapt else _LUCK:
        own = np.diag(np.square(errors) - shared * least + between)
        yield own + same_pass * (early + shift + shared * least)


def _short_of_certain(rate: Numbers) -> Numbers:
    return np.clip(rate, _NEAREST_TO_CERTAIN, 1 - _NEAREST_TO_CERTAIN)


def _solved(root: Any, right: Any) -> Numbers:
    return (
        np.asarray(scipy.linalg.solve_triangular(root, right, lower=True)) if len(root) else right
    )
