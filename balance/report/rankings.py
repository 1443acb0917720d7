"""The named rows of a tidy table, in order of one figure."""

from dataclasses import dataclass

import pandas as pd

from balance.analysis.averages import averaged
from balance.report.sections import Section
from balance.study.scorecard import Chart, Figure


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


def row_labels(frame: pd.DataFrame, key: str) -> "pd.Series[str]":
    """Each row's name, with its id where two share a name."""
    shared = frame["name"].duplicated(keep=False)
    return frame["name"].mask(shared, frame["name"] + " (" + frame[key] + ")")
