"""A run of `balance price`, read as an edge at each cost and a fair range."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy  # It loads scipy.optimize on first use, so other commands do not wait for that.

from balance.commands.shared.differences import MUST_BUY_LOSS
from balance.runs.run import Run

# As prices.csv has them.
TOO_CHEAP, FAIR, TOO_EXPENSIVE = "too cheap", "fair", "too dear"


def with_verdicts(edges: pd.DataFrame, floor: float, ceiling: float) -> pd.DataFrame:
    """`edges` has a row for each cost, lowest first.

    A higher cost cannot help the buyer, so the nearest curve that never rises has less noise.
    """
    values = edges["edge"].to_numpy(float)
    fitted = (
        scipy.optimize.isotonic_regression(values, increasing=False).x if len(values) else values
    )
    verdicts = np.select([fitted > ceiling, fitted < floor], [TOO_CHEAP, TOO_EXPENSIVE], FAIR)
    return edges.assign(fitted_edge=fitted, verdict=verdicts)


@dataclass(frozen=True)
class Pricing:
    """What `balance price` found. `run` has every other figure."""

    run: Run

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each cost: the edge, its interval and the verdict."""
        return with_verdicts(self._edges(of_peers=False), self.floor, self.ceiling)

    @cached_property
    def peers(self) -> pd.DataFrame:
        """The edge of each other card of its kind on sale, at that card's own cost."""
        return self._edges(of_peers=True)

    @property
    def floor(self) -> float:
        """With less of an edge, a card is not worth buying."""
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
        rows = rows[(rows["card"] != details["card"]) == of_peers]
        edges = {f"edge{end}": rows[f"difference{end}"] for end in ("", "_low", "_high")}
        names, costs = rows["card"].map(details["names"]), rows["cost"].astype(int)
        frame = pd.DataFrame({"card": rows["card"], "name": names, "cost": costs, **edges})
        return frame.sort_values("cost", kind="stable", ignore_index=True)
