"""The findings of `balance compare`."""

from collections.abc import Iterator

import pandas as pd

from balance.commands.compare.change import side_effects, what_it_did
from balance.commands.compare.result import Comparison
from balance.commands.shared.differences import Row, compared_figure, verdict_key
from balance.core.cells import NONE
from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.report import charts, formatting
from balance.report.findings import DotChart, Findings, Plot, Statement, Summary, TextTable, dots_of
from balance.report.sections import captions_of, readable
from balance.runs.run import Run
from balance.stats.differences_table import label_columns
from balance.stats.intervals import Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT

_MAX_CONCLUSIONS = 24
_MAX_ROWS, _MAX_DOTS, _MAX_SIDE_EFFECTS = 70, 12, 3


def comparison_findings(run: Run) -> Findings:
    experiment, figure, standings = run.experiment, compared_figure(run), Comparison(run).standings
    rows, title = _largest(run.differences), formatting.title(figure)
    rows = rows.assign(label=[_pair(run, row) for row in rows.to_dict("records")])
    if len(rows) < len(run.differences):
        title += f": the {len(rows)} largest of {len(run.differences):,} differences"
    captions = captions_of(run)
    headline, *conclusions = _answer(run, rows, standings)

    several = rows.to_dict("records") if len(rows) > 1 else []

    def plots() -> Iterator[Plot]:
        if len(rows):
            axes = charts.differences(rows, experiment.margin, figure.percent)
            yield Plot("differences", title, axes, " ".join([*captions, experiment.method]))

    return Findings(
        csv_files={"differences": run.differences, "standings": standings},
        headline=headline,
        title=f"{formatting.title(figure)}: differences on the same shuffles",
        charts=[_chart(run, rows)],
        captions=captions,
        tables=[_table(run, rows, figure, title)],
        conclusions=conclusions,
        method=experiment.method,
        prints_cells=True,
        summaries=lambda: [Summary([_statement(row, figure) for row in several])],
        plots=plots,
    )


def _answer(run: Run, rows: pd.DataFrame, standings: pd.DataFrame) -> list[str]:
    """The headline, and then the conclusions."""
    if rows.empty:
        return ["The run was stopped before anything could be compared."]
    figure, ranked = compared_figure(run), list(_standings(run, standings))
    if len(ranked) > _MAX_CONCLUSIONS:
        ranked = ["standings.csv says which values are lowest and highest."]
    place = rows.index.to_list()[rows["difference"].astype(float).abs().fillna(0).argmax()]
    row = rows.loc[[place]].to_dict("records")[0]
    change, sentences = what_it_did(run, row, figure), _statement(row, figure).sentences
    others = side_effects(run, run.experiment.contrasts[place])[:_MAX_SIDE_EFFECTS]
    if len(run.differences) > 1:
        largest = f"{change}{_where(run, row)}."
        if len(ranked) == 1 and len(standings) > 2 and "." not in row["axis"]:
            return [ranked[0], f"{largest} That is the largest difference. {sentences[0]}"]
        return [largest, f"That is the largest difference. {sentences[0]}", *ranked]
    but = f", but {others[0][0]}" if others and row["verdict"] != DIFFERENT else ""
    return [f"{change}{but}.", *sentences, *(full for _, full in others)]


def _chart(run: Run, rows: pd.DataFrame) -> DotChart:
    figure, margin = compared_figure(run), run.experiment.margin
    shown = rows[rows.index.isin(rows["difference"].astype(float).abs().nlargest(_MAX_DOTS).index)]
    title = f"Change in {formatting.subject(figure)}{', in points' if figure.percent else ''}"
    title += f": the {len(shown)} largest" if len(shown) < len(run.differences) else ""
    note = "A change within the shaded band is too small to matter."
    dots = dots_of(shown, "difference", "verdict")
    return DotChart(title, figure, dots, 0, "no change", (-margin, margin), True, note)


def _largest(rows: pd.DataFrame) -> pd.DataFrame:
    sizes = rows["difference"].astype(float).abs().fillna(0)
    return rows[rows.index.isin(sizes.nlargest(_MAX_ROWS).index)]


def _statement(row: Row, figure: Figure) -> Statement:
    difference, verdict = Estimate.from_row(row, "difference"), row["verdict"]
    subject = formatting.capital(formatting.subject(figure))
    if verdict == DIFFERENT:
        amount = formatting.higher_or_lower(figure, difference)
        sides = (formatting.with_unit(figure, row[side]) for side in ("level", "baseline_level"))
        sentence = f"{subject} is {amount}: {' against '.join(sides)}."
        return Statement(row["label"], [sentence], abs(difference.value))
    how = "much the same" if verdict == EQUIVALENT else "not clearly different"
    amount = formatting.change(figure, difference)
    return Statement(row["label"], [f"{subject} is {how}: {amount}."])


def _table(run: Run, rows: pd.DataFrame, figure: Figure, title: str) -> TextTable:
    unit = " %" if figure.percent else ""
    # A pair may use fewer games than its cells played, and then its figures differ from theirs.
    with_games = len(set(run.record.games_played)) > 1
    headings = [
        "A against B",
        "verdict",
        *(["over\ngames"] if with_games else []),
        f"A{unit}",
        f"B{unit}",
        "difference",
        "95% interval",
    ]
    lines = [
        [
            row["label"],
            row["verdict"],
            *([f"{row['games']:,}"] if with_games else []),
            formatting.number(figure, row["level"]),
            formatting.number(figure, row["baseline_level"]),
            formatting.signed(figure, row["difference"]),
            formatting.signed_interval(figure, Estimate.from_row(row, "difference")),
        ]
        for row in rows.to_dict("records")
    ]
    margin = formatting.margin(figure, run.experiment.margin)
    key = verdict_key(margin, run.experiment.searches, DIFFERENT, "no difference")
    return TextTable(title, headings, lines, 2, key)


def _other_axes(run: Run) -> list[str]:
    return [label for label in label_columns(run.experiment) if label in run.axes]


def _value(run: Run, axis: str, value: str) -> str:
    """A scenario's name is clear alone, but "on" or "80" needs its axis."""
    legend = run.record.header.legend
    text = readable(legend, axis, value)
    unclear = axis in legend.units or (text == value and axis in legend.unremarkable)
    return f"{legend.axis(axis).noun or axis} {text}" if unclear else text


def _where(run: Run, row: Row) -> str:
    axes = [axis for axis in _other_axes(run) if row[axis] not in ("", NONE)]
    return f" ({', '.join(_value(run, a, row[a]) for a in axes)})" if axes else ""


def _pair(run: Run, row: Row) -> str:
    baseline = readable(run.record.header.legend, row["axis"], row["baseline"])
    value = _value(run, row["axis"], row["value"])
    return f"{value} against {baseline}{_where(run, row)}"


def _standings(run: Run, standings: pd.DataFrame) -> Iterator[str]:
    figure, legend = compared_figure(run), run.record.header.legend
    # A scorecard's own words, such as "hardest", fit only its leading figure.
    extremes = (
        cell.scorecard.extremes for cell in run.record.cells if cell.scorecard.lead == figure
    )
    words = next(filter(None, extremes), ("lowest", "highest"))
    for _, group in standings.groupby(["axis", *_other_axes(run)], sort=False):
        first = group.to_dict("records")[0]
        lowest, highest = (
            [readable(legend, first["axis"], v) for v in group["value"][tied]]
            for tied in (group["tied_for_lowest"], group["tied_for_highest"])
        )
        noun, where = legend.noun(first["axis"]), _where(run, first)
        if len(lowest) == len(highest) == len(group):
            yield f"No {noun} is clearly the {words[0]} or the {words[1]}{where}."
        else:
            # One that is close to both ends tells nothing about either.
            both = set(lowest[1:]) & set(highest[:-1])
            low, high = (
                _extreme([name for name in names if name not in both])
                for names in (lowest, highest[::-1])
            )
            yield f"The {words[0]} {noun} is {low}, and the {words[1]} is {high}{where}."


def _extreme(names: list[str]) -> str:
    """Those within the margin of it may still clearly differ from it, so they are only "close"."""
    first, *close = names
    return f"{first} (with {listed(close, 'and')} close to it)" if close else first
