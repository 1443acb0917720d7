"""Words the findings of `balance ladder`."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from balance.commands.ladder.result import Ladder
from balance.commands.shared.differences import Row
from balance.core.scorecard import Figure
from balance.report import sentences
from balance.report.findings import Exhibit, Findings, Point
from balance.report.sections import captions_of, sections_of
from balance.runs.run import Run
from balance.stats.verdicts import EQUIVALENT, INCONCLUSIVE, LOOKS

if TYPE_CHECKING:
    from balance.report.plots import Plot

_TITLE = "Each bot against a table of another"
_KEY = (
    f"Verdicts allow for the number of rows and for {LOOKS} tries, and call under 3 points "
    "equivalent. inconclusive: try again with twice the --games."
)
_NO_GAP = {EQUIVALENT: "much the same as", INCONCLUSIVE: "not shown to differ from"}


def ladder_findings(run: Run) -> Findings:
    found, figure = Ladder(run), sections_of(run)[0].headline
    rows = found.results.to_dict("records")
    labels = list(takewhile(lambda column: column != "games", found.results.columns))
    headings = [*labels, "the bot is", "its share %", "95% interval", "fair %"]
    lines = [
        [
            *(str(row[label]) for label in labels),
            row["verdict"],
            f"{100 * row['share']:.1f}",
            f"{100 * row['share_low']:.1f} to {100 * row['share_high']:.1f}",
            f"{100 * row['fair_share']:.1f}",
        ]
        for row in rows
    ]
    return Findings(
        title="Which bot is stronger?",
        captions=captions_of(run),
        exhibits=[Exhibit(_TITLE, headings, lines, len(labels) + 1, _KEY)],
        conclusions=[f"Strongest first: {', '.join(found.ranking)}."],
        method="Seats were rotated from game to game.",
        tables={"ladder": found.results},
        plots=partial(_plots, found, labels),
        points=[_point(figure, row, labels) for row in rows],
    )


def _pairing(row: Row, labels: list[str]) -> str:
    where = ", ".join(f"{axis} {row[axis]}" for axis in labels[1:-2])
    return f"{row['bot']} against {row['opponent']}" + f" ({where})" * bool(where)


def _point(figure: Figure, row: Row, labels: list[str]) -> Point:
    verdict = _NO_GAP.get(row["verdict"], f"{row['verdict']} than")
    share = sentences.level(figure, sentences.estimate_in(row, "share"))
    text = (
        f"The {row['bot']} bot is {verdict} {row['opponent']}: its win share is {share}, "
        f"against a fair {row['fair_share']:.1%}."
    )
    size = 0 if row["verdict"] in _NO_GAP else abs(row["share"] - row["fair_share"])
    return Point(_pairing(row, labels), [text], size)


def _plots(found: Ladder, labels: list[str]) -> Iterator["Plot"]:
    from balance.report import charts
    from balance.report.plots import Plot

    rows = found.results
    rows = rows.assign(label=[_pairing(row, labels) for row in rows.to_dict("records")])
    with charts.house_style():
        axes = charts.dots(rows, {"share": "the first bot's win share"}, "fair_share")
        png = charts.to_png(axes, _TITLE, " ".join(captions_of(found.run, titled=True)))
    yield Plot("ladder.png", _TITLE, png)
