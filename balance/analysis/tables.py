"""The further tidy tables: several rows for each cell."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import pandas as pd

from balance.analysis.results import ENDINGS, Played, played_cells
from balance.study.store import Record

Rows = Iterator[tuple[Any, ...]]
_SHARE = ("games", "share", "share_low", "share_high", "fair_share")


def _share(played: Played, of: str, label: str, games: int) -> tuple[Any, ...]:
    return (games, *played.share(of, label, games).columns("").values(), played.fair_share)


def _places(of: str, played: Played) -> Rows:
    for place in range(1, played.cell.players + 1):
        yield (place, *_share(played, of, str(place), played.games))


def _players(played: Played) -> Rows:
    if played.cell.players_differ:
        yield from _places("player", played)


def _characters(names: Mapping[str, str], played: Played) -> Rows:
    for card, games in sorted(played.table("character_games").items()):
        if games:
            yield (card, names.get(card, card), *_share(played, "character", card, games))


def _lengths(played: Played) -> Rows:
    for ending in ENDINGS:
        for rounds, games in sorted(played.lengths(ending).items()):
            yield (ending, rounds, games)


def _by_card(table: str, names: Mapping[str, str], played: Played) -> Rows:
    for card, count in sorted(played.table(table).items(), key=lambda item: (-item[1], item[0])):
        if count:
            yield (card, names.get(card, card), count, count / played.games)


def tidy_tables(record: Record, axes: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The tables that have any rows. Each row starts with its cell's row of `axes`."""

    def table(columns: tuple[str, ...], rows: Callable[[Played], Rows]) -> pd.DataFrame:
        data = [(played.number, *row) for played in played_cells(record) for row in rows(played)]
        return axes.merge(pd.DataFrame(data, columns=["cell", *columns]), on="cell")

    names = record.names
    tables = {
        "seats": table(("seat", *_SHARE), partial(_places, "seat")),
        "players": table(("player", *_SHARE), _players),
        "characters": table(("card", "name", *_SHARE), partial(_characters, names)),
        "lengths": table(("ending", "rounds", "games"), _lengths),
        "purchases": table(
            ("card", "name", "copies", "copies_per_game"), partial(_by_card, "bought", names)
        ),
        "falls": table(
            ("card", "name", "falls", "falls_per_game"), partial(_by_card, "felled_by", names)
        ),
    }
    return {name: frame for name, frame in tables.items() if len(frame)}
