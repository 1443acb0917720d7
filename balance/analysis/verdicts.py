"""Whether differences are real, allowing for how many are looked at."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

from balance.analysis.intervals import Estimate, Z
from balance.study.scorecard import DEFAULT_MARGIN

DIFFERENT, EQUIVALENT, INCONCLUSIVE = "different", "equivalent", "inconclusive"

_LEVEL = 0.05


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


def verdicts(differences: Sequence[Estimate], margin: float = DEFAULT_MARGIN) -> list[str]:
    adjusted = holm([p_value(difference) for difference in differences])
    return [verdict(d, p, margin) for d, p in zip(differences, adjusted, strict=True)]


def verdict(difference: Estimate, p: float, margin: float) -> str:
    """A difference that is surely within the margin is equivalent, however real it is."""
    if -margin < difference.low and difference.high < margin:
        return EQUIVALENT
    return DIFFERENT if p < _LEVEL else INCONCLUSIVE
