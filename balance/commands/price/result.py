"""A run of `balance price`, read as an edge at each cost and a fair range."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import scipy  # It loads scipy.optimize on first use, so other commands do not wait for that.

from balance.commands.price.plan import PRICED
from balance.commands.shared.differences import MUST_BUY_LOSS, OFTEN_BOUGHT
from balance.core.scorecard import Figure
from balance.inputs.errors import InputError
from balance.runs.run import Run
from balance.stats.figures import PlayedCell
from balance.stats.intervals import with_bounds

# As prices.csv has them.
TOO_CHEAP, FAIR, TOO_EXPENSIVE = "too cheap", "fair", "too dear"
BOUGHT = "bought_per_game"

PURCHASES = Figure(BOUGHT, "mean", ("bought:*",), squares="bought_squared:*", decimals=1)


def with_verdicts(edges: pd.DataFrame, floor: float, ceiling: float) -> pd.DataFrame:
    """`edges` has a row for each cost, lowest first.

    A higher cost cannot help the buyer, so the nearest curve that never rises has less noise.
    """
    fitted = _never_rising(edges["edge"])
    poor = (fitted < floor) & (_never_rising(edges[BOUGHT]) < OFTEN_BOUGHT)
    verdicts = np.select([fitted > ceiling, poor], [TOO_CHEAP, TOO_EXPENSIVE], FAIR)
    judged = edges.assign(fitted_edge=fitted, verdict=verdicts)
    last = [column for column in with_bounds(BOUGHT) if column in judged]
    return judged.drop(columns=last).join(judged[last])


def _never_rising(column: pd.Series) -> Any:
    values = column.to_numpy(float)
    return scipy.optimize.isotonic_regression(values, increasing=False).x if len(values) else values


@dataclass(frozen=True)
class Pricing:
    """What `balance price` found. `run` has every other figure."""

    run: Run

    @cached_property
    def cards(self) -> dict[str, "CardPricing"]:
        """Each card that was priced, by its name."""
        details = self.run.experiment.details
        priced = (details, *details.get("more", ()))
        each = [CardPricing(self.run, one["card"], one["kind"], one["cost"]) for one in priced]
        return {details["names"][pricing.card]: pricing for pricing in each}

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each card and cost: the edge, its interval and the verdict."""
        return pd.concat([each.results for each in self.cards.values()], ignore_index=True)

    @cached_property
    def peers(self) -> pd.DataFrame:
        """The edge of each other card of its kind on sale, at that card's own cost."""
        if len(self.cards) == 1:
            return self._only.peers
        frames = {name: each.peers for name, each in self.cards.items()}
        return pd.concat(frames, names=[PRICED, None]).reset_index(0).reset_index(drop=True)

    @property
    def fair_range(self) -> tuple[int, int] | None:
        return self._only.fair_range

    @property
    def _only(self) -> "CardPricing":
        (name, only), *others = self.cards.items()
        if others:
            raise InputError(f"several cards were priced. Ask for one, as in .cards[{name!r}].")
        return only


@dataclass(frozen=True)
class CardPricing:
    run: Run
    card: str
    kind: str
    # As it is now.
    cost: int

    @cached_property
    def results(self) -> pd.DataFrame:
        return with_verdicts(self._edges(of_peers=False), self.floor, self.ceiling)

    @cached_property
    def peers(self) -> pd.DataFrame:
        return self._edges(of_peers=True)

    @property
    def floor(self) -> float:
        """With less of an edge, a card that is seldom bought is not worth its cost."""
        return self.run.experiment.margin

    @property
    def ceiling(self) -> float:
        """With more of an edge, it is a must-buy, unless most cards of its kind give as much."""
        usual = float(self.peers["edge"].median()) if len(self.peers) else 0
        return max(MUST_BUY_LOSS, self.floor, usual)

    @property
    def fair_range(self) -> tuple[int, int] | None:
        """The lowest and highest fair costs of those tried, if any is fair."""
        fair = self.results.loc[self.results["verdict"] == FAIR, "cost"]
        return (int(fair.min()), int(fair.max())) if len(fair) else None

    def _edges(self, of_peers: bool) -> pd.DataFrame:
        details, rows = self.run.experiment.details, self.run.differences
        rows = rows[rows[PRICED] == self.card] if PRICED in rows else rows
        rows = rows[(rows["card"] != self.card) == of_peers]
        edges = {f"edge{end}": rows[f"difference{end}"] for end in ("", "_low", "_high")}
        names, costs = rows["card"].map(details["names"]), rows["cost"].astype(int)
        frame = pd.DataFrame({"card": rows["card"], "name": names, "cost": costs, **edges})
        bought = pd.DataFrame(map(self._purchases, rows.index), rows.index, with_bounds(BOUGHT))
        return frame.join(bought).sort_values("cost", kind="stable", ignore_index=True)

    def _purchases(self, place: int) -> dict[str, float]:
        """Of a contrast's card, where player 1 alone may buy it."""
        contrast, record = self.run.experiment.contrasts[place], self.run.by_setup.record
        number = self.run.experiment.cells_of(contrast.variant)[0]
        played = PlayedCell(number, record.cells[number], record.counts[number])
        return played.columns([PURCHASES], contrast.labels["card"])
