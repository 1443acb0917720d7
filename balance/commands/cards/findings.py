"""The findings of `balance cards`."""

import math
from collections.abc import Iterator
from functools import partial

import pandas as pd

from balance.commands.cards.result import (
    DEAD,
    GAIN,
    GAIN_PER_COST,
    LOSS,
    MUST_BUY,
    REPLACEABLE,
    CardValues,
)
from balance.commands.shared.differences import MUST_BUY_LOSS, compared_figure
from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.report import charts, formatting
from balance.report.findings import DotChart, Findings, Plot, Statement, Summary, TextTable, dots_of
from balance.report.formatting import points
from balance.report.sections import captions_of
from balance.report.tables import row_labels
from balance.runs.run import Run
from balance.stats.intervals import Estimate, with_bounds

_TITLE = "What each card is worth to player 1, by experiment"
_MAX_KILLERS, _MAX_NAMED = 8, 2
# For each flag, the heading of its cards, and what to say if there are none.
_FLAGS = {
    MUST_BUY: ("Must-buys", "No card is clearly a must-buy."),
    DEAD: ("Dead cards", "No card is clearly dead."),
    REPLACEABLE: ("Useful but replaceable", ""),
}


def card_findings(run: Run) -> Findings:
    values, figure = CardValues(run), compared_figure(run)
    captions = captions_of(run)
    tables = [_worth_table(values.results, figure, run.experiment.margin)]
    csv_files = {"cards": values.results, "killers": values.killers}
    if len(values.killers):
        tables.append(_killers_table(values.killers, run.experiment.details["killers"]))
    if len(values.skills):
        tables.append(_skills_table(values.skills))
        csv_files["skill_ranking"] = values.skills
    return Findings(
        csv_files=csv_files,
        headline=_headline(values.results),
        title=_TITLE,
        charts=[_chart(values.results, figure)],
        captions=captions,
        tables=tables,
        conclusions=list(_conclusions(values.results)),
        method=run.experiment.method,
        summaries=lambda: [Summary(list(_statements(values.results, figure)))],
        plots=partial(_plots, values.results, " ".join([*captions, run.experiment.method])),
    )


def _headline(cards: pd.DataFrame) -> str:
    must, dead = (list(cards.loc[cards["flag"] == flag, "name"]) for flag in (MUST_BUY, DEAD))

    def told(names: list[str], one: str, several: str) -> str:
        if not names:
            return f"no card is clearly {one}"
        who = listed(names, "and") if len(names) <= _MAX_NAMED else f"{len(names)} cards"
        return f"{who} is {one}" if len(names) == 1 else f"{who} are {several}"

    return formatting.capital(
        f"{told(must, 'a must-buy', 'must-buys')}, and {told(dead, 'dead', 'dead')}."
    )


def _chart(cards: pd.DataFrame, figure: Figure) -> DotChart:
    title = "Points of win share that a player loses without each card"
    dots = dots_of(cards.assign(label=row_labels(cards, "card")), LOSS, "flag")
    return DotChart(title, figure, dots, MUST_BUY_LOSS, "must-buy", signed=True)


def _conclusions(cards: pd.DataFrame) -> Iterator[str]:
    for flag, (heading, if_none) in _FLAGS.items():
        if names := list(cards.loc[cards["flag"] == flag, "name"]):
            yield f"{heading}: {listed(names, 'and')}."
        elif if_none:
            yield if_none


def _statements(cards: pd.DataFrame, figure: Figure) -> Iterator[Statement]:
    """For the flagged cards or, if there are none, for the one that is missed most."""
    # A stopped run may not have reached a card.
    rows = cards.dropna(subset=[LOSS, GAIN]).to_dict("records")
    for row in [row for row in rows if row["flag"]] or rows[:1]:
        loss, gain = (formatting.change(figure, Estimate.from_row(row, c)) for c in (LOSS, GAIN))
        sentence = f"Being allowed to buy {row['name']} is worth {loss}, and a free copy {gain}."
        size = max(abs(row[LOSS]), abs(row[GAIN])) if row["flag"] else 0
        topic = row["flag"].capitalize() or "Missed most"
        yield Statement(topic, [sentence], size, names_cards=True)


def _worth_table(cards: pd.DataFrame, figure: Figure, margin: float) -> TextTable:
    headings = [
        "card", "flag", "cost", "loss if\nbarred", "gain from\na free copy",
        "observed:\nbought a game", "observed:\nmean round",
    ]  # fmt: skip
    rows = [
        [
            row["name"],
            row["flag"],
            str(row["cost"]),
            formatting.signed_plus_minus(figure, Estimate.from_row(row, LOSS)),
            formatting.signed_plus_minus(figure, Estimate.from_row(row, GAIN)),
            _number(row["observed_bought_per_game"], 2),
            _number(row["observed_mean_round_bought"], 1),
        ]
        for row in cards.to_dict("records")
    ]
    key = (
        f"must-buy: the loss is {points(MUST_BUY_LOSS)} or more and clearly over {points(margin)}, "
        "and a free copy does not clearly hurt. "
        f"dead: the loss is clearly under {points(margin)}, and the gain is clearly too small for "
        f"the cost (under {100 * GAIN_PER_COST:g} points for each 1 of cost, or under "
        f"{points(margin)}). replaceable: the loss is as small, but the gain is clearly larger "
        "than that, or a player buys the card in every other game. observed: what all players "
        "bought with nothing barred or free, which shows the bots' "
        "habits and not a card's worth."
    )
    return TextTable("Points of win share", headings, rows, 2, key)


def _number(value: float, decimals: int) -> str:
    return "" if math.isnan(value) else f"{value:.{decimals}f}"


def _killers_table(killers: pd.DataFrame, title: str) -> TextTable:
    shown = killers.assign(label=row_labels(killers, "card")).head(_MAX_KILLERS)
    rows = [
        [row["label"], f"{row['falls_per_game']:.3f}", f"{100 * row['part_of_falls']:.1f}"]
        for row in shown.to_dict("records")
    ]
    key = f"killers.csv has all {len(killers)}." if len(killers) > len(shown) else ""
    return TextTable(f"{title} (observed)", ["card", "falls a game", "% of these"], rows, 1, key)


def _skills_table(skills: pd.DataFrame) -> TextTable:
    rows = [
        [
            row["label"],
            f"{row['games']:,}",
            f"{100 * row['share']:.1f}",
            f"{100 * row['share_low']:.1f} to {100 * row['share_high']:.1f}",
            f"{100 * row['trained_rate']:.0f}",
        ]
        for row in skills.assign(label=row_labels(skills, "card")).to_dict("records")
    ]
    headings = ["skill", "kept", "win share %", "95% interval", "activated %"]
    key = (
        "The win share of the players who kept each skill. The bots chose which to keep and to "
        "activate, so this mixes a skill's worth with their taste. The intervals leave out the "
        "variation between searches."
    )
    return TextTable("Skills, ranked (observed, not by experiment)", headings, rows, 1, key)


def _plots(cards: pd.DataFrame, caption: str) -> Iterator[Plot]:
    labels = [
        f"{name} ({cost}): {flag}" if flag else f"{name} ({cost})"
        for name, cost, flag in zip(cards["name"], cards["cost"], cards["flag"], strict=True)
    ]
    in_points = 100 * cards[[*with_bounds(LOSS), *with_bounds(GAIN)]]
    series = {LOSS: "loss if barred", GAIN: "gain from a free copy"}
    axes = charts.dots(in_points.assign(label=labels), series, unit="points of win share")
    axes.axvline(0, color=charts.GREY, lw=1)
    yield Plot("cards", _TITLE, axes, caption)
