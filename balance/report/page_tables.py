"""The tables that the page shows of a section."""

from collections.abc import Iterator, Sequence

import pandas as pd

from balance.core.scorecard import Chart, Figure, Panel
from balance.report import figures
from balance.report.findings import Exhibit
from balance.report.rankings import most_counted, rank
from balance.report.sections import Section

# Beyond this a browser struggles, and results.csv serves better.
_MOST_CELLS = 5_000


def panel_tables(section: Section, panel: Panel) -> Iterator[Exhibit]:
    shown, title = section.shown_in(panel), panel.title
    columns = [figure.column for figure in shown]
    if not section.lists_cells:
        means = section.overview(columns).rename(columns={"group": "axis", "label": "value"})
        averaged = f"{title}, averaged over cells"
        yield figure_table(averaged, means[["axis", "value"]], means, shown, panel.key)
    if len(section.cells) <= _MOST_CELLS:
        cells = section.having(columns)
        labels = pd.concat([section.numbered(cells), cells[section.varied]], axis="columns")
        yield figure_table(f"{title}, for every cell", labels, cells, shown, panel.key)


def figure_table(
    title: str, labels: pd.DataFrame, frame: pd.DataFrame, shown: Sequence[Figure], key: str = ""
) -> Exhibit:
    numbers = zip(*(figures.with_margins(figure, frame) for figure in shown), strict=True)
    words = labels.astype(str).to_numpy().tolist()
    rows = [[*label, *row] for label, row in zip(words, numbers, strict=True)]
    headings = [*labels.columns, *map(figures.titled, shown)]
    return Exhibit(title, headings, rows, len(labels.columns), key)


def chart_table(section: Section, chart: Chart) -> Exhibit | None:
    """The rows of a chart that names cards, which a picture cannot explain."""
    if chart.kind == "ranking" and (ranking := rank(section, chart)):
        (heading,) = chart.series.values()
        texts = figures.with_margins(ranking.figure, ranking.rows)
        rows = [list(row) for row in zip(ranking.rows["label"], texts, strict=True)]
        return Exhibit(ranking.title, ["name", f"{heading} (%)"], rows, 1)
    if chart.kind == "top" and (top := most_counted(section, chart)) is not None:
        ((column, noun),) = chart.series.items()
        texts = figures.with_margins(Figure(column, "mean", (), decimals=3), top)
        rows = [list(row) for row in zip(top["label"], texts, strict=True)]
        return Exhibit(chart.title, ["name", f"{noun} per game"], rows, 1)
    return None
