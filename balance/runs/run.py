"""A stored run, as DataFrames."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from balance.core.cells import Counts, add_counts, caveats_of
from balance.core.experiment import SEARCH, Experiment
from balance.core.record import Record
from balance.core.scorecard import Scorecard
from balance.inputs.errors import InputError
from balance.inputs.shell import quoted
from balance.runs import store
from balance.runs.tables import results_table, tidy_tables
from balance.runs.warnings import cautions
from balance.stats.differences import differences_table
from balance.stats.precision import games_wanted, shortfalls


@dataclass(frozen=True)
class Run:
    """The figures of one sweep. docs/reference/results.md explains each table."""

    folder: Path
    record: Record = field(repr=False)
    # How many stored cells each row of its tables adds up.
    cells_in_a_row: int = 1

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each cell, as in results.csv."""
        return results_table(self.record)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The other CSV files, by name: "seats", "characters", "lengths" and so on."""
        varied = [axis for axis in self.axes if self.results[axis].nunique() > 1]
        return tidy_tables(self.record, self.results[["cell", *varied]])

    @cached_property
    def differences(self) -> pd.DataFrame:
        """A row for each difference that the run was made to measure, as in differences.csv."""
        return differences_table(self.record, self.experiment)

    @cached_property
    def by_setup(self) -> "Run":
        """The run with each set-up's searches added up. Its intervals cover the shuffle only.

        Its `cell` is the first of a row's cells. What people see is `cell_labels`.
        """
        if SEARCH not in self.axes:
            return self
        searches = self.experiment.searches
        return Run(self.folder, pooled(self.record, searches), searches)

    def cell_labels(self, numbers: Iterable[int]) -> list[str]:
        """The cells of results.csv and of replay that these rows hold: "3", or "5 to 9"."""
        more = self.cells_in_a_row - 1
        return [f"{number} to {number + more}" if more else str(number) for number in numbers]

    @property
    def experiment(self) -> Experiment:
        if (experiment := self.record.header.experiment) is None:
            raise InputError(f"{self.folder} holds no differences. Make some with balance compare.")
        return experiment

    @property
    def axes(self) -> list[str]:
        """The columns of `results` that say what a cell is."""
        return list(self.record.cells[0].axes)

    @property
    def warnings(self) -> list[str]:
        results = self.by_setup.results
        leads = [card.lead for card in self.scorecards(results["cell"])]
        planned = sum(games_wanted(self.record))
        found = cautions(self.results, results, leads, planned, self._widest_difference())
        return [*found, *shortfalls(self.record)]

    def _widest_difference(self) -> float:
        """The width of its interval. Only rates and shares count."""
        if self.record.header.experiment is None or self.differences.empty:
            return 0
        rates = {
            f.column for cell in self.record.cells for f in cell.scorecard.figures if f.percent
        }
        rows = self.differences[self.differences["figure"].isin(rates)]
        return float(max((rows["difference_high"] - rows["difference_low"]).dropna(), default=0))

    @property
    def caveats(self) -> list[str]:
        """What the game says must go with its figures, such as that a part of it is a model."""
        return caveats_of(self.record.cells)

    def scorecards(self, cells: Iterable[int]) -> list[Scorecard]:
        return [self.record.cells[number].scorecard for number in cells]


def read_run(folder: Path) -> Run:
    with store.reading(folder) as reader:
        record = reader.record()
    if not any(record.counts):
        raise InputError(
            f"{folder} was stopped before any game ended. "
            f"To go on: balance sweep --resume {quoted(folder)}"
        )
    return Run(folder, record)


def pooled(record: Record, searches: int) -> Record:
    """A variant's counts go to its first cell, so that cells keep their numbers."""
    counts: list[Counts] = [{} for _ in record.cells]
    for number, own in enumerate(record.counts):
        add_counts(counts[number - number % searches], own)
    cells = [
        replace(cell, axes={axis: value for axis, value in cell.axes.items() if axis != SEARCH})
        for cell in record.cells
    ]
    return replace(record, cells=cells, counts=counts)
