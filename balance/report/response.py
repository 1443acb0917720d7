"""Draws how a figure answers to the numbers that were tuned."""

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator

from balance.analysis.tuned import Tuned
from balance.report.charts import COLOURS, WIDTH, as_percent
from balance.study.scorecard import Figure

_MOST_IN_A_LEGEND = 8


def response_chart(found: Tuned, figure: Figure) -> Axes:
    """The number with the most values goes across, with a line for each setting of the others."""
    axes = Canvas(figsize=(WIDTH, 5), layout="constrained").add_subplot()
    across = max(found.search.dials, key=lambda dial: len(dial.values)).axis
    target, margin = found.response["target"].mean(), found.run.experiment.margin
    axes.axhspan(target - margin, target + margin, color="#ececec", lw=0, label="margin")
    axes.axhline(target, color="black", lw=1, label="target")
    _staircases(axes, found, across)
    styles = {"answer": ("D", COLOURS[5]), "start": ("s", COLOURS[6])}
    for row in found.results[::-1].to_dict("records"):
        marker, colour = styles[row["setting"]]
        axes.vlines(row[across], row["level_low"], row["level_high"], color=colour, zorder=3)
        label = f"{row['setting']}, on fresh games"
        axes.plot(row[across], row["level"], marker, color=colour, ms=7, label=label, zorder=3)
    axes.set(xlabel=across, ylabel=figure.title or figure.column)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if figure.percent:
        axes.yaxis.set_major_formatter(as_percent)
    axes.grid()
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3)
    return axes


def _staircases(axes: Axes, found: Tuned, across: str) -> None:
    others = [axis for axis in found.start if axis != across]
    lines = list(found.response.groupby(others)) if others else [((), found.response)]
    for place, (values, rows) in enumerate(lines):
        shade = matplotlib.colormaps["viridis"](0.85 * place / max(1, len(lines) - 1))
        colour = shade if others else COLOURS[0]
        name = "\n".join(f"{a} {v}" for a, v in zip(others, values, strict=True)) or "the search"
        # The colours run in order, so among many the two ends tell the rest.
        named = len(lines) <= _MOST_IN_A_LEGEND or place in (0, len(lines) - 1)
        axes.vlines(rows[across], rows["level_low"], rows["level_high"], color=colour, lw=1)
        axes.plot(
            rows[across], rows["level"], "o-", drawstyle="steps-mid", color=colour, ms=3.5, lw=1,
            label=name if named else None,
        )  # fmt: skip
