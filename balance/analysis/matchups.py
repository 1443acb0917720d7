"""How characters did against each other, from the games in which one was dealt to meet another."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd

from balance.analysis.intervals import share
from balance.study.game import Counts, count_in
from balance.study.scorecard import Figure

_COLUMNS = ("card", "rival_card", "games", "share", "share_low", "share_high")


class _Wins(NamedTuple):
    total: int
    squares: int
    games: int

    def of_the_other(self, whole: int) -> "_Wins":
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
    rows = [_row(*pair, parts, figure.per) for pair, parts in sorted(found.items())]
    return pd.DataFrame(rows, columns=list(_COLUMNS))


def _rivals(card: str, counts: Counts, figure: Figure) -> Iterator[tuple[str, _Wins]]:
    for rival, games in counts.get(figure.over.partition(":")[0], {}).items():
        if rival != card and games:
            total = sum(count_in(counts, name, rival) for name in figure.total)
            yield rival, _Wins(total, count_in(counts, figure.squares, rival), games)


def _row(card: str, rival: str, parts: list[_Wins], whole: int) -> dict[str, Any]:
    total, squares, games = map(sum, zip(*parts, strict=True))
    estimate = share(total, squares, games, whole)
    return {"card": card, "rival_card": rival, "games": games, **estimate.columns("share")}
