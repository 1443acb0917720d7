"""The findings of `balance characters`."""

import math
from collections.abc import Iterator
from functools import partial

import pandas as pd

from balance.commands.characters.result import Characters
from balance.commands.shared.differences import Row, compared_figure, verdict_key
from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.report import charts, formatting
from balance.report.findings import DotChart, Findings, Plot, Statement, Summary, TextTable, dots_of
from balance.report.sections import captions_of
from balance.runs.run import Run
from balance.stats.intervals import Estimate, with_bounds
from balance.stats.verdicts import EQUIVALENT, INCONCLUSIVE, STRONGER, WEAKER

_MAX_RIVALS_IN_A_TABLE = 16
_RANKING_TITLE = "Win share against the field"
_PARTS_TITLE = "What each part adds to the win share"
_FIRST_PLAYER_VERDICTS = {
    STRONGER: "an advantage",
    WEAKER: "a handicap",
    EQUIVALENT: "too little to matter",
    INCONCLUSIVE: "inconclusive",
}


def character_findings(run: Run) -> Findings:
    found, figure = Characters(run), compared_figure(run)
    captions = captions_of(run)
    tables = [_ranking_table(found, figure), _parts_table(found, figure)]
    if 0 < len(found.matrix.columns) <= _MAX_RIVALS_IN_A_TABLE:
        tables.append(_matchups_table(found))
    return Findings(
        csv_files={
            "ranking": found.results,
            "matchups": found.matchups,
            "first-player": found.first_player,
        },
        headline=_headline(found.results),
        title="Characters: how fair is each?",
        charts=[_chart(found, figure)],
        captions=captions,
        tables=tables,
        conclusions=[*_standouts(found.results), *_first_player(found, figure)],
        method=run.experiment.method,
        summaries=lambda: [Summary(list(_statements(found.results, figure)))],
        plots=partial(_plots, found, " ".join(captions)),
    )


def _headline(ranking: pd.DataFrame) -> str:
    ends = [
        f"{row['character']} is too {word}, winning {row['share']:.0%}"
        for word, verdict, rows in (("strong", STRONGER, ranking), ("weak", WEAKER, ranking[::-1]))
        for row in rows[rows["verdict"] == verdict][:1].to_dict("records")
    ]
    if not ends:
        return "No character is clearly too strong or too weak."
    return f"{', and '.join(ends)}, where {ranking['fair_share'].mean():.0%} would be fair."


def _chart(found: Characters, figure: Figure) -> DotChart:
    rows, margin = found.results, found.run.experiment.margin
    fair, dots = rows["fair_share"].mean(), dots_of(rows.assign(label=rows["character"]), "share")
    note = "The shaded band is near enough to fair."
    return DotChart(
        _RANKING_TITLE, figure, dots, fair, "fair", (fair - margin, fair + margin), note=note
    )


def _standouts(ranking: pd.DataFrame) -> Iterator[str]:
    for verdict, rows in ((STRONGER, ranking), (WEAKER, ranking[::-1])):
        if names := list(rows["character"][rows["verdict"] == verdict]):
            yield f"{verdict.capitalize()} than the field: {listed(names, 'and')}."


def _first_player(found: Characters, figure: Figure) -> Iterator[str]:
    for row in found.first_player.to_dict("records"):
        interval = formatting.signed_interval(figure, Estimate.from_row(row, "edge"))
        yield (
            f"Going first is worth {formatting.signed(figure, row['edge'])} points "
            f"({interval or 'no interval'}): {_FIRST_PLAYER_VERDICTS[row['verdict']]}."
        )


def _statements(ranking: pd.DataFrame, figure: Figure) -> Iterator[Statement]:
    """For the characters that stand out or, if none does, for the one furthest from fair."""
    rows = sorted(ranking.to_dict("records"), key=lambda row: -abs(row["edge"]))
    unfair = [row for row in rows if row["verdict"] in (STRONGER, WEAKER)]
    for row in unfair or rows[:1]:
        edge = formatting.change(figure, Estimate.from_row(row, "edge"))
        sentence = f"{row['character']} wins {row['share']:.1%} of games: {edge} from a fair share."
        topic = row["verdict"].capitalize() if unfair else "Furthest from fair"
        yield Statement(topic, [sentence], abs(row["edge"]) if unfair else 0, names_cards=True)


def _ranking_table(found: Characters, figure: Figure) -> TextTable:
    rows = [
        [
            row["character"],
            row["verdict"],
            formatting.number(figure, row["share"]),
            formatting.number(figure, row["fair_share"]),
            formatting.signed(figure, row["edge"]),
            formatting.signed_interval(figure, Estimate.from_row(row, "edge")),
        ]
        for row in found.results.to_dict("records")
    ]
    headings = ["character", "verdict", "share %", "fair %", "edge", "95% interval"]
    experiment = found.run.experiment
    margin = formatting.margin(figure, experiment.margin)
    key = verdict_key(margin, experiment.searches, "stronger, weaker", "a fair share")
    return TextTable(_RANKING_TITLE, headings, rows, 2, key)


def _parts_table(found: Characters, figure: Figure) -> TextTable:
    parts = found.details.parts
    rows = [
        [row["character"], *(_part(figure, row, part) for part in parts)]
        for row in found.results.to_dict("records")
    ]
    key = " ".join(f"{part}: {how}." for part, how in parts.items())
    key += " Each is changed alone, so they need not add up to the edge. 0: nothing to change."
    return TextTable(f"{_PARTS_TITLE} (points)", ["character", *parts], rows, 1, key)


def _part(figure: Figure, row: Row, part: str) -> str:
    """A part that a character lacks adds exactly 0, with an interval of no width."""
    added = Estimate.from_row(row, part)
    return "0" if added.high == added.value else formatting.signed_plus_minus(figure, added)


def _matchups_title(found: Characters) -> str:
    rows = found.matchups
    half_width = max(
        (rows["share_high"] - rows["share"]).max(), (rows["share"] - rows["share_low"]).max()
    )
    where = "against each rival" if found.details.players == 2 else "in games with each rival"
    return f"Win share {where} (%, each within ±{math.ceil(100 * half_width)})"


def _matchups_table(found: Characters) -> TextTable:
    """The rivals are numbered, since their names would not fit side by side."""
    matrix = found.matrix
    numbers = {name: str(number) for number, name in enumerate(matrix.columns, start=1)}
    rows = [
        [numbers.get(name, ""), name, *("" if math.isnan(s) else f"{100 * s:.0f}" for s in shares)]
        for name, shares in zip(matrix.index, matrix.to_numpy(), strict=True)
    ]
    others = [f"{number}: {name}" for name, number in numbers.items() if name not in matrix.index]
    key = "; ".join(["Each share is that of the character in the row", *others]) + "."
    return TextTable(_matchups_title(found), ["", "character", *numbers.values()], rows, 2, key)


def _plots(found: Characters, caption: str) -> Iterator[Plot]:
    rows = found.results
    if rows.empty:
        return
    labelled = rows.assign(label=rows["character"] + " (" + rows["verdict"] + ")")
    axes = charts.dots(labelled, {"share": "win share"}, "fair_share")
    yield Plot("ranking", _RANKING_TITLE, axes, caption)

    parts = {part: part for part in found.details.parts}
    in_points = 100 * rows[[column for part in parts for column in with_bounds(part)]]
    axes = charts.dots(in_points.assign(label=rows["character"]), parts, unit="points")
    axes.axvline(0, color="black", lw=0.8)
    yield Plot("parts", _PARTS_TITLE, axes, caption)

    fair = pd.DataFrame(rows["fair_share"].mean(), found.matrix.index, found.matrix.columns)
    yield Plot("matchups", _matchups_title(found), charts.heat_map(found.matrix, fair), caption)
