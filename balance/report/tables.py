"""Tables as text: a section's figures for the page and the terminal, and any DataFrame as CSV."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from balance.core.scorecard import Chart, Figure, Panel
from balance.report import formatting
from balance.report.findings import TextTable, Tile, Tiles
from balance.report.sections import Section
from balance.stats.averages import averaged

# Without it Excel takes UTF-8 for a local code page. pandas skips it.
BYTE_ORDER_MARK = "\ufeff"

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Beyond this a browser struggles, and results.csv serves better.
_MAX_CELLS = 5_000
_MAX_TOP_ROWS = 15


def as_csv(frame: pd.DataFrame) -> str:
    return csv_bytes(frame).decode()


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """A spreadsheet would run text that looks like a formula, so that is quoted."""
    text = frame.select_dtypes(exclude="number")
    risky = {c: {v: f"'{v}" for v in text[c].unique() if _is_formula(v)} for c in text.columns}
    header = [f"'{name}" if _is_formula(name) else name for name in frame.columns]
    safe, file = frame.replace({c: v for c, v in risky.items() if v}), io.BytesIO()
    file.write(BYTE_ORDER_MARK.encode())
    safe.to_csv(file, index=False, header=header, lineterminator="\n", errors="replace")
    return file.getvalue()


def _is_formula(value: object) -> bool:
    return isinstance(value, str) and value.startswith(_FORMULA_STARTS)


def panel_tiles(section: Section, panel: Panel) -> Tiles | None:
    """Only for a lone cell, since an average of several would describe no game."""
    if len(section.cells) > 1:
        return None
    tiles = [
        Tile(
            formatting.title(figure),
            formatting.with_unit(figure, value),
            formatting.widest_plus_minus(figure, section.cells),
        )
        for figure in section.figures_in(panel)
        if pd.notna(value := section.cells[figure.column].iloc[0])
    ]
    return Tiles(tiles, formatting.capital(panel.key)) if tiles else None


def panel_tables(section: Section, panel: Panel) -> Iterator[TextTable]:
    figures = section.figures_in(panel)
    columns = [figure.column for figure in figures]
    if not section.lists_cells:
        means = section.overview(columns).rename(columns={"group": "axis", "label": "value"})
        title = f"{panel.title}, averaged over cells"
        yield figure_table(title, means[["axis", "value"]], means, figures, panel.key)
    if len(section.cells) <= _MAX_CELLS:
        cells = section.cells_with(columns)
        labels = pd.concat([section.cell_numbers(cells), cells[section.varied]], axis="columns")
        yield figure_table(f"{panel.title}, for every cell", labels, cells, figures, panel.key)


def figure_table(
    title: str, labels: pd.DataFrame, frame: pd.DataFrame, figures: Sequence[Figure], key: str
) -> TextTable:
    """The columns of `labels`, and then the frame's figures with their intervals."""
    numbers = zip(*(formatting.column_plus_minus(figure, frame) for figure in figures), strict=True)
    words = labels.astype(str).to_numpy().tolist()
    rows = [[*label, *row] for label, row in zip(words, numbers, strict=True)]
    headings = [*labels.columns, *map(formatting.title_with_unit, figures)]
    return TextTable(title, headings, rows, len(labels.columns), key)


@dataclass(frozen=True)
class Ranking:
    """The named rows of a tidy table, such as characters or cards, in order of one figure."""

    title: str
    figure: Figure
    # Highest first, each with a `label`.
    rows: pd.DataFrame

    def as_table(self, heading: str) -> TextTable:
        texts = formatting.column_plus_minus(self.figure, self.rows)
        rows = [list(row) for row in zip(self.rows["label"], texts, strict=True)]
        return TextTable(self.title, ["name", heading], rows, 1)


def ranking_of(section: Section, chart: Chart) -> Ranking | None:
    """For a chart of the kind "ranking": every row, by a rate or share."""
    if (table := section.table(chart.table)) is None:
        return None
    (column,), layout = chart.series, section.layout(chart.table)
    rows = averaged(table, [layout.key, "name"], [column, chart.fair]).reset_index()
    return Ranking(
        title=f"{chart.title}, averaged over cells" if table["cell"].nunique() > 1 else chart.title,
        figure=next(figure for figure in layout.figures if figure.column == column),
        rows=rows.assign(label=row_labels(rows, layout.key)).sort_values(column, ascending=False),
    )


def top_counts(section: Section, chart: Chart) -> Ranking | None:
    """For a chart of the kind "top": the rows with the highest counts, per game."""
    if (table := section.table(chart.table)) is None:
        return None
    (column,), key = chart.series, section.layout(chart.table).key
    games = section.cells.set_index("cell")["games"]
    # As in any average over cells, the bounds are averaged too, where the table has any.
    bounds = {
        column + end: table[f"{column}_per_game{end}"] * table["cell"].map(games)
        for end in ("_low", "_high")
        if f"{column}_per_game{end}" in table
    }
    totals = table.assign(**bounds).groupby([key, "name"])[[column, *bounds]].sum(min_count=1)
    rows: pd.DataFrame = (totals.nlargest(_MAX_TOP_ROWS, column) / games.sum()).reset_index()
    figure = Figure(column, "mean", (), decimals=3)
    return Ranking(chart.title, figure, rows.assign(label=row_labels(rows, key)))


def row_labels(frame: pd.DataFrame, key: str) -> "pd.Series[str]":
    """Each row's name, with its id where two share a name."""
    shared = frame["name"].duplicated(keep=False)
    return frame["name"].mask(shared, frame["name"] + " (" + frame[key] + ")")


def chart_table(section: Section, chart: Chart) -> TextTable | None:
    """The rows of a chart that names cards. Unlike a picture, a table can link to their texts."""
    name = next(iter(chart.series.values()))
    if chart.kind == "ranking" and (ranking := ranking_of(section, chart)):
        return ranking.as_table(f"{name} (%)")
    if chart.kind == "top" and (top := top_counts(section, chart)):
        return top.as_table(f"{name} per game")
    return None
