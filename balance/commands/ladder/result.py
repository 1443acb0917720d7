"""A run in which bots met one another, read as a ladder."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from balance.runs.run import Run
from balance.stats.intervals import Estimate, with_bounds
from balance.stats.verdicts import LOOKS, verdicts, with_direction

_PAIR = ["bot", "opponent"]


@dataclass(frozen=True)
class Ladder:
    """What `balance ladder` found. `run` has every other figure."""

    run: Run

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each pairing in each set-up: the bot's share, and what that says of it."""
        cells = self.run.results
        varied = [a for a in self.run.axes if a not in _PAIR and cells[a].nunique() > 1]
        shares = pd.DataFrame(map(self._share, range(len(cells))), index=cells.index)
        edges = [
            Estimate.from_row(row, "share").minus(row["fair_share"])
            for row in shares.to_dict("records")
        ]
        words = [
            with_direction(verdict, edge.value)
            for edge, verdict in zip(edges, verdicts(edges, looks=LOOKS), strict=True)
        ]
        return cells[["cell", *varied, *_PAIR, "games"]].join(shares).assign(verdict=words)

    def _share(self, row: int) -> dict[str, float]:
        """The figure that leads the cell's first panel is player 1's, or their team's."""
        cell = self.run.results.iloc[row]
        panel = self.run.record.cells[cell["cell"]].scorecard.panels[0]
        figures = dict(zip(with_bounds("share"), cell[with_bounds(panel.columns[0])], strict=True))
        return figures | {"fair_share": cell[panel.fair]}

    @cached_property
    def ranking(self) -> list[str]:
        """The bots by their mean edge over a fair share, strongest first."""
        rows = self.results
        edge = rows["share"] - rows["fair_share"]
        edges = pd.concat([edge.set_axis(rows["bot"]), (-edge).set_axis(rows["opponent"])])
        return list(edges.groupby(level=0).mean().sort_values(ascending=False, kind="stable").index)
