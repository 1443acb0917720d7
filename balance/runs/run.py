"""A stored run, as DataFrames."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from balance.core.cells import Counts, add_counts, caveats_of
from balance.core.experiment import SEARCH, Experiment
from balance.core.record import PackedCounts, Record
from balance.core.scorecard import Table
from balance.inputs.errors import InputError
from balance.inputs.shell import quoted
from balance.runs import store
from balance.runs.warnings import run_warnings
from balance.stats.differences_table import differences_table
from balance.stats.figures import PlayedCell, played_cells

# A row takes ten times the memory as a dict that it takes in a table.
_ROWS_AT_ONCE = 5_000


@dataclass(frozen=True)
class Run:
    """The figures of one run. docs/reference/results.md explains each table."""

    folder: Path
    record: Record = field(repr=False)
    # How many stored cells each row of its tables adds up.
    cells_per_row: int = 1

    def __fspath__(self) -> str:
        """So that a run can be given wherever its folder can."""
        return str(self.folder)

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each cell, as in results.csv."""
        return _results_table(self.record)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The other CSV files, by name: "seats", "characters", "lengths" and so on."""
        varied = [axis for axis in self.axes if self.results[axis].nunique() > 1]
        return _tidy_tables(self.record, self.results[["cell", *varied]])

    @cached_property
    def differences(self) -> pd.DataFrame:
        """A row for each difference that the run was made to measure, as in differences.csv."""
        return differences_table(self.record, self.experiment)

    @cached_property
    def by_setup(self) -> "Run":
        """The run with each set-up's searches added up.

        Its intervals cover the shuffle, and not the variation between searches. Its `cell` column
        holds the first of each row's cells.
        """
        if SEARCH not in self.axes:
            return self
        searches = self.experiment.searches
        return Run(self.folder, _pool_searches(self.record, searches), searches)

    @property
    def experiment(self) -> Experiment:
        if (experiment := self.record.header.experiment) is None:
            raise InputError(f"{self.folder} holds no differences. Make some with balance compare.")
        return experiment

    @property
    def page(self) -> Path:
        """Where its report is, once that has been drawn."""
        return self.folder / store.PAGE

    @property
    def axes(self) -> list[str]:
        """The columns of `results` that say what a cell is."""
        return list(self.record.cells[0].axes)

    @property
    def warnings(self) -> list[str]:
        """What a reader must know before trusting the figures."""
        differences = self.differences if self.record.header.experiment else None
        return run_warnings(self.record, self.results, self.by_setup.results, differences)

    @property
    def caveats(self) -> list[str]:
        """What the game says must go with its figures, such as that a part of it is a model."""
        return caveats_of(self.record.cells)


def read_run(folder: Path) -> Run:
    with store.reading(folder) as reader:
        record = reader.record()
    if not any(record.counts):
        raise InputError(
            f"{folder} was stopped before any game ended. "
            f"To go on: balance sweep --resume {quoted(folder)}"
        )
    return Run(folder, record)


def _pool_searches(record: Record, searches: int) -> Record:
    """A variant's counts go to its first cell, so that cells keep their numbers."""

    def pooled(number: int) -> Counts:
        counts: Counts = {}
        for search in range(0 if number % searches else searches):
            add_counts(counts, record.counts[number + search])
        return counts

    cells = [
        replace(cell, axes={axis: value for axis, value in cell.axes.items() if axis != SEARCH})
        for cell in record.cells
    ]
    return replace(record, cells=cells, counts=PackedCounts(map(pooled, range(len(cells)))))


def _results_table(record: Record) -> pd.DataFrame:
    first = record.cells[0]
    rows = map(_results_row, played_cells(record))
    frame = frame_of(rows, ["cell", *first.axes, "games", *first.scorecard.first_columns])
    return frame[[*frame.columns.drop(list(first.facts)), *first.facts]]


def _results_row(played: PlayedCell) -> dict[str, Any]:
    cell = played.cell
    clock = {} if cell.round_limit is None else {"round_limit": cell.round_limit}
    figures = played.columns(cell.scorecard.figures)
    return {
        "cell": played.number,
        **cell.axes,
        "games": played.games,
        **clock,
        **figures,
        **cell.facts,
    }


def frame_of(rows: Iterator[dict[str, Any]], first: Iterable[str] = ()) -> pd.DataFrame:
    """The rows may differ in their columns. Whole numbers stay whole where some rows lack them."""
    examples, parts = dict[str, Any](), [pd.DataFrame()]
    while part := list(islice(rows, _ROWS_AT_ONCE)):
        examples |= {column: value for row in part for column, value in row.items()}
        parts.append(pd.DataFrame(part))
    frame = pd.concat(parts, ignore_index=True).reindex(
        columns=[*dict.fromkeys([*first, *examples])]
    )
    whole = [column for column, value in examples.items() if isinstance(value, int)]
    # astype leaves each column in a block of its own, and pandas warns of that at every later step.
    return frame.astype({column: "Int64" for column in whole if frame[column].hasnans}).copy()


def _tidy_tables(record: Record, axes: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The tables with several rows for each cell. Each row starts with its cell's row of `axes`."""

    def rows_of(name: str) -> Iterator[dict[str, Any]]:
        for played in played_cells(record):
            for table in played.cell.scorecard.tables:
                if table.name == name:
                    yield from _tidy_rows(played, table, record.names)

    names = dict.fromkeys(table.name for cell in record.cells for table in cell.scorecard.tables)
    frames = ((name, frame_of(rows_of(name))) for name in names)
    # The clock's axis and a game's length are both called "rounds".
    return {
        name: axes.merge(frame, on="cell", suffixes=("_axis", ""))
        for name, frame in frames
        if len(frame)
    }


def _tidy_rows(
    played: PlayedCell, table: Table, names: Mapping[str, str]
) -> Iterator[dict[str, Any]]:
    for label in table.labels or _counted_labels(played, table):
        key: dict[str, Any] = (
            {table.key: label, "name": names.get(label, label)}
            if table.named
            else {table.key: int(label)}
        )
        figures = played.columns(table.figures, label)
        yield {"cell": played.number, **table.constants, **key, **figures}


def _counted_labels(played: PlayedCell, table: Table) -> list[str]:
    counts = {label: n for label, n in played.counts.get(table.source, {}).items() if n}
    labels = sorted(counts) if table.named else sorted(counts, key=int)
    return sorted(labels, key=lambda label: -counts[label]) if table.most_first else labels
