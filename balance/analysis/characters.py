"""A run of `balance characters`, read as a ranking, its causes and the matchups."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from balance.analysis.matchups import matchups
from balance.analysis.run import Run
from balance.analysis.verdicts import DIFFERENT, EQUIVALENT
from balance.study.casts import FIELD, FIRST_PLAYER, Cast

STRONGER, WEAKER = "stronger", "weaker"

_ENDS = ("", "_low", "_high")
_EDGE = {"level": "share", "baseline_level": "fair_share"} | {
    f"difference{end}": f"edge{end}" for end in _ENDS
}
_STANDING = ("games", "share", "share_low", "share_high", *list(_EDGE.values())[1:], "p_holm")


@dataclass(frozen=True)
class Characters:
    """What `balance characters` found. `run` has every other figure."""

    run: Run

    @cached_property
    def cast(self) -> Cast:
        return Cast(**self.run.experiment.details)

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each character, strongest first: its share, and what each part adds."""
        ranked = self._against_fair(FIELD).sort_values("edge", ascending=False, kind="stable")
        rows = [
            {"character": self.cast.names[row["card"]], **row, **self._parts_of(row["card"])}
            for row in ranked.to_dict("records")
        ]
        parts = [part + end for part in self.cast.parts for end in (*_ENDS, "_verdict")]
        return pd.DataFrame(rows, columns=["character", "card", *_STANDING, "verdict", *parts])

    @cached_property
    def first_player(self) -> pd.DataFrame:
        """One row: the share of whoever goes first, with all characters dealt."""
        return self._against_fair(FIRST_PLAYER).drop(columns="card").reset_index(drop=True)

    @cached_property
    def matchups(self) -> pd.DataFrame:
        """A row for each character and rival: its share of the games that held both."""
        record, experiment = self.run.by_setup.record, self.run.experiment
        seated = {
            each.labels["card"]: record.counts[experiment.cells_of(each.variant)[0]]
            for each in experiment.contrasts
            if each.labels["measure"] == FIELD
        }
        table = next(t for t in record.cells[0].scorecard.tables if t.name == self.cast.table)
        figure = next(figure for figure in table.figures if figure.column == "share")
        rows = matchups(seated, figure, self.cast.players)
        rows.insert(0, "character", rows["card"].map(self.cast.names))
        rows.insert(1, "rival", rows["rival_card"].map(self.cast.names))
        return rows

    @cached_property
    def matrix(self) -> pd.DataFrame:
        """The matchups' shares, with characters down and rivals across, strongest first."""
        shares = self.matchups.pivot(index="character", columns="rival", values="share")
        order = list(dict.fromkeys([*self.results["character"], *self.cast.names.values()]))
        return shares.reindex(
            index=[name for name in order if name in shares.index],
            columns=[name for name in order if name in shares.columns],
        )

    def _against_fair(self, measure: str) -> pd.DataFrame:
        rows = self.run.differences
        rows = rows[rows["measure"] == measure].rename(columns=_EDGE)
        for end in _ENDS[1:]:
            rows[f"share{end}"] = (rows["fair_share"] + rows[f"edge{end}"]).clip(0, 1)
        rows["verdict"] = list(map(_sided, rows["verdict"], rows["edge"]))
        return rows[["card", *_STANDING, "verdict"]]

    def _parts_of(self, card: str) -> dict[str, Any]:
        """What a character lacks adds exactly 0. What was never played is left empty."""
        planned = {
            each.labels["measure"]: place
            for place, each in enumerate(self.run.experiment.contrasts)
            if each.labels["card"] == card
        }
        columns: dict[str, Any] = {}
        for part in self.cast.parts:
            has = part in planned or part in self.cast.unmeasured.get(card, ())
            blank, verdict = (math.nan, "") if has else (0.0, EQUIVALENT)
            row = self._measured.get(planned.get(part), {})
            columns |= {part + end: row.get(f"difference{end}", blank) for end in _ENDS}
            columns[f"{part}_verdict"] = row.get("verdict", verdict)
        return columns

    @cached_property
    def _measured(self) -> dict[Any, dict[Any, Any]]:
        return self.run.differences.to_dict("index")


def _sided(verdict: str, edge: float) -> str:
    return verdict if verdict != DIFFERENT else STRONGER if edge > 0 else WEAKER
