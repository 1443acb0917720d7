"""The further tidy tables: several rows for each cell."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from balance.analysis.played import Played, played_cells
from balance.analysis.results import frame_of
from balance.study.scorecard import Table
from balance.study.store import Record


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
