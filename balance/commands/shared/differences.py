"""An experiment's differences as findings: a table, a plot and a statement for each."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import pandas as pd

from balance.core.scorecard import Figure
from balance.report import charts, formatting
from balance.report.findings import Findings, Plot, Statement, Summary, TextTable
from balance.report.sections import captions_of
from balance.runs.run import Run
from balance.stats.differences import label_columns
from balance.stats.intervals import Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, looks_allowed

Row = Mapping[Any, Any]

# A player who is barred from a must-buy loses at least this much win share.
MUST_BUY_LOSS = 0.10

_MAX_ROWS = 70


def difference_findings(
    run: Run, with_titles: bool, name: Callable[[Row], str] | None = None
) -> Findings:
    """`name` names a row of the differences. By default it lists the row's labels."""
    experiment, figure = run.experiment, compared_figure(run)
    name = name or partial(_listed_labels, label_columns(experiment))
    rows, title = _largest(run.differences), formatting.title(figure)
    rows = rows.assign(label=[name(row) for row in rows.to_dict("records")])
    if len(rows) < len(run.differences):
        title += f": the {len(rows)} largest of {len(run.differences):,} differences"
    captions = captions_of(run, with_titles)

    def plots() -> Iterator[Plot]:
        if len(rows):
            axes = charts.differences(rows, experiment.margin, figure.percent)
            yield Plot("differences", title, axes, " ".join([*captions, experiment.method]))

    return Findings(
        csv_files={"differences": run.differences},
        title=f"{formatting.title(figure)}: differences on the same shuffles",
        captions=captions,
        tables=[_table(run, rows, figure, title)],
        method=experiment.method,
        summaries=lambda: [Summary([_statement(row, figure) for row in rows.to_dict("records")])],
        plots=plots,
    )


def compared_figure(run: Run) -> Figure:
    contrast = run.experiment.contrasts[0]
    cell = run.record.cells[run.experiment.cells_of(contrast.variant)[0]]
    return cell.scorecard.figure(contrast.figure)


def verdict_key(margin: str, searches: int, different: str, zero: str) -> str:
    """What the verdicts mean. `different` is the table's word for that, and `zero` what 0 is."""
    more = "--games and --searches" if searches > 1 else "--games"
    return (
        f"equivalent: the whole interval is within {margin} of {zero}. "
        f"{different}: not equivalent, and so large that luck alone would give it under 5% of the "
        f"time, counting every difference and up to {looks_allowed(searches)} tries. "
        f"inconclusive: too close to call; try again with twice the {more}."
    )


def _listed_labels(columns: list[str], row: Row) -> str:
    return ", ".join(row[column] for column in columns if row[column])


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
