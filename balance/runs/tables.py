"""A run's tables: the results, with a row for each cell, and the others, with several."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pandas as pd

from balance.core.record import Record
from balance.core.scorecard import Table
from balance.stats.figures import Played, played_cells


def results_table(record: Record) -> pd.DataFrame:
    first = record.cells[0]
    rows = [_row(played) for played in played_cells(record)]
    frame = frame_of(rows, ["cell", *first.axes, "games", *first.scorecard.first_columns])
    return frame[[*frame.columns.drop(list(first.facts)), *first.facts]]


def _row(played: Played) -> dict[str, Any]:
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


def frame_of(rows: list[dict[str, Any]], first: Iterable[str] = ()) -> pd.DataFrame:
    """The rows may differ in their columns. Whole numbers stay whole where some rows lack them."""
    examples = {column: value for row in rows for column, value in row.items()}
    frame = pd.DataFrame(rows, columns=list(dict.fromkeys([*first, *examples])))
    whole = [column for column, value in examples.items() if isinstance(value, int)]
    # astype leaves each column in a block of its own, and pandas warns of that at every later step.
    return frame.astype({column: "Int64" for column in whole if frame[column].hasnans}).copy()


def tidy_tables(record: Record, axes: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The tables that have any rows. Each row starts with its cell's row of `axes`."""
    tables: dict[str, list[dict[str, Any]]] = {}
    for played in played_cells(record):
        for table in played.cell.scorecard.tables:
            tables.setdefault(table.name, []).extend(_rows(played, table, record.names))
    return {name: axes.merge(frame_of(rows), on="cell") for name, rows in tables.items() if rows}


def _rows(played: Played, table: Table, names: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    for label in table.labels or _counted(played, table):
        key: dict[str, Any] = (
            {table.key: label, "name": names.get(label, label)}
            if table.named
            else {table.key: int(label)}
        )
        figures = played.columns(table.figures, label)
        yield {"cell": played.number, **table.constants, **key, **figures}


def _counted(played: Played, table: Table) -> list[str]:
    counts = {label: n for label, n in played.counts.get(table.source, {}).items() if n}
    labels = sorted(counts) if table.named else sorted(counts, key=int)
    return sorted(labels, key=lambda label: -counts[label]) if table.most_first else labels
