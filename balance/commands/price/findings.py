"""The findings of `balance price`."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from balance.commands.price.result import (
    BOUGHT,
    FAIR,
    PURCHASES,
    TOO_CHEAP,
    TOO_EXPENSIVE,
    CardPricing,
    Pricing,
)
from balance.commands.shared.differences import MUST_BUY_LOSS, OFTEN_BOUGHT, Row, compared_figure
from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.report import charts, formatting
from balance.report.findings import DotChart, Findings, Plot, Statement, Summary, TextTable, dots_of
from balance.report.formatting import points
from balance.report.sections import captions_of
from balance.runs.run import Run
from balance.stats.intervals import Estimate
from balance.stats.verdicts import lies_between

_EDGE = "the edge of a player who may buy it over one who may not"
# Other cards are drawn this far to the right of their cost, so as not to hide the card's own dots.
_PEER_OFFSET = 1.5
# As a fraction of the axis. Labels nearer than this to one another would overlap.
_LABEL_HEIGHT = 0.04


def price_findings(run: Run) -> Findings:
    pricing, figure = Pricing(run), compared_figure(run)
    captions, several = captions_of(run), len(pricing.cards) > 1
    caption = " ".join([*captions, run.experiment.method])
    tables, conclusions, summaries, plots = [], [], [], list[Callable[[], Iterator[Plot]]]()
    for name, each in pricing.cards.items():
        own = [_costs_table(each, figure)]
        own += [_peers_table(each.peers, figure, each.kind)] if len(each.peers) else []
        tables += [replace(t, title=f"{name}: {t.title}") for t in own] if several else own
        conclusions.append(f"{name} now costs {each.cost}. {conclusion(each.results)}")
        conclusions += unsure_verdicts(each.results, each.floor, each.ceiling)
        statements = list(_statements(each.results, figure, each.cost))
        summaries.append(Summary(statements, heading=name if several else ""))
        file = f"prices-{len(plots) + 1}" if several else "prices"
        plots.append(partial(_plots, each, file, f"{name}: {_EDGE}", caption))
    return Findings(
        csv_files={"prices": pricing.results, "peers": pricing.peers},
        headline=" ".join(_headline(name, each) for name, each in pricing.cards.items()),
        charts=[_chart(name, each, figure) for name, each in pricing.cards.items()],
        title=f"{listed(list(pricing.cards), 'and')}: {_EDGE}",
        captions=captions,
        tables=tables,
        conclusions=conclusions,
        method=run.experiment.method,
        summaries=lambda: summaries,
        plots=lambda: (plot for draw in plots for plot in draw()),
    )


def _headline(name: str, pricing: CardPricing) -> str:
    if not (fair := pricing.fair_range):
        return f"{name} has no fair price among those tried."
    low, high = fair
    span = f"{low} to {high}" if low < high else str(low)
    if low <= pricing.cost <= high:
        return f"{name} is fairly priced at {pricing.cost}."
    tried = pricing.results["cost"]
    if not tried.min() <= pricing.cost <= tried.max():
        return f"{name} would be fairly priced at {span}."
    way = "cheap" if pricing.cost < low else "expensive"
    return f"{name} is too {way} at {pricing.cost}: it should cost {span}."


def _chart(name: str, pricing: CardPricing, figure: Figure) -> DotChart:
    rows = pricing.results
    labels = [f"at {cost}{', as now' * (cost == pricing.cost)}" for cost in rows["cost"]]
    rows = rows.assign(label=labels, note=list(map(_verdict, rows.to_dict("records"))))
    title = f"Points of win share from being the one who may buy {name}"
    note = "The shaded band is a fair edge. Less is fair too, while the card is still bought."
    band = pricing.floor, pricing.ceiling
    return DotChart(title, figure, dots_of(rows, "edge", "note"), 0, "", band, True, note)


def conclusion(edges: pd.DataFrame) -> str:
    cheap, fair, expensive = (
        list(edges.loc[edges["verdict"] == verdict, "cost"])
        for verdict in (TOO_CHEAP, FAIR, TOO_EXPENSIVE)
    )
    if fair:
        span = f"{fair[0]} to {fair[-1]}" if len(fair) > 1 else str(fair[0])
        open_ends = {"lower": not cheap and fair[0] > 0, "higher": not expensive}
        if ways := " or ".join(way for way, is_open in open_ends.items() if is_open):
            return f"Fair price: {span}. It may reach {ways}: widen --costs."
        return f"Fair price: {span}."
    if cheap and expensive:
        return (
            f"No price is fair: it is too cheap at {cheap[-1]}, "
            f"and too expensive at {expensive[0]}."
        )
    if cheap:
        return f"No price tried is fair: it is too cheap even at {cheap[-1]}. Raise --costs."
    if expensive:
        fix = "Lower --costs." if expensive[0] else "Change what it does."
        return f"No price tried is fair: it gives too little edge even at {expensive[0]}. {fix}"
    return "The run stopped before any cost was played."


def unsure_verdicts(edges: pd.DataFrame, floor: float, ceiling: float) -> Iterator[str]:
    """The verdicts come from the fitted curve alone, so they may sound surer than they are."""
    costs = [
        str(row["cost"])
        for row in edges.to_dict("records")
        if lies_between(
            Estimate.from_row(row, "edge"),
            floor if row[BOUGHT] < OFTEN_BOUGHT else -math.inf,
            ceiling,
        )
        != (row["verdict"] == FAIR)
    ]
    if costs:
        where = "every cost" if len(costs) == len(edges) > 1 else formatting.short_list(costs)
        yield (
            f"The verdict is unsure at {where}, as the interval leaves room for another. "
            "Give more --games and --searches."
        )


def _verdict(row: Row) -> str:
    return "too expensive" if row["verdict"] == TOO_EXPENSIVE else str(row["verdict"])


def _statements(edges: pd.DataFrame, figure: Figure, present_cost: int) -> Iterator[Statement]:
    """For the present cost, and the ends of the fair range or, if there is none, of all tried."""
    rows = edges.to_dict("records")
    span = [row["cost"] for row in rows if row["verdict"] == FAIR] or [row["cost"] for row in rows]
    for row in rows:
        if (cost := row["cost"]) in (present_cost, span[0], span[-1]):
            edge = formatting.change(figure, Estimate.from_row(row, "edge"))
            topic = f"At {cost}, as now" if cost == present_cost else f"At {cost}"
            sentence = (
                f"Being allowed to buy it is worth {edge} of win share. The fitted curve gives "
                f"{formatting.signed(figure, row['fitted_edge'])}, and the bot buys "
                f"{row[BOUGHT]:.1f} a game: {_verdict(row)}."
            )
            yield Statement(topic, [sentence], abs(row["edge"]))


def _edge(figure: Figure, row: Row) -> str:
    return formatting.signed_plus_minus(figure, Estimate.from_row(row, "edge"))


def _costs_table(pricing: CardPricing, figure: Figure) -> TextTable:
    purchases = formatting.column_plus_minus(PURCHASES, pricing.results)
    rows = [
        [
            str(row["cost"]),
            _verdict(row),
            _edge(figure, row),
            formatting.signed(figure, row["fitted_edge"]),
            bought,
        ]
        for row, bought in zip(pricing.results.to_dict("records"), purchases, strict=True)
    ]
    key = (
        "fitted: the edges, smoothed so that a higher cost never gives a larger one. "
        f"fair: a fitted edge from {points(pricing.floor)} (the margin) to "
        f"{points(pricing.ceiling)} (the median for other cards of its kind, or "
        f"{points(MUST_BUY_LOSS)} if that is more), or a smaller one if player 1 still buys the "
        "card in every other game. bought: their copies in a game."
    )
    headings = ["cost", "verdict", "edge", "fitted", "bought"]
    return TextTable("Points of win share", headings, rows, 2, key)


def _peers_table(peers: pd.DataFrame, figure: Figure, kind: str) -> TextTable:
    rows = [[row["name"], str(row["cost"]), _edge(figure, row)] for row in peers.to_dict("records")]
    key = "Measured the same way, while nobody may buy the card that is being priced."
    return TextTable(f"The other {kind} cards on sale", ["card", "cost", "edge"], rows, 1, key)


def _plots(pricing: CardPricing, file: str, title: str, caption: str) -> Iterator[Plot]:
    if pricing.results.empty:
        return
    axes = charts.new_axes(height=5.2)
    edges, (blue, orange, green, *_) = pricing.results, charts.COLOURS
    band = 100 * pricing.floor, 100 * pricing.ceiling
    axes.axhspan(*band, color=charts.PALE_GREY, lw=0, zorder=0, label="clear edge")
    if fair := pricing.fair_range:
        axes.axvspan(fair[0] - 5, fair[1] + 5, color=green, alpha=0.12, lw=0, label="fair price")
    axes.axhline(0, color=charts.GREY, lw=1)
    axes.plot(edges["cost"], 100 * edges["fitted_edge"], color=blue, lw=1.2, label="fitted")
    _draw_edges(axes, edges, blue, "o", "at each cost")
    if len(pricing.peers):
        peers = pricing.peers.assign(cost=pricing.peers["cost"] + _PEER_OFFSET)
        _draw_edges(axes, peers, orange, "s", "others of its kind")
        _number_the_peers(axes, peers)
    axes.set(xlabel="cost", ylabel="edge, in points of win share")
    axes.xaxis.set_major_locator(MaxNLocator(16, steps=[1, 2, 5, 10], integer=True))
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, columnspacing=1)
    yield Plot(file, title, axes, caption)


def _draw_edges(axes: Axes, rows: pd.DataFrame, colour: str, marker: str, label: str) -> None:
    axes.vlines(rows["cost"], 100 * rows["edge_low"], 100 * rows["edge_high"], color=colour, lw=1)
    axes.plot(rows["cost"], 100 * rows["edge"], marker, color=colour, ms=4.5, label=label)


def _number_the_peers(axes: Axes, peers: pd.DataFrame) -> None:
    """Their names go under the plot. Beside their dots they would hide the card's own."""
    bottom, top = axes.get_ylim()
    height = _LABEL_HEIGHT * (top - bottom)
    last_y: dict[float, float] = {}
    peers = peers.sort_values(["cost", "edge"])
    for number, row in enumerate(peers.to_dict("records"), start=1):
        x = row["cost"]
        y = last_y[x] = max(100 * row["edge"], last_y.get(x, -math.inf) + height)
        axes.annotate(
            str(number), (x, y), (4, 0), textcoords="offset points", fontsize=8, va="center"
        )
    names = [f"{number}: {name}" for number, name in enumerate(peers["name"], start=1)]
    blanks = [Line2D([], [], ls="") for _ in names]
    key = Legend(
        axes, blanks, names, loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=4.5,
        ncols=3, fontsize=8, handlelength=0, frameon=False,
    )  # fmt: skip
    axes.add_artist(key).set_clip_on(False)
