"""The findings of `balance compare`."""

from collections.abc import Iterator

import pandas as pd

from balance.commands.compare.result import Comparison
from balance.commands.shared.differences import Row, compared_figure, verdict_key
from balance.core.cells import NONE
from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.report import charts, formatting
from balance.report.findings import Findings, Plot, Statement, Summary, TextTable
from balance.report.sections import captions_of, readable
from balance.runs.run import Run
from balance.stats.differences_table import label_columns
from balance.stats.intervals import Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT

_MAX_CONCLUSIONS = 24
_MAX_ROWS = 70


def comparison_findings(run: Run, with_titles: bool) -> Findings:
    experiment, figure, standings = run.experiment, compared_figure(run), Comparison(run).standings
    rows, title = _largest(run.differences), formatting.title(figure)
    rows = rows.assign(label=[_pair(run, with_titles, row) for row in rows.to_dict("records")])
    if len(rows) < len(run.differences):
        title += f": the {len(rows)} largest of {len(run.differences):,} differences"
    captions = captions_of(run, with_titles)
    conclusions = list(_conclusions(run, with_titles, standings))
    if len(conclusions) > _MAX_CONCLUSIONS:
        conclusions = ["standings.csv says which values are tied for lowest and for highest."]

    def plots() -> Iterator[Plot]:
        if len(rows):
            axes = charts.differences(rows, experiment.margin, figure.percent)
            yield Plot("differences", title, axes, " ".join([*captions, experiment.method]))

    return Findings(
        csv_files={"differences": run.differences, "standings": standings},
        title=f"{formatting.title(figure)}: differences on the same shuffles",
        captions=captions,
        tables=[_table(run, rows, figure, title)],
        conclusions=conclusions,
        method=experiment.method,
        prints_cells=True,
        summaries=lambda: [Summary([_statement(row, figure) for row in rows.to_dict("records")])],
        plots=plots,
    )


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


def _value(run: Run, with_titles: bool, axis: str, value: str) -> str:
    """A scenario's name is clear alone, but "on" or "80" needs its axis."""
    legend = run.record.header.legend
    text = readable(legend, axis, value, with_titles)
    unclear = axis in legend.units or (text == value and axis in legend.unremarkable)
    return f"{axis} {text}" if unclear else text


def _where(run: Run, with_titles: bool, row: Row) -> str:
    axes = [axis for axis in _other_axes(run) if row[axis] not in ("", NONE)]
    return f" ({', '.join(_value(run, with_titles, a, row[a]) for a in axes)})" if axes else ""


def _pair(run: Run, with_titles: bool, row: Row) -> str:
    baseline = readable(run.record.header.legend, row["axis"], row["baseline"], with_titles)
    value = _value(run, with_titles, row["axis"], row["value"])
    return f"{value} against {baseline}{_where(run, with_titles, row)}"


def _conclusions(run: Run, with_titles: bool, standings: pd.DataFrame) -> Iterator[str]:
    figure, legend = compared_figure(run), run.record.header.legend
    # A scorecard's own words, such as "hardest", fit only its leading figure.
    extremes = (
        cell.scorecard.extremes for cell in run.record.cells if cell.scorecard.lead == figure
    )
    words = next(filter(None, extremes), ("lowest", "highest"))
    for _, group in standings.groupby(["axis", *_other_axes(run)], sort=False):
        first = group.to_dict("records")[0]
        lowest, highest = (
            [readable(legend, first["axis"], v, with_titles) for v in group["value"][tied]]
            for tied in (group["tied_for_lowest"], group["tied_for_highest"])
        )
        start = f"By {first['axis']}{_where(run, with_titles, first)}"
        if len(lowest) == len(highest) == len(group):
            yield f"{start}: none is clearly the {words[0]} or the {words[1]}."
        else:
            yield f"{start}: {_extreme(lowest, words[0])}; {_extreme(highest[::-1], words[1])}."


def _extreme(names: list[str], word: str) -> str:
    return f"{listed(names, 'and')} {'is the' if len(names) == 1 else 'are tied for'} {word}"
