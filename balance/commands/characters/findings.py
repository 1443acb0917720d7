"""Words and draws the findings of `balance characters`."""

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from balance.commands.characters.result import STRONGER, WEAKER, Characters
from balance.commands.shared.differences import Row, compared_figure, real_or_inconclusive
from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.report import figures, sentences
from balance.report.findings import Exhibit, Findings, Point
from balance.report.sections import captions_of
from balance.runs.run import Run
from balance.stats.verdicts import EQUIVALENT, INCONCLUSIVE

if TYPE_CHECKING:
    from balance.report.plots import Plot

_MOST_RIVALS_IN_TEXT = 16
_RANKING = "Win share against the field"
_PARTS = "What each part adds to the win share"
_FIRST_PLAYER = {
    STRONGER: "an advantage",
    WEAKER: "a handicap",
    EQUIVALENT: "too little to matter",
    INCONCLUSIVE: "inconclusive",
}


def character_findings(run: Run) -> Findings:
    found, figure = Characters(run), compared_figure(run)
    return Findings(
        title="Characters: how fair is each?",
        captions=captions_of(run),
        exhibits=[_ranking(found, figure), _parts(found, figure), *_matrix(found)],
        conclusions=[*_standouts(found), *_first_player(found, figure)],
        method=run.experiment.method,
        tables={
            "ranking": found.results,
            "matchups": found.matchups,
            "first-player": found.first_player,
            "differences": run.differences,
        },
        plots=partial(_plots, found),
        points=list(_points(found, figure)),
    )


def _points(found: Characters, figure: Figure) -> Iterator[Point]:
    """Those that stand out, or failing any, the one that comes nearest."""
    rows = sorted(found.results.to_dict("records"), key=lambda row: -abs(row["edge"]))
    unfair = [row for row in rows if row["verdict"] in (STRONGER, WEAKER)]
    for row in unfair or rows[:1]:
        edge = sentences.change(figure, sentences.estimate_in(row, "edge"))
        text = f"{row['character']} wins {row['share']:.1%} of games: {edge} from a fair share."
        topic = row["verdict"].capitalize() if unfair else "Furthest from fair"
        yield Point(topic, [text], abs(row["edge"]) * bool(unfair), names_cards=True)


def _span(figure: Figure, row: Row, column: str) -> str:
    low, high = (figures.signed(figure, row[column + end]) for end in ("_low", "_high"))
    return f"{low} to {high}" if low else ""


def _ranking(found: Characters, figure: Figure) -> Exhibit:
    rows = [
        [
            row["character"],
            row["verdict"],
            *(figures.number(figure, row[column]) for column in ("share", "fair_share")),
            figures.signed(figure, row["edge"]),
            _span(figure, row, "edge"),
        ]
        for row in found.results.to_dict("records")
    ]
    key = (
        f"equivalent: the interval lies within {100 * found.run.experiment.margin:g} points of a "
        f"fair share. stronger, weaker: otherwise, and {real_or_inconclusive(found.run)}"
    )
    headings = ["character", "verdict", "share %", "fair %", "edge", "95% interval"]
    return Exhibit(_RANKING, headings, rows, 2, key)


def _parts(found: Characters, figure: Figure) -> Exhibit:
    parts = found.cast.parts
    rows = [
        [row["character"], *(_part(figure, row, part) for part in parts)]
        for row in found.results.to_dict("records")
    ]
    key = " ".join(f"{part}: {how}." for part, how in parts.items())
    key += " Each is changed alone, so they need not add up to the edge. 0: nothing to change."
    return Exhibit(f"{_PARTS} (points)", ["character", *parts], rows, 1, key)


def _part(figure: Figure, row: Row, part: str) -> str:
    if (half := row[f"{part}_high"] - row[part]) == 0:
        return "0"
    return f"{figures.signed(figure, row[part])} {figures.margin(figure, half)}".strip()


def _matrix_title(found: Characters) -> str:
    rows = found.matchups
    reach = max(
        (rows["share_high"] - rows["share"]).max(), (rows["share"] - rows["share_low"]).max()
    )
    where = "against each rival" if found.cast.players == 2 else "at tables that hold each rival"
    return f"Win share {where} (%, each within ±{math.ceil(100 * reach)})"


def _matrix(found: Characters) -> Iterator[Exhibit]:
    """The rivals are numbered, since their names would not fit side by side."""
    matrix = found.matrix
    if not 0 < len(matrix.columns) <= _MOST_RIVALS_IN_TEXT:
        return
    numbers = {name: str(number) for number, name in enumerate(matrix.columns, start=1)}
    rows = [
        [numbers.get(name, ""), name, *("" if math.isnan(s) else f"{100 * s:.0f}" for s in shares)]
        for name, shares in zip(matrix.index, matrix.to_numpy(), strict=True)
    ]
    others = [f"{number}: {name}" for name, number in numbers.items() if name not in matrix.index]
    key = "; ".join(["The share is the row's", *others]) + "."
    yield Exhibit(_matrix_title(found), ["", "character", *numbers.values()], rows, 2, key)


def _standouts(found: Characters) -> Iterator[str]:
    rows = found.results
    for verdict, ranked in ((STRONGER, rows), (WEAKER, rows[::-1])):
        if names := list(ranked["character"][ranked["verdict"] == verdict]):
            yield f"{verdict.capitalize()} than the field: {listed(names, 'and')}."
    if not rows["verdict"].isin([STRONGER, WEAKER]).any():
        yield "No character is shown to be stronger or weaker than the field."


def _first_player(found: Characters, figure: Figure) -> Iterator[str]:
    for row in found.first_player.to_dict("records"):
        yield (
            f"Going first is worth {figures.signed(figure, row['edge'])} points "
            f"({_span(figure, row, 'edge') or 'no interval'}): {_FIRST_PLAYER[row['verdict']]}."
        )


def _plots(found: Characters) -> Iterator["Plot"]:
    from balance.report import charts
    from balance.report.plots import Plot

    rows = found.results
    if rows.empty:
        return
    caption = " ".join(captions_of(found.run, titled=True))
    parts = {part: part for part in found.cast.parts}
    points = rows.assign(**{c: 100 * rows[c] for p in parts for c in (p, f"{p}_low", f"{p}_high")})
    fair = pd.DataFrame(rows["fair_share"].mean(), found.matrix.index, found.matrix.columns)
    with charts.house_style():
        labelled = rows.assign(label=rows["character"] + " (" + rows["verdict"] + ")")
        ranking = charts.dots(labelled, {"share": "win share"}, "fair_share")
        causes = charts.dots(points.assign(label=rows["character"]), parts, unit="points")
        causes.axvline(0, color="black", lw=0.8)
        plots = [
            Plot(f"{name}.png", title, charts.to_png(axes, title, caption))
            for name, title, axes in (
                ("ranking", _RANKING, ranking),
                ("parts", _PARTS, causes),
                ("matchups", _matrix_title(found), charts.heat_map(found.matrix, fair)),
            )
        ]
    yield from plots
