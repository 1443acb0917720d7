"""Picks and prepares the data for each of a section's plots, which charts.py then draws."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from balance.core.scorecard import Chart, ChartKind
from balance.report import charts, formatting
from balance.report.findings import Plot
from balance.report.sections import Section
from balance.report.tables import ranking_of, top_counts
from balance.stats.averages import averaged, cumulative_rates, marginal_means
from balance.stats.intervals import Estimate, with_bounds

# A chart with its title, or None where there is nothing to draw.
_Drawing = tuple[Axes, str] | None

_MAX_COLUMNS = 24
_MAX_ROWS = 80
# A trend stops once fewer of the games than this are still going, as those are unusual ones.
_MIN_STILL_PLAYING = 0.1
_KINDS_WITHOUT_INTERVALS = ("stacked", "top", "histogram")
_SELECTION = " (an even selection)"
_LINE_COLUMNS = with_bounds("value")


def plots_of(section: Section) -> Iterator[Plot]:
    """The leading figure against the axes, and then the charts that the scorecards ask for."""

    def plot(name: str, axes: Axes, title: str, intervals: bool = True, topic: str = "") -> Plot:
        return Plot("-".join([*section.name, name]), title, axes, section.caption(intervals), topic)

    if drawing := _heat_map(section):
        yield plot("heat-map", *drawing)
    for axis in section.varied:
        if drawing := _by_numeric_axis(section, axis):
            # An axis may be named after a user's card, so only letters and digits name the file.
            yield plot("-".join(["by", *re.findall(r"[^\W_]+", axis[:60].lower())]), *drawing)
    for chart in section.charts:
        if drawing := _DRAW[chart.kind](section, chart):
            intervals = chart.kind not in _KINDS_WITHOUT_INTERVALS
            yield plot(chart.name, *drawing, intervals, chart.topic)


def _evenly(count: int, most: int) -> list[int]:
    """Places spread from the first to the last, for when all would be too many to read."""
    return list(np.linspace(0, count - 1, min(count, most)).round().astype(int))


def _heat_map(section: Section) -> _Drawing:
    figure, fair = section.lead, section.panels[0].fair
    if len(section.varied) < 2 or not figure.percent:
        return None
    down, across = _heat_map_axes(section)
    frame = averaged(section.cells, [*down, *across], [figure.column, fair]).reset_index()
    frame["row"] = frame[down].agg(", ".join, axis=1)
    frame["column"] = frame[across].agg("\n".join, axis=1)
    rows, columns = frame["row"].unique(), frame["column"].unique()

    def squares(column: str) -> pd.DataFrame:
        return (
            frame.pivot(index="row", columns="column", values=column)
            .reindex(index=rows[_evenly(len(rows), _MAX_ROWS)])
            .reindex(columns=columns[_evenly(len(columns), _MAX_COLUMNS)])
            .rename_axis(index=", ".join(down), columns=", ".join(across))
        )

    title = f"{figure.title} (%, each within {formatting.widest_plus_minus(figure, frame)})"
    if rest := [axis for axis in section.varied if axis not in down + across]:
        title += f", averaged over {' and '.join(rest)}"
    if len(rows) > _MAX_ROWS or len(columns) > _MAX_COLUMNS:
        title += _SELECTION
    return charts.heat_map(squares(figure.column), squares(fair) if fair else None), title


def _heat_map_axes(section: Section) -> tuple[list[str], list[str]]:
    """The longest axis goes down, the next across, and the others wherever there is room."""
    first, second, *others = sorted(section.varied, key=lambda axis: -len(section.values(axis)))
    down, across = [first], [second]
    for axis in others:
        for side, room in ((across, _MAX_COLUMNS), (down, _MAX_ROWS)):
            if len(section.cells[[*side, axis]].drop_duplicates()) <= room:
                side.append(axis)
                break
    return sorted(down, key=section.varied.index), sorted(across, key=section.varied.index)


def _by_numeric_axis(section: Section, across: str) -> _Drawing:
    """The leading figure against an axis whose values are numbers."""
    if len(numbers := section.numbers(across)) < 2:
        return None
    figure, others = section.lead, [axis for axis in section.varied if axis != across]
    groups, for_each = _cells_of_each_line(section, others)
    lines = {}
    for name, cells in groups.items():
        numeric = cells[cells[across].isin(numbers)]
        if means := marginal_means(numeric, across, others, figure.column):
            places = pd.Index([numbers[value] for value in means], dtype=float)
            rows = list(map(tuple, means.values()))
            lines[name] = pd.DataFrame(rows, places, _LINE_COLUMNS, float).sort_index()
    if not lines:
        return None
    fair = None
    if column := section.panels[0].fair:
        fair = section.cells[column].groupby(section.cells[across].map(numbers)).mean()
    label = formatting.with_brackets(across, section.legend.units.get(across, ""))
    axes = charts.curves(lines, label, figure.title, figure.percent, fair)
    return axes, f"{figure.title} by {across}{for_each}"


def _cells_of_each_line(section: Section, axes: list[str]) -> tuple[dict[str, pd.DataFrame], str]:
    """A line for each value of one of these axes, and the words to add to the title."""
    fitting = [axis for axis in axes if len(section.values(axis)) <= len(charts.COLOURS)]
    if not fitting:
        return {"all games": section.cells}, ""
    axis = max(fitting, key=lambda a: (len(section.in_order(a)) > 2, len(section.values(a))))
    groups = section.cells.groupby(axis, sort=False)
    lines = {section.label(axis, str(value)): cells for value, cells in groups}
    return lines, f", for each {section.noun(axis)}"


def _overview(section: Section, columns: list[str]) -> tuple[pd.DataFrame, str]:
    """Rows to plot, and the words to add to the title. Values with no order are ranked."""
    frame, groups = section.overview(columns), []
    for group, rows in frame.groupby("group", sort=False):
        axes = [str(group)] if group else section.varied
        if len(axes) == 1 and len(section.in_order(axes[0])) < 2:
            rows = rows.sort_values(columns[0], ascending=False, kind="stable")
        groups.append(rows.iloc[_evenly(len(rows), _MAX_ROWS)])
    shown = pd.concat(groups) if groups else frame
    scope = "" if section.lists_cells else ", averaged over cells"
    return shown, scope + _SELECTION if len(shown) < len(frame) else scope


def _dots(section: Section, chart: Chart) -> _Drawing:
    columns = [*chart.series, chart.fair] if chart.fair else list(chart.series)
    frame, scope = _overview(section, columns)
    if frame.empty:
        return None
    if len(section.cells) == 1:
        return _dots_of_one_cell(frame.iloc[0].to_dict(), chart)
    return charts.dots(frame, chart.series, chart.fair, chart.unit), chart.title + scope


def _dots_of_one_cell(cell: dict[Any, Any], chart: Chart) -> _Drawing:
    """Its figures are the rows. One dot with nothing to compare it to is not worth a chart."""
    if len(chart.series) == 1 and not chart.fair:
        return None
    estimates = [tuple(Estimate.from_row(cell, column)) for column in chart.series]
    rows = pd.DataFrame(estimates, columns=_LINE_COLUMNS).assign(
        label=list(chart.series.values()), fair=cell.get(chart.fair)
    )
    return charts.dots(rows, {"value": ""}, "fair" if chart.fair else "", chart.unit), chart.title


def _stacked(section: Section, chart: Chart) -> _Drawing:
    frame, scope = _overview(section, list(chart.series))
    return charts.stacked(frame, chart.series), chart.title + scope


def _ranking(section: Section, chart: Chart) -> _Drawing:
    if (ranking := ranking_of(section, chart)) is None:
        return None
    return charts.dots(ranking.rows, chart.series, chart.fair), ranking.title


def _top(section: Section, chart: Chart) -> _Drawing:
    if (top := top_counts(section, chart)) is None:
        return None
    ((column, noun),) = chart.series.items()
    unit = f"{noun} per game, over all cells" if len(section.cells) > 1 else f"{noun} per game"
    return charts.bars(top.rows, column, unit), top.title


def _histogram(section: Section, chart: Chart) -> _Drawing:
    if (table := section.table(chart.table)) is None:
        return None
    ((column, noun),) = chart.series.items()
    counts = table.groupby(section.layout(chart.table).key)[column].sum()
    title = f"{chart.title}, over all cells" if table["cell"].nunique() > 1 else chart.title
    return charts.histogram(counts, chart.unit, f"of all {int(counts.sum()):,} {noun}"), title


def by_round(section: Section, chart: Chart) -> _Drawing:
    if (table := section.table(chart.table)) is None:
        return None
    (column,), key = chart.series, section.layout(chart.table).key
    longest = int(table[key].max())
    for name, values in chart.only.items():
        table = table[table[name].isin(values)]
    if table.empty:
        return None
    counts = table.astype({key: int, column: int}).pivot_table(column, key, "cell", "sum", 0)

    def curve(cells: pd.DataFrame, last: int) -> pd.DataFrame:
        return cumulative_rates(counts, cells.set_index("cell")["games"], last)

    # A few long games would stretch the axis, so it ends once the curve has nearly levelled.
    overall = curve(section.cells, longest)["value"]
    last = max([*section.clocks, int((overall < 0.99 * overall.max()).sum())]) + 2
    groups, for_each = _cells_of_each_line(section, section.varied)
    lines = {name: curve(cells, last) for name, cells in groups.items()}
    return charts.cumulative(lines, section.clocks, key), chart.title + for_each


def _trend(section: Section, chart: Chart) -> _Drawing:
    if (table := section.table(chart.table)) is None:
        return None
    key = section.layout(chart.table).key
    groups, for_each = _cells_of_each_line(section, section.varied)
    panes: dict[str, dict[str, pd.DataFrame]] = {name: {} for name in chart.series.values()}
    for line, cells in groups.items():
        # One game has no interval.
        rows = table[table["cell"].isin(cells["cell"]) & (table["games"] > 1)]
        playing = rows.groupby(key)["games"].transform("sum") / cells["games"].sum()
        rows = rows[playing >= _MIN_STILL_PLAYING]
        means = averaged(rows, [key], list(chart.series)).sort_index()
        for column, name in chart.series.items():
            panes[name][line] = means[with_bounds(column)].set_axis(_LINE_COLUMNS, axis="columns")
    if all(line.empty for lines in panes.values() for line in lines.values()):
        return None
    return charts.trends(panes, chart.unit), chart.title + for_each


_DRAW: dict[ChartKind, Callable[[Section, Chart], _Drawing]] = {
    "dots": _dots,
    "stacked": _stacked,
    "ranking": _ranking,
    "top": _top,
    "histogram": _histogram,
    "by_round": by_round,
    "trend": _trend,
}
