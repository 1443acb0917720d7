"""The difference between two figures that were played on the same games, with its 95% interval."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from balance.stats.intervals import UNSEEN_GAMES

Numbers = NDArray[np.float64]

_CONFIDENCE = 0.975


class Sums(NamedTuple):
    """One side's figure is totals / overs. The last two axes are searches and batches."""

    totals: Numbers
    overs: Numbers


class Difference(NamedTuple):
    value: Numbers
    # Half the width of its interval.
    half: Numbers
    # Two-sided, against no difference.
    p: Numbers
    # What `half` would typically be if searches had no luck: the part that more games shrink.
    shuffle: Numbers


def level(side: Sums) -> Numbers:
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.asarray(side.totals.sum((-2, -1)) / side.overs.sum((-2, -1)))


def difference(side: Sums, baseline: Sums, swing: float = 1.0) -> Difference:
    """Student's interval over the batches, or over the searches if there are several.

    Sides that seldom part may have done so in unseen games, each time by `swing`. Five searches can
    agree by chance, so their interval is never let be narrower than the batches'.
    """
    searches, batches = side.totals.shape[-2:]
    with np.errstate(invalid="ignore", divide="ignore"):
        value, errors = level(side) - level(baseline), _errors(side) - _errors(baseline)
        events = np.minimum(side.overs.sum((-2, -1)), baseline.overs.sum((-2, -1)))
        observed = errors.var(-1).sum(-1) * batches**2 / (batches - 1)
        within = np.sqrt(observed + UNSEEN_GAMES * (swing / events) ** 2)
        half, p = _student(value, within, searches * (batches - 1))
        if searches == 1:
            return Difference(value, half, p, half)
        between = errors.sum(-1).std(-1, ddof=1) * np.sqrt(searches)
        wide, doubt = _student(value, between, searches - 1)
        shuffle, _ = _student(value, within, searches - 1)
        return Difference(value, np.maximum(half, wide), np.fmax(p, doubt), shuffle)


def _errors(side: Sums) -> Numbers:
    """What each batch adds to the figure's error (the delta method)."""
    over = side.overs.sum((-2, -1), keepdims=True)
    return np.asarray((side.totals - level(side)[..., None, None] * side.overs) / over)


def _student(value: Numbers, error: Numbers, freedom: int) -> tuple[Numbers, Numbers]:
    return stdtrit(freedom, _CONFIDENCE) * error, 2 * stdtr(freedom, -np.abs(value) / error)
