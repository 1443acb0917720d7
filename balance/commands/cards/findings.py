"""Words the findings of `balance cards`."""

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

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
from balance.inputs.names import listed
from balance.report import sentences
from balance.report.findings import Exhibit, Findings, Point
from balance.report.points import points, with_margin
from balance.report.rankings import row_labels
from balance.report.sections import captions_of
from balance.runs.run import Run

if TYPE_CHECKING:
    from balance.report.plots import Plot

_TITLE = "What each card is worth to player 1, by experiment"
_MOST_KILLERS = 8
_FLAGS = {MUST_BUY: "Must-buys", DEAD: "Dead cards", REPLACEABLE: "Strong but replaceable"}


def card_findings(run: Run) -> Findings:
    found = CardValues(run)
    exhibits = [_worth(found.results, run.experiment.margin)]
    tables = {"cards": found.results, "killers": found.killers, "differences": run.differences}
    if len(found.killers):
        exhibits.append(_killers(found.killers, run.experiment.details["killers"]))
    if len(found.skills):
        exhibits.append(_skills(found.skills))
        tables["skill_ranking"] = found.skills
    conclusions = list(_conclusions(found.results))
    plots = partial(_plots, found, " ".join([*captions_of(run, titled=True), found.method]))
    return Findings(
        _TITLE,
        captions_of(run),
        exhibits,
        conclusions,
        found.method,
        tables,
        plots,
        points=list(_points(found)),
    )


def _points(found: CardValues) -> Iterator[Point]:
    """The flagged cards, or failing any, the one that is missed most."""
    figure = compared_figure(found.run)
    # A stopped run may not have reached a card.
    rows = found.results.dropna(subset=[LOSS, GAIN]).to_dict("records")
    for row in [row for row in rows if row["flag"]] or rows[:1]:
        loss, gain = (sentences.change(figure, sentences.estimate_in(row, t)) for t in (LOSS, GAIN))
        text = f"Being allowed to buy {row['name']} is worth {loss}, and a free copy {gain}."
        size = max(abs(row[LOSS]), abs(row[GAIN])) * bool(row["flag"])
        yield Point(row["flag"].capitalize() or "Missed most", [text], size, names_cards=True)


def _worth(cards: pd.DataFrame, margin: float) -> Exhibit:
    headings = [
        "card", "flag", "cost", "loss if\nbarred", "gain from\na free copy",
        "observed:\nbought a game", "observed:\nmean round",
    ]  # fmt: skip
    rows = [
        [
            *(row["name"], row["flag"], str(row["cost"])),
            *(with_margin(row, LOSS), with_margin(row, GAIN)),
            _number(row["observed_bought_per_game"], 2),
            _number(row["observed_mean_round_bought"], 1),
        ]
        for row in cards.to_dict("records")
    ]
    key = (
        f"must-buy: a loss of {points(MUST_BUY_LOSS)} or more, surely over {points(margin)}, and a "
        f"free copy is not shown to hurt. dead: a loss surely under {points(margin)}, and a gain "
        f"surely under par, which is {100 * GAIN_PER_COST:g} points for each 1 of cost and at "
        f"least {points(margin)}. replaceable: as small a loss, but a gain surely over par. "
        "observed: all players' purchases in the baseline, which show habit and not worth."
    )
    return Exhibit("Points of win share", headings, rows, 2, key)


def _number(value: float, decimals: int) -> str:
    return "" if math.isnan(value) else f"{value:.{decimals}f}"


def _killers(killers: pd.DataFrame, title: str) -> Exhibit:
    shown = killers.assign(label=row_labels(killers, "card")).head(_MOST_KILLERS)
    rows = [
        [row["label"], f"{row['falls_per_game']:.3f}", f"{100 * row['part_of_falls']:.1f}"]
        for row in shown.to_dict("records")
    ]
    key = f"killers.csv has all {len(killers)}." * (len(killers) > len(shown))
    return Exhibit(f"{title} (observed)", ["card", "falls a game", "% of these"], rows, 1, key)


def _skills(skills: pd.DataFrame) -> Exhibit:
    rows = [
        [
            *(row["label"], f"{row['games']:,}", f"{100 * row['share']:.1f}"),
            f"{100 * row['share_low']:.1f} to {100 * row['share_high']:.1f}",
            f"{100 * row['trained_rate']:.0f}",
        ]
        for row in skills.assign(label=row_labels(skills, "card")).to_dict("records")
    ]
    headings = ["skill", "kept", "win share %", "95% interval", "activated %"]
    key = (
        "The share of those who kept each skill. The bots chose which to keep and to activate, "
        "so this mixes a skill's worth with their taste. The intervals leave out search luck."
    )
    return Exhibit("Skills, ranked (observed, not by experiment)", headings, rows, 1, key)


def _conclusions(cards: pd.DataFrame) -> Iterator[str]:
    for flag, title in _FLAGS.items():
        if names := list(cards.loc[cards["flag"] == flag, "name"]):
            yield f"{title}: {listed(names, 'and')}."
        elif flag != REPLACEABLE:
            yield f"No card is shown to be {'a ' * (flag == MUST_BUY)}{flag}."


def _plots(found: CardValues, caption: str) -> Iterator["Plot"]:
    from balance.commands.cards import plots as market_charts
    from balance.report import charts
    from balance.report.plots import Plot

    with charts.house_style():
        png = charts.to_png(market_charts.card_values(found.results), _TITLE, caption)
    yield Plot("cards.png", _TITLE, png)
