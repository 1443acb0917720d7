"""Words the findings of `balance tune`."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator

from balance.commands.shared.differences import Row, compared_figure
from balance.commands.tune.result import MET, MISSED, OUT_OF_REACH, Tuned
from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.inputs.shell import quoted
from balance.report import figures
from balance.report.charts import COLOURS, WIDTH, as_percent
from balance.report.findings import Exhibit, Findings
from balance.report.sections import captions_of
from balance.runs.run import Run

if TYPE_CHECKING:
    from balance.report.plots import Plot

_MOST_TO_SHOW = 25


def tuning_findings(run: Run) -> Findings:
    found, figure = Tuned(run), compared_figure(run)
    rules = f"Play it with --rules {quoted(found.path)}, and the same set-up."
    return Findings(
        title=f"{figure.title or figure.column}: tuning for {_target(found, figure)}",
        captions=captions_of(run),
        exhibits=[_response(found, figure), _confirmation(found, figure)],
        conclusions=[conclusion(found), *[rules] * found.path.exists()],
        method=run.experiment.method,
        tables={
            "answer": found.results,
            "response": found.response,
            "differences": run.differences,
        },
        plots=partial(_plots, found, figure),
    )


def conclusion(found: Tuned) -> str:
    figure, rows = compared_figure(found.run), found.results.to_dict("records")
    answer, target = _in_words(found.values), _target(found, figure)
    if not rows or rows[0]["setting"] != "answer":
        return f"The search chose {answer}, but the run was stopped before confirming it."
    level = f"{_amount(figure, rows[0]['level'])} ({_interval(figure, rows[0]) or 'no interval'})"
    gives = f"{answer}, which gives {level} on fresh games"
    if found.verdict == MET:
        same = found.values == found.start
        return f"The target of {target} is {'already met' if same else 'met'} by {gives}."
    if found.verdict == OUT_OF_REACH:
        return f"The target of {target} is out of reach. The nearest is {gives}. {_way_out(found)}"
    doubt = "does not meet" if found.verdict == MISSED else "may or may not meet"
    more = "--games" + " or a larger --budget" * (found.run.experiment.searches > 1)
    return f"The search chose {gives}. That {doubt} the target of {target}: give more {more}."


def _way_out(found: Tuned) -> str:
    if len({trial.level > trial.target for trial in found.search.trials}) > 1:
        return "It falls between two steps: try a finer step, or tune another number too."
    return "Every candidate falls on one side of it: widen the range, or tune another number too."


def _in_words(values: Mapping[str, int]) -> str:
    return listed([f"{axis} = {value}" for axis, value in values.items()], "and")


def _amount(figure: Figure, value: float) -> str:
    return figures.number(figure, value) + "%" * figure.percent


def _target(found: Tuned, figure: Figure) -> str:
    value = found.search.aim.value
    return "a fair share" if value is None else _amount(figure, value)


def _interval(figure: Figure, row: Row) -> str:
    low, high = (figures.number(figure, row[f"level_{end}"]) for end in ("low", "high"))
    return f"{low} to {high}" if low else ""


def _headings(found: Tuned, figure: Figure) -> list[str]:
    # On two lines, so that several fit a terminal.
    axes = ("\n".join(axis.rsplit(".", 1)) for axis in found.start)
    return [*axes, "games", figure.column.replace("_", " ") + " %" * figure.percent, "95% interval"]


def _numbers(found: Tuned, figure: Figure, row: Row) -> list[str]:
    values = (str(row[axis]) for axis in found.start)
    level = figures.number(figure, row["level"])
    return [*values, f"{row['games']:,}", level, _interval(figure, row)]


def _response(found: Tuned, figure: Figure) -> Exhibit:
    rows = found.response
    nearest = (rows["level"] - rows["target"]).abs().mask(rows["chosen"], -1)
    shown = rows[rows.index.isin(nearest.nsmallest(_MOST_TO_SHOW).index)]
    lines = [
        ["chosen" * row["chosen"], *_numbers(found, figure, row)]
        for row in shown.to_dict("records")
    ]
    title = "The search" + f": the {len(shown)} nearest of {len(rows)}" * (len(shown) < len(rows))
    key = "Of the candidates that come about equally near, it chooses the smallest change."
    if found.run.experiment.searches > 1:
        key += " Each adapted in one search, whose luck these intervals leave out."
    return Exhibit(title, ["", *_headings(found, figure)], lines, 1, key)


def _confirmation(found: Tuned, figure: Figure) -> Exhibit:
    lines = [
        [row["setting"], row["verdict"], *_numbers(found, figure, row)]
        for row in found.results.to_dict("records")
    ]
    margin = found.run.experiment.margin
    within = f"{100 * margin:g} points" if figure.percent else f"{margin:g}"
    key = f"met: the interval, widened for repeated tries, is within {within} of the target."
    return Exhibit("On fresh games", ["", "target", *_headings(found, figure)], lines, 2, key)


def _plots(found: Tuned, figure: Figure) -> Iterator["Plot"]:
    from balance.report import charts
    from balance.report.plots import Plot

    title = f"{figure.title or figure.column}, by {listed(list(found.start), 'and')}"
    caption = " ".join([*captions_of(found.run, titled=True), conclusion(found)])
    with charts.house_style():
        png = charts.to_png(response_chart(found, figure), title, caption)
    yield Plot("response.png", title, png)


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
