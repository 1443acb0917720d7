"""Draws a section's figures against rounds, and against its numeric axes."""

from collections.abc import Iterator

import pandas as pd

from balance.core.scorecard import Chart
from balance.report import line_charts
from balance.report.charts import COLOURS, Drawing
from balance.report.sections import Section
from balance.stats.averages import averaged, reached_by
from balance.stats.levels import levels

# Past this a trend rests on a few unusual games.
_LEAST_PART_STILL_PLAYING = 0.1
_LINE = ["value", "value_low", "value_high"]


def _lines(section: Section, but: str = "") -> tuple[dict[str, pd.DataFrame], str]:
    """The cells of each line, and the axis that tells the lines apart, if any."""
    fitting = [a for a in section.varied if a != but and len(section.values(a)) <= len(COLOURS)]
    if not fitting:
        return {"all games": section.cells}, ""
    axis = max(fitting, key=lambda a: (len(section.in_order(a)) > 2, len(section.values(a))))
    groups = section.cells.groupby(axis, sort=False)
    return {section.standing_alone(axis, str(value)): cells for value, cells in groups}, axis


def _titled(section: Section, title: str, axis: str) -> str:
    return title + (f", for each {section.noun(axis)}" if axis else "")


def by_round(section: Section, chart: Chart) -> Drawing:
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
        return reached_by(counts, cells.set_index("cell")["games"], last)

    # A few stragglers would stretch the axis, so it ends once the curve has nearly levelled.
    overall = curve(section.cells, longest)["value"]
    last = max([*section.clocks, int((overall < 0.99 * overall.max()).sum())]) + 2
    groups, axis = _lines(section)
    lines = {name: curve(cells, last) for name, cells in groups.items()}
    return line_charts.reached(lines, section.clocks, key), _titled(section, chart.title, axis)


def trend(section: Section, chart: Chart) -> Drawing:
    if (table := section.table(chart.table)) is None:
        return None
    key, (groups, axis) = section.layout(chart.table).key, _lines(section)
    panes: dict[str, dict[str, pd.DataFrame]] = {name: {} for name in chart.series.values()}
    for line, cells in groups.items():
        # One game has no interval.
        rows = table[table["cell"].isin(cells["cell"]) & (table["games"] > 1)]
        playing = rows.groupby(key)["games"].transform("sum") / cells["games"].sum()
        rows = rows[playing >= _LEAST_PART_STILL_PLAYING]
        means = averaged(rows, [key], list(chart.series)).sort_index()
        for column, name in chart.series.items():
            own = means[[column, f"{column}_low", f"{column}_high"]]
            panes[name][line] = own.set_axis(_LINE, axis="columns")
    if all(line.empty for lines in panes.values() for line in lines.values()):
        return None
    return line_charts.trends(panes, chart.unit), _titled(section, chart.title, axis)


def responses(section: Section) -> Iterator[tuple[str, Drawing]]:
    """The leading figure against each numeric axis, with the axis's name."""
    figure = section.headline
    for across in section.varied:
        if len(numbers := section.numbers(across)) < 2:
            continue
        groups, axis = _lines(section, but=across)
        lines = {name: _response(section, cells, across, numbers) for name, cells in groups.items()}
        lines = {name: line for name, line in lines.items() if len(line)}
        if not lines:
            continue
        unit = section.legend.units.get(across)
        label = across + (f" ({unit})" if unit else "")
        axes = line_charts.response(
            lines, label, figure.title, figure.percent, _fair(section, across)
        )
        yield across, (axes, _titled(section, f"{figure.title} by {across}", axis))


def _fair(section: Section, across: str) -> "pd.Series[float] | None":
    if not (column := section.panels[0].fair):
        return None
    return section.cells[column].groupby(section.cells[across].map(section.numbers(across))).mean()


def _response(
    section: Section, cells: pd.DataFrame, across: str, numbers: dict[str, float]
) -> pd.DataFrame:
    others = [axis for axis in section.varied if axis != across]
    found = levels(cells[cells[across].isin(numbers)], across, others, section.headline.column)
    places = pd.Index([numbers[value] for value in found], dtype=float)
    return pd.DataFrame(list(map(tuple, found.values())), places, _LINE, float).sort_index()
