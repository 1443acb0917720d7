"""The main table: a row for each cell."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from balance.analysis.played import Played, played_cells
from balance.study.store import Record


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
