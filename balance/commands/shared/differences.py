"""Shows an experiment's differences, as a table and a plot."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from balance.core.scorecard import Figure
from balance.report import figures, sentences
from balance.report.findings import Exhibit, Findings, Point
from balance.report.sections import captions_of
from balance.runs.run import Run
from balance.stats.differences import labels_of
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, looks_with

if TYPE_CHECKING:
    from balance.report.plots import Plot

Row = Mapping[Any, Any]

_MOST_TO_SHOW = 70


def difference_findings(run: Run, name: Callable[[Row], str] | None = None) -> Findings:
    """`name` words a row of the differences. By default it lists the row's labels."""
    experiment, figure = run.experiment, compared_figure(run)
    name = name or partial(_listed_labels, labels_of(experiment))
    rows = _largest(run.differences)
    rows = rows.assign(label=[name(row) for row in rows.to_dict("records")])
    return Findings(
        title=f"{figure.title or figure.column}: differences on matched seeds",
        captions=captions_of(run),
        exhibits=[_exhibit(run, rows, figure)],
        conclusions=[],
        method=experiment.method,
        tables={"differences": run.differences},
        plots=partial(_plots, run, rows, figure),
        points=[_point(row, figure) for row in rows.to_dict("records")],
    )


def _point(row: Row, figure: Figure) -> Point:
    difference, verdict = sentences.estimate_in(row, "difference"), row["verdict"]
    subject = sentences.capital(sentences.subject(figure))
    ours, theirs = (figures.number(figure, row[side]) for side in ("level", "baseline_level"))
    sides = f"{ours}{'%' * figure.percent} against {theirs}{'%' * figure.percent}"
    if verdict == DIFFERENT:
        text = f"{subject} is {sentences.higher_or_lower(figure, difference)}: {sides}."
        return Point(row["label"], [text], abs(difference.value))
    how = "much the same" if verdict == EQUIVALENT else "not shown to differ"
    return Point(row["label"], [f"{subject} is {how}: {sentences.change(figure, difference)}."])


def compared_figure(run: Run) -> Figure:
    first = run.experiment.contrasts[0]
    return run.record.cells[run.experiment.cells_of(first.variant)[0]].scorecard.figure(
        first.figure
    )


def _listed_labels(labels: list[str], row: Row) -> str:
    return ", ".join(row[label] for label in labels if row[label])


def _largest(rows: pd.DataFrame) -> pd.DataFrame:
    sizes = rows["difference"].astype(float).abs().fillna(0)
    return rows[rows.index.isin(sizes.nlargest(_MOST_TO_SHOW).index)]


def _title(run: Run, rows: pd.DataFrame, figure: Figure) -> str:
    title, total = figure.title or figure.column, len(run.differences)
    return title + f": the {len(rows)} largest of {total:,} differences" * (len(rows) < total)


def _exhibit(run: Run, rows: pd.DataFrame, figure: Figure) -> Exhibit:
    percent = " %" * figure.percent
    # A pair can need fewer games than its cells have played, and then its levels are not theirs.
    with_games = len(set(run.record.games_played)) > 1
    headings = [
        "A against B",
        "verdict",
        *(["over\ngames"] if with_games else []),
        f"A{percent}",
        f"B{percent}",
        "difference",
        "95% interval",
    ]
    lines = [_line(row, figure, with_games) for row in rows.to_dict("records")]
    margin = run.experiment.margin
    within = f"{100 * margin:g} points" if figure.percent else f"{margin:g}"
    key = (
        f"equivalent: the interval lies within {within}. different: otherwise, and "
        f"{real_or_inconclusive(run)}"
    )
    return Exhibit(_title(run, rows, figure), headings, lines, 2, key)


def real_or_inconclusive(run: Run) -> str:
    """The end of a key to the verdicts."""
    searches = run.experiment.searches
    more = "--games and --searches" if searches > 1 else "--games"
    return (
        f"real at the 5% level, allowing for the number of differences and for "
        f"{looks_with(searches)} tries. inconclusive: neither; try again with twice the {more}."
    )


def _line(row: Row, figure: Figure, with_games: bool) -> list[str]:
    games = [f"{row['games']:,}"] if with_games else []
    levels = (figures.number(figure, row[column]) for column in ("level", "baseline_level"))
    value, low, high = (
        figures.signed(figure, row[f"difference{end}"]) for end in ("", "_low", "_high")
    )
    return [row["label"], row["verdict"], *games, *levels, value, f"{low} to {high}" if low else ""]


def _plots(run: Run, rows: pd.DataFrame, figure: Figure) -> Iterator["Plot"]:
    from balance.report import charts
    from balance.report.plots import Plot

    if rows.empty:
        return
    title = _title(run, rows, figure)
    caption = " ".join([*captions_of(run, titled=True), run.experiment.method])
    with charts.house_style():
        axes = charts.differences(rows, run.experiment.margin, figure.percent)
        png = charts.to_png(axes, title, caption)
    yield Plot("differences.png", title, png)


# A player who is barred from a must-buy loses at least this share.
MUST_BUY_LOSS = 0.10
