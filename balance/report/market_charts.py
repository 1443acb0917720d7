"""The charts of `balance cards` and `balance price`."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from balance.analysis.card_values import GAIN, LOSS, TESTS
from balance.analysis.pricing import Pricing
from balance.report import charts

_UNIT = "points of win share"
_SIZE = (charts.WIDTH, 5.2)
# Of the axis's length: labels nearer than this to one another would overlap.
_LABEL_HEIGHT, _LABEL_WIDTH = 0.045, 0.36


def card_values(cards: pd.DataFrame) -> Axes:
    labels = [
        f"{row['name']} ({row['cost']})" + f": {row['flag']}" * bool(row["flag"])
        for row in cards.to_dict("records")
    ]
    shares = [f"{test}{end}" for test in TESTS for end in ("", "_low", "_high")]
    series = {LOSS: "loss if barred", GAIN: "gain from a free copy"}
    axes = charts.dots((100 * cards[shares]).assign(label=labels), series, unit=_UNIT)
    axes.axvline(0, color=charts.GREY, lw=1)
    return axes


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
        _name_dots(axes, found.peers)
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


def _name_dots(axes: Axes, rows: pd.DataFrame) -> None:
    """Each name is lifted until it is clear of those below it."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    width, height = _LABEL_WIDTH * (right - left), _LABEL_HEIGHT * (top - bottom)
    taken: list[tuple[float, float]] = []
    for row in rows.sort_values("edge").to_dict("records"):
        x, y = row["cost"] + 1.5, 100 * row["edge"]
        lifted = max([y, *(other + height for at, other in taken if abs(at - x) < width)])
        taken.append((x, lifted))
        line = {"arrowstyle": "-", "color": charts.GREY, "lw": 0.5, "relpos": (0, 0.5)}
        place = x + 0.06 * width, lifted
        box = {"facecolor": "white", "alpha": 0.85, "lw": 0, "pad": 1}
        axes.annotate(
            row["name"], (x, y), place, fontsize=8, va="center", arrowprops=line, bbox=box
        )
