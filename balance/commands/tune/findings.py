"""The findings of `balance tune`."""

from collections.abc import Iterator
from functools import partial

import matplotlib
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from balance.commands.shared.differences import Row, compared_figure
from balance.commands.tune.result import MET, MISSED, OUT_OF_REACH, Tuned
from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.inputs.shell import quoted
from balance.report import charts, formatting
from balance.report.charts import COLOURS
from balance.report.findings import Findings, Plot, TextTable
from balance.report.sections import captions_of
from balance.resident_evil.grid.settings import ROUNDS
from balance.runs.run import Run
from balance.stats.intervals import Estimate

_MAX_CANDIDATES_SHOWN = 25
_MAX_LINES_IN_A_LEGEND = 8


def tuning_findings(run: Run, with_titles: bool) -> Findings:
    tuned, figure = Tuned(run), compared_figure(run)
    captions, conclusions = captions_of(run, with_titles), [conclusion(tuned)]
    if tuned.path.exists():
        # The clock is no rule of the game, so house rules don't hold it.
        clock = f" --{ROUNDS} {tuned.values[ROUNDS]}" if ROUNDS in tuned.values else ""
        conclusions.append(
            f"Play it with --rules {quoted(tuned.path)}{clock}, and the same set-up."
        )
    return Findings(
        csv_files={"answer": tuned.results, "response": tuned.response},
        title=f"{formatting.title(figure)}: tuning for {_target(tuned, figure)}",
        captions=captions,
        tables=[_search_table(tuned, figure), _confirmation_table(tuned, figure)],
        conclusions=conclusions,
        method=run.experiment.method,
        plots=partial(_plots, tuned, figure, " ".join([*captions, conclusions[0]])),
    )


def conclusion(tuned: Tuned) -> str:
    figure, rows = compared_figure(tuned.run), tuned.results.to_dict("records")
    answer = listed([f"{axis} = {value}" for axis, value in tuned.values.items()], "and")
    if not rows or rows[0]["setting"] != "answer":
        return f"The search chose {answer}, but the run was stopped before confirming it."
    level, target = Estimate.from_row(rows[0], "level"), _target(tuned, figure)
    interval = formatting.interval(figure, level) or "no interval"
    amount = formatting.with_unit(figure, level.value)
    gives = f"{answer}, which gives {amount} ({interval}) on fresh games"
    if tuned.verdict == MET:
        same = tuned.values == tuned.start
        return f"The target of {target} is {'already met' if same else 'met'} by {gives}."
    if tuned.verdict == OUT_OF_REACH:
        return f"The target of {target} is out of reach. The nearest is {gives}. {_advice(tuned)}"
    meets = "does not meet" if tuned.verdict == MISSED else "may or may not meet"
    more = "--games or a larger --budget" if tuned.run.experiment.searches > 1 else "--games"
    return f"The search chose {gives}. That {meets} the target of {target}: give more {more}."


def _advice(tuned: Tuned) -> str:
    if len({trial.level > trial.target for trial in tuned.search.trials}) > 1:
        return "It falls between two steps: try a finer step, or tune another number too."
    return "Every candidate falls on one side of it: widen the range, or tune another number too."


def _target(tuned: Tuned, figure: Figure) -> str:
    value = tuned.search.aim.value
    return "a fair share" if value is None else formatting.with_unit(figure, value)


def _headings(tuned: Tuned, figure: Figure) -> list[str]:
    # Each goes on two lines, so that several fit a terminal.
    axes = ("\n".join(axis.rsplit(".", 1)) for axis in tuned.start)
    name = figure.column.replace("_", " ")
    return [*axes, "games", f"{name} %" if figure.percent else name, "95% interval"]


def _numbers(tuned: Tuned, figure: Figure, row: Row) -> list[str]:
    return [
        *(str(row[axis]) for axis in tuned.start),
        f"{row['games']:,}",
        formatting.number(figure, row["level"]),
        formatting.interval(figure, Estimate.from_row(row, "level")),
    ]


def _search_table(tuned: Tuned, figure: Figure) -> TextTable:
    rows = tuned.response
    # The chosen candidate counts as the nearest, so that it is always shown.
    misses = (rows["level"] - rows["target"]).abs().mask(rows["chosen"], -1)
    shown = rows[rows.index.isin(misses.nsmallest(_MAX_CANDIDATES_SHOWN).index)]
    lines = [
        ["chosen" if row["chosen"] else "", *_numbers(tuned, figure, row)]
        for row in shown.to_dict("records")
    ]
    title = "The search"
    if len(shown) < len(rows):
        title += f": the {len(shown)} nearest of {len(rows)}"
    key = "Of the candidates that come about equally near, it chooses the smallest change."
    if tuned.run.experiment.searches > 1:
        key += (
            " The bots adapted to each in one search, so these intervals leave out the variation "
            "between searches."
        )
    return TextTable(title, ["", *_headings(tuned, figure)], lines, 1, key)


def _confirmation_table(tuned: Tuned, figure: Figure) -> TextTable:
    lines = [
        [row["setting"], row["verdict"], *_numbers(tuned, figure, row)]
        for row in tuned.results.to_dict("records")
    ]
    margin = formatting.margin(figure, tuned.run.experiment.margin)
    key = (
        f"met: the whole interval is within {margin} of the target, even when it is widened to "
        "allow for trying again."
    )
    return TextTable("On fresh games", ["", "target", *_headings(tuned, figure)], lines, 2, key)


def _plots(tuned: Tuned, figure: Figure, caption: str) -> Iterator[Plot]:
    """The number with the most values goes across, with a line for each setting of the others."""
    axes = charts.new_axes(height=5)
    across = max(tuned.search.dials, key=lambda dial: len(dial.values)).axis
    target, margin = tuned.response["target"].mean(), tuned.run.experiment.margin
    axes.axhspan(target - margin, target + margin, color=charts.PALE_GREY, lw=0, label="margin")
    axes.axhline(target, color="black", lw=1, label="target")
    _draw_candidates(axes, tuned, across)
    styles = {"answer": ("D", COLOURS[5]), "start": ("s", COLOURS[6])}
    for row in tuned.results[::-1].to_dict("records"):
        marker, colour = styles[row["setting"]]
        axes.vlines(row[across], row["level_low"], row["level_high"], color=colour, zorder=3)
        label = f"{row['setting']}, on fresh games"
        axes.plot(row[across], row["level"], marker, color=colour, ms=7, label=label, zorder=3)
    axes.set(xlabel=across, ylabel=formatting.title(figure))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if figure.percent:
        axes.yaxis.set_major_formatter(charts.as_percent)
    axes.grid()
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3)
    title = f"{formatting.title(figure)}, by {listed(list(tuned.start), 'and')}"
    yield Plot("response", title, axes, caption)


def _draw_candidates(axes: Axes, tuned: Tuned, across: str) -> None:
    others = [axis for axis in tuned.start if axis != across]
    lines = list(tuned.response.groupby(others)) if others else [((), tuned.response)]
    for place, (values, rows) in enumerate(lines):
        shade = matplotlib.colormaps["viridis"](0.85 * place / max(1, len(lines) - 1))
        colour = shade if others else COLOURS[0]
        name = "\n".join(f"{a} {v}" for a, v in zip(others, values, strict=True)) or "the search"
        # The colours run in order, so with many lines only the two ends need names.
        named = len(lines) <= _MAX_LINES_IN_A_LEGEND or place in (0, len(lines) - 1)
        axes.vlines(rows[across], rows["level_low"], rows["level_high"], color=colour, lw=1)
        axes.plot(
            rows[across], rows["level"], "o-", drawstyle="steps-mid", color=colour, ms=3.5, lw=1,
            label=name if named else None,
        )  # fmt: skip
