"""The findings of `balance ladder`."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

import pandas as pd

from balance.commands.ladder.result import Ladder
from balance.commands.shared.differences import Row, verdict_key
from balance.core.scorecard import DEFAULT_MARGIN, Figure
from balance.report import charts, formatting
from balance.report.findings import DotChart, Findings, Plot, Statement, Summary, TextTable, dots_of
from balance.report.sections import captions_of
from balance.runs.run import Run
from balance.stats.intervals import Estimate
from balance.stats.verdicts import EQUIVALENT, INCONCLUSIVE

_FINDINGS = 3
_TITLE = "Each bot, with another bot playing all its rivals"
_KEY = verdict_key(formatting.points(DEFAULT_MARGIN), 1, "stronger, weaker", "a fair share")
_NO_DIFFERENCE = {EQUIVALENT: "much the same as", INCONCLUSIVE: "not clearly different from"}


def ladder_findings(run: Run) -> Findings:
    ladder, figure = Ladder(run), run.record.cells[0].scorecard.lead
    # The cell, then the other axes that vary, then the bot and its opponent.
    labels = list(takewhile(lambda column: column != "games", ladder.results.columns))
    pairings = [_pairing(row, labels[1:-2]) for row in ladder.results.to_dict("records")]
    named = ladder.results.assign(label=pairings)
    rows, captions = named.to_dict("records"), captions_of(run)
    headings = [*labels, "the bot is", "its share %", "95% interval", "fair %"]
    lines = [
        [
            *(str(row[label]) for label in labels),
            row["verdict"],
            formatting.number(figure, row["share"]),
            formatting.interval(figure, Estimate.from_row(row, "share")),
            formatting.number(figure, row["fair_share"]),
        ]
        for row in rows
    ]
    statements = [_statement(figure, row) for row in rows]
    fairs = named["fair_share"].round(2)
    fair = fairs.iloc[0] if fairs.nunique() == 1 else None
    return Findings(
        csv_files={"ladder": ladder.results},
        title="Which bot is stronger?",
        captions=captions,
        tables=[TextTable(_TITLE, headings, lines, len(labels) + 1, _KEY)],
        headline=f"The strongest bot is {', then '.join(ladder.ranking)}.",
        charts=[
            DotChart(
                "The first bot's win share",
                figure,
                dots_of(named, "share", "verdict"),
                fair,
                "fair",
            )
        ],
        conclusions=[statement.sentences[0] for statement in statements[:_FINDINGS]],
        method="Seats were rotated from game to game.",
        summaries=lambda: [Summary(statements if len(statements) > _FINDINGS else [])],
        plots=partial(_plots, named, " ".join(captions)),
    )


def _pairing(row: Row, axes: list[str]) -> str:
    where = ", ".join(f"{axis} {row[axis]}" for axis in axes)
    return formatting.with_brackets(f"{row['bot']} against {row['opponent']}", where)


def _statement(figure: Figure, row: Row) -> Statement:
    verdict = _NO_DIFFERENCE.get(row["verdict"], f"{row['verdict']} than")
    share = formatting.with_interval(figure, Estimate.from_row(row, "share"))
    sentence = (
        f"The {row['bot']} bot is {verdict} {row['opponent']}: its win share is {share}, "
        f"against a fair {row['fair_share']:.1%}."
    )
    size = 0 if row["verdict"] in _NO_DIFFERENCE else abs(row["share"] - row["fair_share"])
    return Statement(row["label"], [sentence], size)


def _plots(rows: pd.DataFrame, caption: str) -> Iterator[Plot]:
    axes = charts.dots(rows, {"share": "the first bot's win share"}, "fair_share")
    yield Plot("ladder", _TITLE, axes, caption)
