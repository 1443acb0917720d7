"""The main table: a row for each cell."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from balance.analysis import intervals
from balance.analysis.intervals import Estimate
from balance.study.game import Cell, Counts
from balance.study.store import Record

ENDINGS = ("win", "late", "last_standing", "wipe", "unfinished")
# Shares are counted in twelfths, which two, three and four winners all divide.
SOLE_WIN = 12


@dataclass(frozen=True)
class Played:
    """A cell with at least one game."""

    number: int
    cell: Cell
    counts: Counts

    def table(self, name: str) -> Counter[str]:
        return Counter(self.counts.get(name, {}))

    def count(self, table: str, label: str) -> int:
        return self.counts.get(table, {}).get(label, 0)

    @property
    def games(self) -> int:
        return self.count("totals", "games")

    @property
    def fair_share(self) -> float:
        """An equal part of the wins that were awarded: some games have no winner."""
        return self.table("seat_share").total() / (SOLE_WIN * self.games * self.cell.players)

    def lengths(self, ending: str) -> dict[int, int]:
        return {int(rounds): n for rounds, n in self.table(f"length/{ending}").items() if n}

    def mean(self, total: str) -> Estimate:
        squares = self.count("totals", f"{total}_squared")
        return intervals.mean(self.count("totals", total), squares, self.games)

    def share(self, of: str, label: str, games: int | None = None) -> Estimate:
        total, squares = self.count(f"{of}_share", label), self.count(f"{of}_share_squared", label)
        return intervals.share(total, squares, games or self.games, SOLE_WIN)


def played_cells(record: Record) -> Iterator[Played]:
    for number, (cell, counts) in enumerate(zip(record.cells, record.counts, strict=True)):
        if (played := Played(number, cell, counts)).games:
            yield played


def results_table(record: Record) -> pd.DataFrame:
    return pd.DataFrame([_row(played) for played in played_cells(record)])


def _row(played: Played) -> dict[str, Any]:
    games, cell, endings = played.games, played.cell, played.table("ending")
    rates = {f"{ending}_rate": intervals.rate(endings[ending], games) for ending in ENDINGS}
    lengths: Counter[int] = Counter()
    for ending in ENDINGS:
        lengths.update(played.lengths(ending))
    row: dict[str, Any] = {
        "cell": played.number,
        **cell.axes,
        "games": games,
        "turns": played.count("totals", "turns"),
        **{name: rate.value for name, rate in rates.items()},
        **rates["win_rate"].columns("win_rate"),
        "round_limit": cell.round_limit,
        **played.mean("rounds").columns("mean_rounds"),
        **intervals.median(lengths).columns("median_rounds"),
        **intervals.rate(endings["win"] + endings["late"], games).columns("boss_fell_rate"),
        **played.mean("falls").per(cell.players).columns("falls_per_player"),
        **played.mean("eliminations").per(cell.players).columns("eliminations_per_player"),
    }
    for name, rate in rates.items():
        row |= rate.columns(name)
    row |= {total: played.count("totals", total) for total in ("explores", "kills", "capped")}
    row["fair_share"] = played.fair_share
    row |= played.share("player", "1").columns("player_1_share")
    for seat in range(1, cell.players + 1):
        row |= played.share("seat", str(seat)).columns(f"seat_{seat}_share")
    return row
