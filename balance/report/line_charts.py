"""Charts of lines, each in the band of its interval.

A line is a DataFrame of `value`, `value_low` and `value_high`, indexed by its horizontal place.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from balance.report.charts import COLOURS, GREY, WIDTH, as_percent

Lines = Mapping[str, pd.DataFrame]

_DASHES = ("-", "--", "-.", ":")
_MOST_MARKERS = 30
_LEGEND_LETTERS, _HANDLE_LETTERS = 76, 6


def _panes(count: int, height: float) -> list[Axes]:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return list(figure.subplots(count, sharex=True, squeeze=False)[:, 0])


def _draw(axes: Axes, lines: Lines, marked: bool = False) -> None:
    styles = zip(cycle(COLOURS), cycle(_DASHES), cycle("osD^v"))
    for (name, line), (colour, dash, marker) in zip(lines.items(), styles, strict=False):
        dotted = len(line) == 1 or (marked and len(line) <= _MOST_MARKERS)
        low, high = line["value_low"], line["value_high"]
        axes.fill_between(line.index, low, high, color=colour, alpha=0.13, lw=0)
        axes.plot(line["value"], dash + marker * dotted, color=colour, lw=1.8, ms=4.5, label=name)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.grid()


def _legend(axes: Axes) -> None:
    handles = axes.get_lines() + list(axes.patches)
    names = [str(handle.get_label()) for handle in handles]
    if len(names) > 1:
        letters = sum(len(name) + _HANDLE_LETTERS for name in names)
        columns = math.ceil(len(names) / math.ceil(letters / _LEGEND_LETTERS))
        axes.legend(handles, names, loc="lower right", bbox_to_anchor=(1, 1), ncols=columns)


def reached(lines: Lines, clocks: Sequence[int], unit: str) -> Axes:
    """The part of the games that have reached something by each round."""
    (axes,) = _panes(1, 4.4)
    _draw(axes, lines)
    if len(set(clocks)) == 1:
        axes.axvline(clocks[0], color="black", lw=1, label="clock")
    elif clocks:
        axes.axvspan(min(clocks), max(clocks), color=GREY, alpha=0.15, lw=0, label="clocks")
    axes.set(xlabel=unit, ylabel="of all games", ylim=(-0.01, 1.01))
    axes.margins(x=0)
    axes.yaxis.set_major_formatter(as_percent)
    _legend(axes)
    return axes


def response(
    lines: Lines, across: str, up: str, percent: bool, fair: "pd.Series[float] | None"
) -> Axes:
    """A figure against a numeric axis."""
    (axes,) = _panes(1, 4.2)
    _draw(axes, lines, marked=True)
    if fair is not None:
        axes.plot(fair, color=GREY, lw=1, label="fair share")
    axes.set(xlabel=across, ylabel=up)
    if percent:
        axes.yaxis.set_major_formatter(as_percent)
    _legend(axes)
    return axes


def trends(panes: Mapping[str, Lines], unit: str) -> Axes:
    """A pane for each figure, one above another."""
    stack = _panes(len(panes), 1.4 + 1.6 * len(panes))
    for axes, (name, lines) in zip(stack, panes.items(), strict=True):
        _draw(axes, lines)
        axes.set_ylabel(name)
        axes.set_ylim(bottom=0)
        axes.margins(x=0.01)
    stack[-1].set_xlabel(unit)
    _legend(stack[0])
    return stack[0]
