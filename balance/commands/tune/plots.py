"""The plots of `balance tune`."""

from collections.abc import Iterator

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from balance.commands.tune.details import Target
from balance.commands.tune.result import Tuned
from balance.commands.tune.wording import aim, shown, target_label
from balance.inputs.names import listed
from balance.report import charts, formatting
from balance.report.charts import COLOURS
from balance.report.findings import Dot, DotChart, Plot
from balance.stats.intervals import Estimate, with_bounds

_BOUGHT = "copies that a player buys in a game"
_IF_BARRED = "win share of a player who may not buy it"
_MAX_LINES_IN_A_LEGEND, _MAX_SETUPS, _MAX_NUMBERS = 8, 20, 3


def plots_of(tuned: Tuned, caption: str) -> Iterator[Plot]:
    search, targets = tuned.search, tuned.search.answers[0].targets
    if tuned.results.empty:
        return
    if search.job == "curve":
        yield Plot("curve", "Each step against its target", _curve(tuned), caption)
    elif search.job == "ranking":
        yield Plot("response", "The set-ups nearest the target", _ranking(tuned), caption)
    elif len(targets) == 1 and len(tuned.start) <= _MAX_NUMBERS:
        title = f"{target_label(tuned, targets[0])}, by {listed(list(tuned.start), 'and')}"
        yield Plot("response", title, _response(tuned), caption)
    else:
        for number, alike in enumerate(_by_kind(targets), start=1):
            title = f"Before and after, against the target of {aim(tuned, alike[0])}"
            if axes := _before_and_after(tuned, alike):
                yield Plot(f"patch-{number}", title, axes, caption)


def _by_kind(targets: list[Target]) -> list[list[Target]]:
    """Targets of one kind share a scale."""
    kinds: dict[object, list[Target]] = {}
    for target in targets:
        kind = (target.value, target.leeway) if target.subject else target.column
        kinds.setdefault(kind, []).append(target)
    return list(kinds.values())


def charts_of(tuned: Tuned) -> Iterator[DotChart]:
    """For the top of the page."""
    search, is_curve = tuned.search, tuned.search.job == "curve"
    for alike in _by_kind(search.answers[0].targets):
        first, figure, dots, value = alike[0], tuned.figure(alike[0].column), [], 0.0
        for answer in search.answers:
            for target in answer.targets if is_curve else alike:
                if row := tuned.row(answer, target):
                    label = target.subject or ", ".join(shown(tuned, tuned.named(answer.values)))
                    label = (
                        answer.name
                        if is_curve
                        else label
                        if search.job == "ranking" or target.subject
                        else "with the change"
                    )
                    note = f"target {aim(tuned, target)}" if is_curve else ""
                    before, value = tuned.row(tuned.as_it_was, target).get("level"), row["target"]
                    dots.append(Dot(label, *Estimate.from_row(row, "level"), note, None, before))
        title = formatting.title(figure) if not first.subject else "Win share"
        if first.leeway is not None:
            title = formatting.capital(_IF_BARRED if first.barred else _BOUGHT)
        if is_curve:
            yield DotChart(f"{title}, on fresh games", figure, dots)
            continue
        floor, ceiling = (value + end for end in first.band)
        band = floor, min(ceiling, max([floor, *(dot.high for dot in dots)]))
        note = "The shaded band meets the target."
        note += " A hollow dot is the game as it was." * (search.job != "ranking")
        yield DotChart(f"{title}, on fresh games", figure, dots, band=band, note=note)


def _mark_target(axes: Axes, target: Target, value: float) -> None:
    floor, ceiling = (value + end for end in target.band)
    left, right = axes.get_xlim()
    left, right = min(left, floor - target.margin), max(right, value + 2 * target.margin)
    axes.axvspan(floor, min(ceiling, right), color=COLOURS[2], alpha=0.15, lw=0, label="target")
    axes.set_xlim(left, right)
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3)


def _dots(tuned: Tuned, rows: pd.DataFrame, series: dict[str, str], column: str) -> Axes:
    figure = tuned.figure(column)
    axes = charts.dots(rows, series, unit="" if figure.percent else formatting.title(figure))
    axes.autoscale(axis="x")
    return axes


def _before_and_after(tuned: Tuned, targets: list[Target]) -> Axes | None:
    settings, rows = {"before": tuned.as_it_was, "after": tuned.search.answers[0]}, []
    for target in targets:
        row: dict[str, object] = {}
        for name, answer in settings.items():
            if found := tuned.row(answer, target):
                row |= {name + end: found["level" + end] for end in with_bounds("")}
                row |= {"label": target.subject or target_label(tuned, target)}
                value = found["target"]
        rows += [row] if row else []
    if not rows:
        return None
    frame = pd.DataFrame(rows, columns=["label", *(c for n in settings for c in with_bounds(n))])
    axes = _dots(tuned, frame, {name: name for name in settings}, targets[0].column)
    if targets[0].leeway is not None:
        axes.set_xlabel(_IF_BARRED if targets[0].barred else _BOUGHT)
    _mark_target(axes, targets[0], value)
    return axes


def _ranking(tuned: Tuned) -> Axes:
    rows, target = tuned.response, tuned.search.answers[0].targets[0]
    rows = rows[rows["figure"] == target.column] if "figure" in rows else rows
    rows = rows.loc[(rows["level"] - rows["target"]).abs().nsmallest(_MAX_SETUPS).index]
    labels = [", ".join(shown(tuned, axes)) for axes in rows[list(tuned.start)].to_dict("records")]
    frame = rows.assign(label=labels).sort_values("level", ascending=False)
    axes = _dots(tuned, frame, {"level": "in the search"}, target.column)
    _mark_target(axes, target, rows["target"].mean())
    return axes


def _curve(tuned: Tuned) -> Axes:
    axes, rows = charts.new_axes(height=5), tuned.results
    target, steps = tuned.search.answers[0].targets[0], list(rows["setting"])
    bands = rows["target"] - target.margin, rows["target"] + target.margin
    axes.bar(steps, bands[1] - bands[0], 0.5, bands[0], color=COLOURS[2], alpha=0.2, label="target")
    alone = tuned.by_setup.groupby(list(tuned.search.setups[0])) if len(tuned.by_setup) else ()
    for _, own in alone:
        (line,) = axes.plot(own["setting"], own["level"], "o-", color=charts.GREY, lw=0.7, ms=3)
        axes.vlines(own["setting"], own["level_low"], own["level_high"], color=charts.GREY, lw=0.7)
        line.set_label("each set-up" if len(axes.lines) == 1 else None)
    axes.vlines(steps, rows["level_low"], rows["level_high"], color=COLOURS[0], lw=2)
    axes.plot(steps, rows["level"], "o-", color=COLOURS[0], lw=2, label="on fresh games")
    return _finished(tuned, axes, target)


def _finished(tuned: Tuned, axes: Axes, target: Target) -> Axes:
    figure = tuned.figure(target.column)
    axes.set_ylabel(formatting.title(figure))
    if figure.percent:
        axes.yaxis.set_major_formatter(charts.as_percent)
    axes.grid()
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3)
    return axes


def _response(tuned: Tuned) -> Axes:
    """The number with the most values goes across, with a line for each setting of the others."""
    axes, (target,) = charts.new_axes(height=5), tuned.search.answers[0].targets
    across = max(tuned.search.parameters, key=lambda parameter: len(parameter.values)).axis
    value, margin = tuned.response["target"].mean(), target.margin
    axes.axhspan(value - margin, value + margin, color=charts.PALE_GREY, lw=0, label="margin")
    axes.axhline(value, color="black", lw=1, label="target")
    _draw_candidates(axes, tuned, across)
    styles = {"answer": ("D", COLOURS[5]), "start": ("s", COLOURS[6])}
    for row in tuned.results[::-1].to_dict("records"):
        marker, colour = styles[row["setting"]]
        axes.vlines(row[across], row["level_low"], row["level_high"], color=colour, zorder=3)
        label = f"{row['setting']}, on fresh games"
        axes.plot(row[across], row["level"], marker, color=colour, ms=7, label=label, zorder=3)
    axes.set_xlabel(across)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    return _finished(tuned, axes, target)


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
