"""A run of `balance characters`, read as a ranking, its causes and the matchups."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from balance.commands.characters.details import FIELD, FIRST_PLAYER, Details
from balance.core.cells import Counts, count_in
from balance.core.scorecard import Figure
from balance.runs.run import Run
from balance.stats.intervals import share, with_bounds
from balance.stats.verdicts import EQUIVALENT, with_direction

# The columns of the differences, under their names in the ranking.
_RENAMED = {
    "level": "share",
    "baseline_level": "fair_share",
    "difference": "edge",
    "difference_low": "edge_low",
    "difference_high": "edge_high",
}
_STANDING_COLUMNS = ("games", *with_bounds("share"), "fair_share", *with_bounds("edge"), "p_holm")
_MATCHUP_COLUMNS = ("card", "rival_card", "games", *with_bounds("share"))


@dataclass(frozen=True)
class Characters:
    """What `balance characters` found. `run` has every other figure."""

    run: Run

    @cached_property
    def details(self) -> Details:
        return Details(**self.run.experiment.details)

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each character, strongest first: its share, and what each part adds."""
        ranked = self._against_fair(FIELD).sort_values("edge", ascending=False, kind="stable")
        rows = [
            {"character": self.details.names[row["card"]], **row, **self._parts_of(row["card"])}
            for row in ranked.to_dict("records")
        ]
        parts = [c for part in self.details.parts for c in (*with_bounds(part), f"{part}_verdict")]
        return pd.DataFrame(
            rows, columns=["character", "card", *_STANDING_COLUMNS, "verdict", *parts]
        )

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
        table = next(t for t in record.cells[0].scorecard.tables if t.name == self.details.table)
        figure = next(figure for figure in table.figures if figure.column == "share")
        rows = matchups(seated, figure, self.details.players)
        rows.insert(0, "character", rows["card"].map(self.details.names))
        rows.insert(1, "rival", rows["rival_card"].map(self.details.names))
        return rows

    @cached_property
    def matrix(self) -> pd.DataFrame:
        """The matchups' shares, with characters down and rivals across, strongest first."""
        shares = self.matchups.pivot(index="character", columns="rival", values="share")
        order = list(dict.fromkeys([*self.results["character"], *self.details.names.values()]))
        return shares.reindex(
            index=[name for name in order if name in shares.index],
            columns=[name for name in order if name in shares.columns],
        )

    def _against_fair(self, measure: str) -> pd.DataFrame:
        rows = self.run.differences
        rows = rows[rows["measure"] == measure].rename(columns=_RENAMED)
        for end in ("_low", "_high"):
            rows[f"share{end}"] = (rows["fair_share"] + rows[f"edge{end}"]).clip(0, 1)
        rows["verdict"] = list(map(with_direction, rows["verdict"], rows["edge"]))
        return rows[["card", *_STANDING_COLUMNS, "verdict"]]

    def _parts_of(self, card: str) -> dict[str, Any]:
        """What a character lacks adds exactly 0. What was never played is left empty."""
        planned = {
            each.labels["measure"]: place
            for place, each in enumerate(self.run.experiment.contrasts)
            if each.labels["card"] == card
        }
        columns: dict[str, Any] = {}
        for part in self.details.parts:
            has = part in planned or part in self.details.unmeasured.get(card, ())
            blank, verdict = (math.nan, "") if has else (0.0, EQUIVALENT)
            row = self._measured.get(planned.get(part), {})
            for column, source in zip(with_bounds(part), with_bounds("difference"), strict=True):
                columns[column] = row.get(source, blank)
            columns[f"{part}_verdict"] = row.get("verdict", verdict)
        return columns

    @cached_property
    def _measured(self) -> dict[Any, dict[Any, Any]]:
        return self.run.differences.to_dict("index")


class _Wins(NamedTuple):
    total: int
    squares: int
    games: int

    def of_the_other(self, whole: int) -> "_Wins":
        """The other player's, in games for two. A sole win counts `whole`."""
        total = whole * self.games - self.total
        return _Wins(total, whole * (total - self.total) + self.squares, self.games)


def matchups(seated: Mapping[str, Counts], figure: Figure, players: int) -> pd.DataFrame:
    """`seated` has the games of each character with dealt rivals, whose shares `figure` counts."""
    found: dict[tuple[str, str], list[_Wins]] = {}
    for card, counts in seated.items():
        for rival, wins in _rivals(card, counts, figure):
            if players > 2 or rival in seated:
                found.setdefault((rival, card), []).append(wins)
            # Only with two players is one's loss the other's win.
            if players == 2:
                found.setdefault((card, rival), []).append(wins.of_the_other(figure.per))
    rows = [_matchup_row(*pair, parts, figure.per) for pair, parts in sorted(found.items())]
    return pd.DataFrame(rows, columns=list(_MATCHUP_COLUMNS))


def _rivals(card: str, counts: Counts, figure: Figure) -> Iterator[tuple[str, _Wins]]:
    for rival, games in counts.get(figure.over.partition(":")[0], {}).items():
        if rival != card and games:
            total = sum(count_in(counts, name, rival) for name in figure.total)
            yield rival, _Wins(total, count_in(counts, figure.squares, rival), games)


def _matchup_row(card: str, rival: str, parts: list[_Wins], whole: int) -> dict[str, Any]:
    total, squares, games = map(sum, zip(*parts, strict=True))
    estimate = share(total, squares, games, whole)
    return {"card": card, "rival_card": rival, "games": games, **estimate.columns("share")}
