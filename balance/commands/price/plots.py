"""The chart of `balance price`."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from balance.commands.price.result import Pricing
from balance.report import charts

_UNIT = "points of win share"
_SIZE = (charts.WIDTH, 5.2)
# Of the axis's length: labels nearer than this to one another would overlap.
_LABEL_HEIGHT = 0.04


def prices(found: Pricing) -> Axes:
    axes = Figure(figsize=_SIZE, layout="constrained").add_subplot()
    edges, (blue, orange, green, *_) = found.results, charts.COLOURS
    band = 100 * found.floor, 100 * found.ceiling
    axes.axhspan(*band, color="#ececec", lw=0, zorder=0, label="fair edge")
    if fair := found.fair_range:
        axes.axvspan(fair[0] - 5, fair[1] + 5, color=green, alpha=0.12, lw=0, label="fair price")
    axes.axhline(0, color=charts.GREY, lw=1)
    axes.plot(edges["cost"], 100 * edges["fitted_edge"], color=blue, lw=1.2, label="fitted")
    _dots(axes, edges, 0, blue, "o", "at each cost")
    if len(found.peers):
        # Set a little aside, or their intervals would hide the card's own.
        _dots(axes, found.peers, 1.5, orange, "s", "others of its kind")
        _number_dots(axes, found.peers)
    axes.set(xlabel="cost", ylabel=f"edge, in {_UNIT}")
    axes.xaxis.set_major_locator(MaxNLocator(16, steps=[1, 2, 5, 10], integer=True))
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, columnspacing=1)
    return axes


def _dots(
    axes: Axes, rows: pd.DataFrame, aside: float, colour: str, marker: str, name: str
) -> None:
    costs = rows["cost"] + aside
    axes.vlines(costs, 100 * rows["edge_low"], 100 * rows["edge_high"], color=colour, lw=1)
    axes.plot(costs, 100 * rows["edge"], marker, color=colour, ms=4.5, label=name)


def _number_dots(axes: Axes, rows: pd.DataFrame) -> None:
    """The names go under the plot, as beside their dots they would hide the card's own."""
    bottom, top = axes.get_ylim()
    height = _LABEL_HEIGHT * (top - bottom)
    taken: dict[float, float] = {}
    rows = rows.sort_values(["cost", "edge"])
    for number, row in enumerate(rows.to_dict("records"), start=1):
        x, y = row["cost"] + 1.5, 100 * row["edge"]
        taken[x] = max(y, taken.get(x, -math.inf) + height)
        axes.annotate(
            str(number), (x, taken[x]), (4, 0), textcoords="offset points", fontsize=8, va="center"
        )
    names = [f"{number}: {name}" for number, name in enumerate(rows["name"], start=1)]
    blanks = [Line2D([], [], ls="") for _ in names]
    key = Legend(
        axes, blanks, names, loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=4.5,
        ncols=3, fontsize=8, handlelength=0, frameon=False,
    )  # fmt: skip
    axes.add_artist(key).set_clip_on(False)
