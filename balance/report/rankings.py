"""The named rows of a tidy table, in order of one figure."""

from dataclasses import dataclass

import pandas as pd

from balance.core.scorecard import Chart, Figure
from balance.report.sections import Section
from balance.stats.averages import averaged

_MOST_COUNTED = 15


@dataclass(frozen=True)
class Ranking:
    title: str
    figure: Figure
    # Highest first, each with a `label`.
    rows: pd.DataFrame


def rank(section: Section, chart: Chart) -> Ranking | None:
    if (table := section.table(chart.table)) is None:
        return None
    (column,), layout = chart.series, section.layout(chart.table)
    rows = averaged(table, [layout.key, "name"], [column, chart.fair]).reset_index()
    return Ranking(
        title=chart.title + ", averaged over cells" * (table["cell"].nunique() > 1),
        figure=next(figure for figure in layout.figures if figure.column == column),
        rows=rows.assign(label=row_labels(rows, layout.key)).sort_values(column, ascending=False),
    )


def most_counted(section: Section, chart: Chart) -> pd.DataFrame | None:
    """The rows with the highest counts, each with its `label` and its count per game."""
    if (table := section.table(chart.table)) is None:
        return None
    (column,), key = chart.series, section.layout(chart.table).key
    games = section.cells.set_index("cell")["games"]
    # As for any average over cells, the bounds are averaged too, where the table has any.
    bounds = {
        column + end: table[f"{column}_per_game{end}"] * table["cell"].map(games)
        for end in ("_low", "_high")
        if f"{column}_per_game{end}" in table
    }
    totals = table.assign(**bounds).groupby([key, "name"])[[column, *bounds]].sum(min_count=1)
    frame: pd.DataFrame = (totals.nlargest(_MOST_COUNTED, column) / games.sum()).reset_index()
    return frame.assign(label=row_labels(frame, key))


def row_labels(frame: pd.DataFrame, key: str) -> "pd.Series[str]":
    """Each row's name, with its id where two share a name."""
    shared = frame["name"].duplicated(keep=False)
    return frame["name"].mask(shared, frame["name"] + " (" + frame[key] + ")")
