"""A stored run, as DataFrames."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from balance.analysis.cautions import cautions
from balance.analysis.results import results_table
from balance.analysis.tables import tidy_tables
from balance.errors import InputError
from balance.study import store


@dataclass(frozen=True)
class Run:
    """The figures of one sweep. docs/results.md explains each table."""

    folder: Path
    record: store.Record = field(repr=False)

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each cell, as in results.csv."""
        return results_table(self.record)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The other CSV files, by name: "seats", "characters", "lengths" and so on."""
        varied = [axis for axis in self.axes if self.results[axis].nunique() > 1]
        return tidy_tables(self.record, self.results[["cell", *varied]])

    @property
    def axes(self) -> list[str]:
        """The columns of `results` that say what a cell is."""
        return list(self.record.cells[0].axes)

    @property
    def warnings(self) -> list[str]:
        return cautions(self.results, self.record.header.games * len(self.record.cells))


def read_run(folder: Path) -> Run:
    with store.reading(folder) as reader:
        record = reader.record()
    if not any(record.counts):
        raise InputError(f"{folder} was stopped before any game ended. Run the sweep again.")
    return Run(folder, record)
