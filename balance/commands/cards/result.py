"""A run of `balance cards`, read as each card's worth and its flag."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from balance.commands.shared.differences import MUST_BUY_LOSS, OFTEN_BOUGHT
from balance.runs.run import Run
from balance.stats.intervals import with_bounds

MUST_BUY, DEAD, REPLACEABLE = "must-buy", "dead", "replaceable"
LOSS, GAIN = "barred_loss", "free_gain"
# A free copy earns its price if it gains this share for each unit of cost.
GAIN_PER_COST = 0.001


def flag(row: Mapping[Any, Any], margin: float, bought: float = 0) -> str:
    """Empty unless the intervals settle it.

    Being barred costs little both for a weak card and for a strong one with a substitute. The gain
    from a free copy tells those apart, and so do the copies that a player has `bought` in a game.
    """
    if row[LOSS] >= MUST_BUY_LOSS and row[f"{LOSS}_low"] > margin and row[f"{GAIN}_high"] > 0:
        return MUST_BUY
    if row[f"{LOSS}_high"] < margin:
        gain_for_its_cost = max(margin, GAIN_PER_COST * row["cost"])
        if row[f"{GAIN}_low"] > gain_for_its_cost or bought >= OFTEN_BOUGHT:
            return REPLACEABLE
        if row[f"{GAIN}_high"] < gain_for_its_cost:
            return DEAD
    return ""


@dataclass(frozen=True)
class CardValues:
    """What `balance cards` found. `run` has every other figure."""

    run: Run

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each card on sale, the most missed first."""
        cards = pd.DataFrame(self.run.experiment.details["cards"])
        for test in (LOSS, GAIN):
            cards = cards.merge(self._measured(test), on="card", how="left")
        observed = self._observed("market", ["bought_per_game", "mean_round_bought"])
        observed = observed.set_index("card").drop(columns="name").add_prefix("observed_")
        players = int(self.run.record.cells[0].axes["players"])
        each = cards["card"].map(observed["observed_bought_per_game"]) / players
        rows = zip(cards.to_dict("records"), each, strict=True)
        cards["flag"] = [flag(row, self.run.experiment.margin, bought) for row, bought in rows]
        return cards.join(observed, on="card").sort_values(
            [LOSS, GAIN], ascending=False, kind="stable", ignore_index=True
        )

    @cached_property
    def killers(self) -> pd.DataFrame:
        """Observed: a row for each card that felled a character, the deadliest first."""
        falls = self._observed("falls", ["falls", "falls_per_game"])
        return falls.assign(part_of_falls=falls["falls"] / falls["falls"].sum())

    @cached_property
    def skills(self) -> pd.DataFrame:
        """Observed: the win share of those who kept each skill, highest first. May be empty."""
        columns = ["games", *with_bounds("share"), "fair_share", "trained_rate"]
        skills = self._observed("skills", columns)
        return skills.sort_values("share", ascending=False, kind="stable", ignore_index=True)

    def _measured(self, test: str) -> pd.DataFrame:
        rows = self.run.differences[self.run.differences["test"] == test]
        names = dict(zip(with_bounds("difference"), with_bounds(test), strict=True))
        return (
            rows[["card", *names]]
            .rename(columns=names)
            .astype(dict.fromkeys(names.values(), float))
        )

    def _observed(self, table: str, columns: list[str]) -> pd.DataFrame:
        """In the baseline's games, where nobody is barred or given anything."""
        columns = ["card", "name", *columns]
        if (rows := self.run.by_setup.tables.get(table)) is None:
            return pd.DataFrame(columns=columns)
        return rows.loc[rows["cell"] == 0, columns].reset_index(drop=True)
