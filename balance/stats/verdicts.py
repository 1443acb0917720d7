"""Whether differences are real, allowing for how many are looked at, and how often."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr, ndtri

from balance.core.scorecard import DEFAULT_MARGIN
from balance.stats.intervals import Estimate, Z

DIFFERENT, EQUIVALENT, INCONCLUSIVE = "different", "equivalent", "inconclusive"

_LEVEL = 0.05
# Whoever gets no verdict plays more games and looks again, and each look is a new chance for luck.
# A run cannot know of the runs before it, so it takes its part of the 5% as one of this many.
LOOKS = 10


def looks_with(searches: int) -> int:
    """Searches can be doubled only four times, from the fewest allowed to the most."""
    return LOOKS if searches == 1 else 5


def p_value(difference: Estimate) -> float:
    """Two-sided, against no difference, from the side of the 95% interval that faces 0."""
    value = difference.value
    reach = value - difference.low if value > 0 else difference.high - value
    return float(2 * ndtr(-Z * abs(value) / reach)) if reach > 0 else 1.0


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    order = np.argsort(p_values, kind="stable")
    stepped = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(stepped).clip(max=1)
    return list(adjusted.tolist())


def verdicts(
    differences: Sequence[Estimate], margin: float = DEFAULT_MARGIN, looks: int = 1
) -> list[str]:
    adjusted = holm([p_value(difference) for difference in differences])
    return [verdict(d, p, margin, looks) for d, p in zip(differences, adjusted, strict=True)]


def verdict(difference: Estimate, p: float, margin: float, looks: int) -> str:
    """A difference that is surely within the margin is equivalent, however real it is."""
    if -margin < difference.low and difference.high < margin:
        return EQUIVALENT
    return DIFFERENT if p < _LEVEL / looks else INCONCLUSIVE


def lies_between(estimate: Estimate, floor: float, ceiling: float) -> bool | None:
    """None while it is unsure. Near a threshold that can last for many looks.

    So the interval is widened until each bound is wrong in 5% of `LOOKS` looks at most.
    """
    value, widening = estimate.value, float(ndtri(1 - _LEVEL / LOOKS)) / Z
    low, high = (value + widening * (bound - value) for bound in (estimate.low, estimate.high))
    if floor < low and high < ceiling:
        return True
    return False if high < floor or low > ceiling else None
