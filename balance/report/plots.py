"""Draws the charts that a section's scorecards ask for, fitted to its axes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import pandas as pd
from matplotlib.axes import Axes

from balance.analysis.averages import averaged, reached_by
from balance.report import charts, figures
from balance.report.rankings import rank, row_labels
from balance.report.sections import Section
from balance.study.scorecard import Chart, ChartKind

_MOST_HEAT_MAP_COLUMNS = 24
_MOST_HEAT_MAP_ROWS = 80
_MOST_CARDS = 15
_WITH_INTERVALS = ("dots", "ranking")

# A chart with its title, or None where the section has nothing for it.
Drawing = tuple[Axes, str] | None


@dataclass(frozen=True)
class Plot:
    filename: str
    title: str
    png: bytes


def plots_of(section: Section) -> Iterator[Plot]:
    for chart in (None, *section.charts):
        with charts.house_style():
            drawing = _DRAWERS[chart.kind](section, chart) if chart else _heat_map(section)
            if not drawing:
                continue
            axes, title = drawing
            caption = section.caption(not chart or chart.kind in _WITH_INTERVALS)
            png = charts.to_png(axes, title, caption)
        name = "-".join([*section.name, chart.name if chart else "heat-map"])
        yield Plot(f"{name}.png", title, png)


def _scope(section: Section) -> str:
    return "" if section.lists_cells else ", averaged over cells"


def _heat_map(section: Section) -> Drawing:
    figure, fair = section.headline, section.panels[0].fair
    if len(section.varied) < 2 or not figure.percent:
        return None
    down, across = _heat_map_axes(section)
    frame = averaged(section.cells, [*down, *across], [figure.column, fair]).reset_index()
    frame["row"] = frame[down].agg(", ".join, axis=1)
    frame["column"] = frame[across].agg("\n".join, axis=1)

    def squares(column: str) -> pd.DataFrame:
        return (
            frame.pivot(index="row", columns="column", values=column)
            .reindex(index=frame["row"].unique(), columns=frame["column"].unique())
            .rename_axis(index=", ".join(down), columns=", ".join(across))
        )

    rest = [axis for axis in section.varied if axis not in down + across]
    margin = figures.margin(figure, figures.margins(figure, frame).max())
    title = f"{figure.title} (%, each within {margin})"
    title += f", averaged over {' and '.join(rest)}" if rest else ""
    return charts.heat_map(squares(figure.column), squares(fair) if fair else None), title


def _heat_map_axes(section: Section) -> tuple[list[str], list[str]]:
    """The longest axis goes down, the next across, and the others wherever there is room."""
    first, second, *others = sorted(section.varied, key=lambda axis: -len(section.values(axis)))
    down, across = [first], [second]
    for axis in others:
        for side, room in ((across, _MOST_HEAT_MAP_COLUMNS), (down, _MOST_HEAT_MAP_ROWS)):
            if len(section.cells[[*side, axis]].drop_duplicates()) <= room:
                side.append(axis)
                break
    return sorted(down, key=section.varied.index), sorted(across, key=section.varied.index)


def _dots(section: Section, chart: Chart) -> Drawing:
    frame = section.overview([*chart.series, *filter(None, [chart.fair])])
    if frame.empty:
        return None
    return charts.dots(frame, chart.series, chart.fair, chart.unit), chart.title + _scope(section)


def _stacked(section: Section, chart: Chart) -> Drawing:
    frame = section.overview(list(chart.series))
    return charts.stacked(frame, chart.series), chart.title + _scope(section)


def _ranking(section: Section, chart: Chart) -> Drawing:
    if (ranking := rank(section, chart)) is None:
        return None
    return charts.dots(ranking.rows, chart.series, chart.fair), ranking.title


def _top(section: Section, chart: Chart) -> Drawing:
    if (table := section.table(chart.table)) is None:
        return None
    ((column, noun),), key = chart.series.items(), section.layout(chart.table).key
    totals = table.groupby([key, "name"])[column].sum().nlargest(_MOST_CARDS)
    frame = (totals / section.cells["games"].sum()).reset_index()
    unit = f"{noun} per game" + ", over all cells" * (len(section.cells) > 1)
    return charts.bars(frame.assign(label=row_labels(frame, key)), column, unit), chart.title


def _histogram(section: Section, chart: Chart) -> Drawing:
    if (table := section.table(chart.table)) is None:
        return None
    ((column, noun),) = chart.series.items()
    counts = table.groupby(section.layout(chart.table).key)[column].sum()
    title = chart.title + ", over all cells" * (table["cell"].nunique() > 1)
    return charts.histogram(counts, chart.unit, f"of all {int(counts.sum()):,} {noun}"), title


def _by_round(section: Section, chart: Chart) -> Drawing:
    if (table := section.table(chart.table)) is None:
        return None
    (column,), key = chart.series, section.layout(chart.table).key
    longest = int(table[key].max())
    for name, values in chart.only.items():
        table = table[table[name].isin(values)]
    counts = table.astype({key: int, column: int}).set_index(key)

    def curve(cells: pd.DataFrame, last: int) -> "pd.Series[float]":
        own = counts.loc[counts["cell"].isin(cells["cell"]), column]
        return reached_by(own, int(cells["games"].sum()), last)

    # A few stragglers would stretch the axis, so it ends once the curve has nearly levelled.
    overall = curve(section.cells, longest)
    last = max([*section.clocks, int((overall < 0.995 * overall.max()).sum())]) + 2
    axis = section.short_axis(len(charts.COLOURS))
    groups = section.cells.groupby(axis, sort=False) if axis else [("all games", section.cells)]
    lines = {str(name): curve(cells, last) for name, cells in groups}
    return charts.curves(lines, section.clocks), chart.title + (f" and {axis}" if axis else "")


_DRAWERS: dict[ChartKind, Callable[[Section, Chart], Drawing]] = {
    "dots": _dots,
    "stacked": _stacked,
    "ranking": _ranking,
    "top": _top,
    "histogram": _histogram,
    "by_round": _by_round,
}
