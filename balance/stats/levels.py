"""What each value of an axis does to a figure, in a run that did not pair its games.

Cells play the same seeds, so their errors may move together or apart. Every interval here holds
either way: bounds are averaged, and a gap's runs from one far end to the other.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import pandas as pd

from balance.stats.intervals import Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, verdicts

_ENDS = ("", "_low", "_high")


class Ties(NamedTuple):
    """Whatever was not shown to differ from an extreme is tied with it. The extreme comes first."""

    lowest: list[str]
    highest: list[str]
    all_equivalent: bool


def levels(
    cells: pd.DataFrame, axis: str, others: Sequence[str], column: str, less: str = ""
) -> dict[str, Estimate]:
    """Each value's figure, less another column, over the set-ups that all values were played in."""
    cells = cells.dropna(subset=[column])
    if others:
        values_played = cells.groupby(list(others))[axis].transform("nunique")
        cells = cells[values_played == cells[axis].nunique()]
    figures = cells[[column + end for end in _ENDS]]
    if less:
        figures = figures.sub(cells[less], axis="index")
    means = figures.groupby(cells[axis], sort=False).mean()
    return {str(value): Estimate(*row) for value, *row in means.itertuples()}


def gap(level: Estimate, baseline: Estimate) -> Estimate:
    return Estimate(
        level.value - baseline.value, level.low - baseline.high, level.high - baseline.low
    )


def ties(found: Mapping[str, Estimate], margin: float) -> Ties:
    """The extremes were picked from among all pairs, so the verdicts allow for all of them."""
    ranked = sorted(found, key=lambda value: found[value].value)
    pairs = list(combinations(ranked, 2))
    judged = verdicts([gap(found[high], found[low]) for low, high in pairs], margin)
    apart = {pair for pair, verdict in zip(pairs, judged, strict=True) if verdict == DIFFERENT}
    return Ties(
        [value for value in ranked if (ranked[0], value) not in apart],
        [value for value in ranked[::-1] if (value, ranked[-1]) not in apart],
        set(judged) == {EQUIVALENT},
    )
