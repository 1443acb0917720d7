"""Whether differences are real, allowing for how many are tested, and how often."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from balance.core.scorecard import DEFAULT_MARGIN
from balance.stats.intervals import Estimate, Z

DIFFERENT, EQUIVALENT, INCONCLUSIVE = "different", "equivalent", "inconclusive"
STRONGER, WEAKER = "stronger", "weaker"

_SIGNIFICANCE = 0.05
# A user who gets no verdict plays more games and looks again, and any look can give a false one.
# A run cannot know of the runs before it, so the 5% is split among this many looks.
LOOKS = 10
# Searches can be doubled only four times, from the fewest allowed to the most.
_LOOKS_WITH_SEARCHES = 5


def looks_allowed(searches: int) -> int:
    return LOOKS if searches == 1 else _LOOKS_WITH_SEARCHES


def p_value(difference: Estimate) -> float:
    """Two-sided, against no difference, from the side of the 95% interval that faces 0."""
    value = difference.value
    half_width = value - difference.low if value > 0 else difference.high - value
    return float(2 * ndtr(-Z * abs(value) / half_width)) if half_width > 0 else 1.0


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
    """A difference whose whole interval is within the margin is equivalent, even if it is real."""
    if -margin < difference.low and difference.high < margin:
        return EQUIVALENT
    return DIFFERENT if p < _SIGNIFICANCE / looks else INCONCLUSIVE


def with_direction(verdict: str, edge: float) -> str:
    """For a win share minus a fair one, "different" becomes "stronger" or "weaker"."""
    if verdict != DIFFERENT:
        return verdict
    return STRONGER if edge > 0 else WEAKER


def lies_between(estimate: Estimate, floor: float, ceiling: float) -> bool | None:
    """None if the interval crosses a threshold.

    A value near a threshold invites many looks, so the interval is first widened for `LOOKS`.
    """
    value, widening = estimate.value, float(ndtri(1 - _SIGNIFICANCE / LOOKS)) / Z
    low, high = (value + widening * (bound - value) for bound in (estimate.low, estimate.high))
    if floor < low and high < ceiling:
        return True
    return False if high < floor or low > ceiling else None


def unpaired_difference(estimate: Estimate, baseline: Estimate) -> Estimate:
    """For cells whose games were not paired.

    They still play the same seeds, so their errors may move together or apart. An interval from
    one far end to the other holds either way.
    """
    return Estimate(
        estimate.value - baseline.value, estimate.low - baseline.high, estimate.high - baseline.low
    )


class Ties(NamedTuple):
    """Each extreme, followed by the values that were not shown to differ from it."""

    lowest: list[str]
    highest: list[str]
    all_equivalent: bool


def ties(estimates: Mapping[str, Estimate], margin: float) -> Ties:
    """Any pair could have been the extremes, so the verdicts allow for all pairs."""
    ranked = sorted(estimates, key=lambda value: estimates[value].value)
    pairs = list(combinations(ranked, 2))
    differences = [unpaired_difference(estimates[high], estimates[low]) for low, high in pairs]
    judged = dict(zip(pairs, verdicts(differences, margin), strict=True))
    return Ties(
        [value for value in ranked if judged.get((ranked[0], value)) != DIFFERENT],
        [value for value in ranked[::-1] if judged.get((value, ranked[-1])) != DIFFERENT],
        set(judged.values()) == {EQUIVALENT},
    )
