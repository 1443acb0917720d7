"""Works an experiment's contrasts out from the sums that its run kept."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from balance.core.experiment import Contrast, Experiment, tables_of
from balance.core.record import Record
from balance.stats.figures import Played
from balance.stats.intervals import Estimate
from balance.stats.paired import Difference, Numbers, Sums, difference, level


@dataclass(frozen=True)
class Measured:
    contrast: Contrast
    # In each of its cells: those that all of them have played.
    games: int
    level: float
    baseline_level: float
    difference: Difference

    @property
    def estimate(self) -> Estimate:
        value, half = float(self.difference.value), float(self.difference.half)
        return Estimate(value, value - half, value + half)


def measure(record: Record, experiment: Experiment) -> Iterator[Measured]:
    """Leaves out the contrasts that a stopped run never reached."""
    played = record.games_played

    @cache
    def batches(cell: int, table: str) -> Numbers:
        counts = record.counts[cell][table]
        return np.array([counts[str(batch)] for batch in range(len(counts))], float)

    def sums(variant: int, column: str, games: int) -> Sums:
        cells, length = experiment.cells_of(variant), math.ceil(games / experiment.batch)
        totals, overs = (
            np.array([batches(cell, table)[:length] for cell in cells])
            for table in tables_of(column)
        )
        return Sums(totals / record.cells[cells[0]].scorecard.figure(column).per, overs)

    @cache
    def swing(variant: int, column: str) -> float:
        cells = (Played(n, record.cells[n], record.counts[n]) for n in experiment.cells_of(variant))
        return max(each.swing(each.cell.scorecard.figure(column)) for each in cells)

    for contrast in experiment.contrasts:
        if games := min(played[cell] for cell in experiment.cells_in(contrast)):
            ours, theirs = (sums(*side, games) for side in contrast.sides)
            if contrast.target is not None:
                theirs = Sums(contrast.target * ours.overs, ours.overs)
            levels = float(level(ours)), float(level(theirs))
            found = difference(ours, theirs, max(swing(*side) for side in contrast.sides))
            yield Measured(contrast, games, *levels, found)
