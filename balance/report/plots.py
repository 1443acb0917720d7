"""Draws the charts that a section's scorecards ask for, fitted to its axes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from balance.core.scorecard import Chart, ChartKind
from balance.report import charts, figures, line_plots
from balance.report.charts import Drawing
from balance.report.rankings import most_counted, rank
from balance.report.sections import Section
from balance.stats.averages import averaged

_MOST_COLUMNS = 24
_MOST_ROWS = 80
_WITHOUT_INTERVALS = ("stacked", "top", "histogram")
_SELECTION = " (an even selection)"


@dataclass(frozen=True)
class Plot:
    filename: str
    title: str
    png: bytes
    topic: str = ""

    @property
    def inches(self) -> float:
        """Its width, which a PNG file gives in its header."""
        return round(int.from_bytes(self.png[16:20]) / charts.DPI, 1)


def plots_of(section: Section) -> list[Plot]:
    with charts.house_style():
        return [
            _plot(section, name, drawing[0], drawing[1], chart)
            for name, drawing, chart in _drawings(section)
            if drawing
        ]


def _drawings(section: Section) -> Iterator[tuple[str, Drawing, Chart | None]]:
    yield "heat-map", _heat_map(section), None
    for axis, drawing in line_plots.responses(section):
        # An axis may be named after a user's card.
        yield "-".join(["by", *re.findall(r"[^\W_]+", axis[:60].lower())]), drawing, None
    for chart in section.charts:
        yield chart.name, _DRAWERS[chart.kind](section, chart), chart


def _plot(section: Section, name: str, axes: Axes, title: str, chart: Chart | None) -> Plot:
    caption = section.caption(not chart or chart.kind not in _WITHOUT_INTERVALS)
    filename = "-".join([*section.name, name]) + ".png"
    return Plot(filename, title, charts.to_png(axes, title, caption), chart.topic if chart else "")


def _evenly(count: int, most: int) -> list[int]:
    """Places spread from the first to the last, for where all would be too many to read."""
    return list(np.linspace(0, count - 1, min(count, most)).round().astype(int))


def _rows(section: Section, columns: list[str]) -> tuple[pd.DataFrame, str]:
    """The overview and what it covers. Values with no order of their own are ranked."""
    frame, groups = section.overview(columns), []
    for group, rows in frame.groupby("group", sort=False):
        axes = [str(group)] if group else section.varied
        if len(axes) == 1 and len(section.in_order(axes[0])) < 2:
            rows = rows.sort_values(columns[0], ascending=False, kind="stable")
        groups.append(rows.iloc[_evenly(len(rows), _MOST_ROWS)])
    shown = pd.concat(groups) if groups else frame
    scope = "" if section.lists_cells else ", averaged over cells"
    return shown, scope + _SELECTION * (len(shown) < len(frame))


def _heat_map(section: Section) -> Drawing:
    figure, fair = section.headline, section.panels[0].fair
    if len(section.varied) < 2 or not figure.percent:
        return None
    down, across = _heat_map_axes(section)
    frame = averaged(section.cells, [*down, *across], [figure.column, fair]).reset_index()
    frame["row"] = frame[down].agg(", ".join, axis=1)
    frame["column"] = frame[across].agg("\n".join, axis=1)
    rows, columns = frame["row"].unique(), frame["column"].unique()
    too_many = len(rows) > _MOST_ROWS or len(columns) > _MOST_COLUMNS
    rows = rows[_evenly(len(rows), _MOST_ROWS)]
    columns = columns[_evenly(len(columns), _MOST_COLUMNS)]

    def squares(column: str) -> pd.DataFrame:
        return (
            frame.pivot(index="row", columns="column", values=column)
            .reindex(index=rows, columns=columns)
            .rename_axis(index=", ".join(down), columns=", ".join(across))
        )

    rest = [axis for axis in section.varied if axis not in down + across]
    margin = figures.margin(figure, figures.margins(figure, frame).max())
    title = f"{figure.title} (%, each within {margin})"
    title += f", averaged over {' and '.join(rest)}" if rest else ""
    title += _SELECTION * too_many
    return charts.heat_map(squares(figure.column), squares(fair) if fair else None), title


def _heat_map_axes(section: Section) -> tuple[list[str], list[str]]:
    """The longest axis goes down, the next across, and the others wherever there is room."""
    first, second, *others = sorted(section.varied, key=lambda axis: -len(section.values(axis)))
    down, across = [first], [second]
    for axis in others:
        for side, room in ((across, _MOST_COLUMNS), (down, _MOST_ROWS)):
            if len(section.cells[[*side, axis]].drop_duplicates()) <= room:
                side.append(axis)
                break
    return sorted(down, key=section.varied.index), sorted(across, key=section.varied.index)


def _dots(section: Section, chart: Chart) -> Drawing:
    frame, scope = _rows(section, [*chart.series, *filter(None, [chart.fair])])
    if frame.empty:
        return None
    if len(section.cells) == 1:
        return _dots_of_one_cell(frame.iloc[0], chart)
    return charts.dots(frame, chart.series, chart.fair, chart.unit), chart.title + scope


def _dots_of_one_cell(cell: "pd.Series[float]", chart: Chart) -> Drawing:
    """Its figures are the rows. One dot with nothing to compare it to is no chart."""
    if len(chart.series) == 1 and not chart.fair:
        return None
    rows = pd.DataFrame(
        {"label": name, "fair": cell.get(chart.fair)}
        | {f"value{end}": cell[column + end] for end in ("", "_low", "_high")}
        for column, name in chart.series.items()
    )
    return charts.dots(rows, {"value": ""}, chart.fair and "fair", chart.unit), chart.title


def _stacked(section: Section, chart: Chart) -> Drawing:
    frame, scope = _rows(section, list(chart.series))
    return charts.stacked(frame, chart.series), chart.title + scope


def _ranking(section: Section, chart: Chart) -> Drawing:
    if (ranking := rank(section, chart)) is None:
        return None
    return charts.dots(ranking.rows, chart.series, chart.fair), ranking.title


def _top(section: Section, chart: Chart) -> Drawing:
    if (frame := most_counted(section, chart)) is None:
        return None
    ((column, noun),) = chart.series.items()
    unit = f"{noun} per game" + ", over all cells" * (len(section.cells) > 1)
    return charts.bars(frame, column, unit), chart.title


def _histogram(section: Section, chart: Chart) -> Drawing:
    if (table := section.table(chart.table)) is None:
        return None
    ((column, noun),) = chart.series.items()
    counts = table.groupby(section.layout(chart.table).key)[column].sum()
    title = chart.title + ", over all cells" * (table["cell"].nunique() > 1)
    return charts.histogram(counts, chart.unit, f"of all {int(counts.sum()):,} {noun}"), title


_DRAWERS: dict[ChartKind, Callable[[Section, Chart], Drawing]] = {
    "dots": _dots,
    "stacked": _stacked,
    "ranking": _ranking,
    "top": _top,
    "histogram": _histogram,
    "by_round": line_plots.by_round,
    "trend": line_plots.trend,
}
