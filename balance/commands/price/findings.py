"""Words the findings of `balance price`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from balance.commands.price.result import FAIR, TOO_CHEAP, TOO_DEAR, Pricing
from balance.commands.shared.differences import MUST_BUY_LOSS, compared_figure
from balance.report import sentences
from balance.report.findings import Exhibit, Findings, Point
from balance.report.points import points, signed, with_margin
from balance.report.sections import captions_of
from balance.runs.run import Run
from balance.stats.verdicts import lies_between

if TYPE_CHECKING:
    from balance.report.plots import Plot


def price_findings(run: Run) -> Findings:
    found, details = Pricing(run), run.experiment.details
    name = details["names"][details["card"]]
    title = f"{name}: the edge of a player who may buy it over one who may not"
    exhibits = [_edges(found), *[_peers(found.peers, details["kind"])] * (len(found.peers) > 0)]
    conclusions = [f"{name} now costs {details['cost']}. {conclusion(found.results)}"]
    conclusions += doubts(found.results, found.floor, found.ceiling)
    tables = {"prices": found.results, "peers": found.peers, "differences": run.differences}
    plots = partial(_plots, found, title, " ".join([*captions_of(run, titled=True), found.method]))
    return Findings(
        title,
        captions_of(run),
        exhibits,
        conclusions,
        found.method,
        tables,
        plots,
        points=list(_points(found, details["cost"])),
    )


def _points(found: Pricing, now: int) -> Iterator[Point]:
    """The edge at the present cost, and at the ends of the fair range, or else of all tried."""
    figure, rows = compared_figure(found.run), found.results.to_dict("records")
    span = [row["cost"] for row in rows if row["verdict"] == FAIR] or [row["cost"] for row in rows]
    for row in rows:
        if row["cost"] in (now, span[0], span[-1]):
            edge = sentences.change(figure, sentences.estimate_in(row, "edge"))
            topic = f"At {row['cost']}" + ", as now" * (row["cost"] == now)
            text = (
                f"Being allowed to buy it is worth {edge} of win share. The fitted curve gives "
                f"{signed(row['fitted_edge'])}: {row['verdict']}."
            )
            yield Point(topic, [text], abs(row["edge"]))


def conclusion(edges: pd.DataFrame) -> str:
    cheap, fair, dear = (
        list(edges.loc[edges["verdict"] == verdict, "cost"])
        for verdict in (TOO_CHEAP, FAIR, TOO_DEAR)
    )
    if fair:
        span = f"{fair[0]} to {fair[-1]}" if len(fair) > 1 else str(fair[0])
        ends = ["lower"] * (not cheap and fair[0] > 0) + ["higher"] * (not dear)
        further = f" It may reach {' or '.join(ends)}: widen --costs." if ends else ""
        return f"Fair price: {span}.{further}"
    if cheap and dear:
        return f"No price is fair: it is too cheap at {cheap[-1]}, and too dear at {dear[0]}."
    if cheap:
        return f"No price tried is fair: it is too cheap even at {cheap[-1]}. Raise --costs."
    if dear:
        fix = "Lower --costs." if dear[0] else "Change what it does."
        return f"No price tried is fair: it gives too little edge even at {dear[0]}. {fix}"
    return "The run stopped before any cost was played."


def doubts(edges: pd.DataFrame, floor: float, ceiling: float) -> Iterator[str]:
    """The verdicts use estimates, and so may sound surer than the intervals allow."""
    costs = [
        str(row["cost"])
        for row in edges.to_dict("records")
        if lies_between(sentences.estimate_in(row, "edge"), floor, ceiling)
        != (row["verdict"] == FAIR)
    ]
    if costs:
        where = "every cost" if len(costs) == len(edges) > 1 else sentences.some_of(costs)
        yield (
            f"The verdict is unsure at {where}, as the interval is not clear of a threshold. "
            "More --games and --searches narrow it."
        )


def _edges(found: Pricing) -> Exhibit:
    rows = [
        [str(row["cost"]), row["verdict"], with_margin(row, "edge"), signed(row["fitted_edge"])]
        for row in found.results.to_dict("records")
    ]
    key = (
        f"fair: a fitted edge from {points(found.floor)} (the margin) to {points(found.ceiling)} "
        f"(the median of its kind, or {points(MUST_BUY_LOSS)} if that is more). "
        "fitted: the nearest curve that never rises with the cost."
    )
    return Exhibit("Points of win share", ["cost", "verdict", "edge", "fitted"], rows, 2, key)


def _peers(peers: pd.DataFrame, kind: str) -> Exhibit:
    rows = [[r["name"], str(r["cost"]), with_margin(r, "edge")] for r in peers.to_dict("records")]
    key = "Measured the same way, while nobody may buy the card that is being priced."
    return Exhibit(f"The other {kind} cards on sale", ["card", "cost", "edge"], rows, 1, key)


def _plots(found: Pricing, title: str, caption: str) -> Iterator["Plot"]:
    from balance.commands.price import plots as market_charts
    from balance.report import charts
    from balance.report.plots import Plot

    if found.results.empty:
        return
    with charts.house_style():
        png = charts.to_png(market_charts.prices(found), title, caption)
    yield Plot("prices.png", title, png)
