"""Paired differences: between two figures that were measured on the same shuffles."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from balance.core.experiment import Contrast, Experiment, tables_of
from balance.core.record import Record
from balance.stats.figures import PlayedCell
from balance.stats.intervals import TAIL, UNSEEN_GAMES, Estimate

Numbers = NDArray[np.float64]


class BatchSums(NamedTuple):
    """One side's sums for each batch of games. The last two axes are searches and batches."""

    numerators: Numbers
    denominators: Numbers

    @property
    def ratio(self) -> Numbers:
        """The side's figure, over all its games."""
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.asarray(self.numerators.sum((-2, -1)) / self.denominators.sum((-2, -1)))

    @property
    def residuals(self) -> Numbers:
        """What each batch adds to the error of `ratio`, by the delta method."""
        expected = self.ratio[..., None, None] * self.denominators
        denominator = self.denominators.sum((-2, -1), keepdims=True)
        return np.asarray((self.numerators - expected) / denominator)


class Difference(NamedTuple):
    value: Numbers
    # Of its 95% interval.
    half_width: Numbers
    # Two-sided, against no difference.
    p: Numbers
    # The half-width to expect if the searches did not vary. More games shrink only this part.
    shuffle_half_width: Numbers


def paired_difference(side: BatchSums, baseline: BatchSums, outlier: float = 1.0) -> Difference:
    """Student's interval over the batches, or over the searches if there are several.

    Sides that seldom differ might have done so in unseen games, by `outlier` in each. A few
    searches can agree by chance, so their interval is never narrower than that of the batches.
    """
    searches, batches = side.numerators.shape[-2:]
    with np.errstate(invalid="ignore", divide="ignore"):
        value, residuals = side.ratio - baseline.ratio, side.residuals - baseline.residuals
        events = np.minimum(side.denominators.sum((-2, -1)), baseline.denominators.sum((-2, -1)))
        variance = residuals.var(-1).sum(-1) * batches**2 / (batches - 1)
        error_within = np.sqrt(variance + UNSEEN_GAMES * (outlier / events) ** 2)
        within, p_within = _t_test(value, error_within, searches * (batches - 1))
        if searches == 1:
            return Difference(value, within, p_within, within)
        error_between = residuals.sum(-1).std(-1, ddof=1) * np.sqrt(searches)
        between, p_between = _t_test(value, error_between, searches - 1)
        shuffle, _ = _t_test(value, error_within, searches - 1)
        return Difference(value, np.maximum(within, between), np.fmax(p_within, p_between), shuffle)


def _t_test(value: Numbers, standard_error: Numbers, freedom: int) -> tuple[Numbers, Numbers]:
    """The half-width of the interval, and the p-value."""
    p = 2 * stdtr(freedom, -np.abs(value) / standard_error)
    return stdtrit(freedom, 1 - TAIL) * standard_error, p


@dataclass(frozen=True)
class MeasuredContrast:
    contrast: Contrast
    # For each cell. Only the games that all of the contrast's cells have played are used.
    games: int
    level: float
    baseline_level: float
    difference: Difference

    @property
    def estimate(self) -> Estimate:
        value, half_width = float(self.difference.value), float(self.difference.half_width)
        return Estimate(value, value - half_width, value + half_width)


def measure_contrasts(record: Record, experiment: Experiment) -> Iterator[MeasuredContrast]:
    """Contrasts that a stopped run never reached are left out."""
    played = record.games_played

    @cache
    def batches(cell: int, table: str) -> Numbers:
        counts = record.counts[cell][table]
        return np.array([counts[str(batch)] for batch in range(len(counts))], float)

    def sums(variant: int, column: str, games: int, pooled: int) -> BatchSums:
        cells, length = experiment.cells_of(variant, pooled), math.ceil(games / experiment.batch)
        numerators, denominators = (
            np.array([batches(cell, table)[:length] for cell in cells])
            for table in tables_of(column)
        )
        numerators /= [[record.cells[cell].scorecard.figure(column).per] for cell in cells]
        shape = pooled, experiment.searches, length
        return BatchSums(numerators.reshape(shape).sum(0), denominators.reshape(shape).sum(0))

    @cache
    def outlier_size(variant: int, column: str) -> float:
        numbers = experiment.cells_of(variant)
        cells = (PlayedCell(n, record.cells[n], record.counts[n]) for n in numbers)
        return max(each.outlier_size(each.cell.scorecard.figure(column)) for each in cells)

    for contrast in experiment.contrasts:
        if games := min(played[cell] for cell in experiment.cells_in(contrast)):
            side, baseline = (sums(*each, games, contrast.pooled) for each in contrast.sides)
            if contrast.target is not None:
                baseline = BatchSums(contrast.target * side.denominators, side.denominators)
            outlier = max(outlier_size(variant, column) for variant, column in contrast.sides)
            difference = paired_difference(side, baseline, outlier)
            yield MeasuredContrast(
                contrast, games, float(side.ratio), float(baseline.ratio), difference
            )
