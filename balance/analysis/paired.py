"""The difference between two figures that were played on the same games, with its 95% interval."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

Numbers = NDArray[np.float64]

_CONFIDENCE = 0.975
# Two sides that have never parted still might. This many imagined games in which they did give an
# interval its width then, as in the rule of three, and soon count for nothing.
_IMAGINED_GAMES = 3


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
        return np.asarray((side.totals.sum(-1) / side.overs.sum(-1)).mean(-1))


def difference(side: Sums, baseline: Sums) -> Difference:
    """Student's interval over the batches, or over the searches if there are several.

    Five searches can agree by chance, so theirs is never let be narrower than the batches'.
    """
    searches, batches = side.totals.shape[-2:]
    with np.errstate(invalid="ignore", divide="ignore"):
        (ours, our_errors), (theirs, their_errors) = _by_search(side), _by_search(baseline)
        gaps = ours - theirs
        value = gaps.mean(-1)
        events = np.minimum(side.overs.sum((-2, -1)), baseline.overs.sum((-2, -1)))
        squares = np.square(our_errors - their_errors).sum((-2, -1)) / searches**2
        within = np.sqrt(squares * batches / (batches - 1) + _IMAGINED_GAMES / events**2)
        half, p = _student(value, within, searches * (batches - 1))
        if searches == 1:
            return Difference(value, half, p, half)
        between = gaps.std(-1, ddof=1) / np.sqrt(searches)
        wide, doubt = _student(value, between, searches - 1)
        shuffle, _ = _student(value, within, searches - 1)
        return Difference(value, np.maximum(half, wide), np.fmax(p, doubt), shuffle)


def _by_search(side: Sums) -> tuple[Numbers, Numbers]:
    """The figure, and what each batch adds to its error (the delta method)."""
    over = side.overs.sum(-1, keepdims=True)
    value = side.totals.sum(-1, keepdims=True) / over
    return value[..., 0], (side.totals - value * side.overs) / over


def _student(value: Numbers, error: Numbers, freedom: int) -> tuple[Numbers, Numbers]:
    return stdtrit(freedom, _CONFIDENCE) * error, 2 * stdtr(freedom, -np.abs(value) / error)
