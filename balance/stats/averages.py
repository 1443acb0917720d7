"""Figures over several cells."""

from collections.abc import Sequence

import pandas as pd

from balance.core.record import Record
from balance.core.scorecard import GAMES
from balance.stats.figures import played_cells
from balance.stats.intervals import wilson


def averaged(frame: pd.DataFrame, by: Sequence[str], figures: Sequence[str]) -> pd.DataFrame:
    """The mean of each figure and of its bounds, indexed by `by`.

    A figure is weighted by its column ending in _weight if there is one, and else by games.

    Cells play the same seeds, so their errors may move together. The mean of the bounds holds even
    then, where pooling the games would claim too much.
    """
    weights = pd.DataFrame(
        {
            name + end: frame.get(f"{name}_weight", frame["games"])
            for name in figures
            for end in ("", "_low", "_high")
            if name + end in frame
        }
    )
    keys = [frame[key] for key in by]
    weighted = (frame[weights.columns] * weights).mask(weights == 0, 0.0)
    means = weighted.groupby(keys, sort=False).sum() / weights.groupby(keys, sort=False).sum()
    # A figure that only some of the cells have, such as seat 3's share, has no fair average.
    return means.mask(weighted.isna().groupby(keys, sort=False).any())


def ratio_weights(record: Record) -> pd.DataFrame:
    """For each row of the results, how many events or games each figure is over, if not all."""
    return pd.DataFrame(
        [
            {
                f"{figure.column}_weight": played.count(figure.over)
                for figure in played.cell.scorecard.figures
                if figure.over != GAMES
            }
            for played in played_cells(record)
        ]
    )


def reached_by(counts: pd.DataFrame, games: "pd.Series[int]", last: int) -> pd.DataFrame:
    """The part of the games counted at or before each number up to `last`, from 0.

    `counts` has a row for each number and a column for each cell, and `games` is by cell. The
    interval is that of one cell of the average size, since the cells share their seeds.
    """
    own = counts.reindex(index=range(last + 1), columns=games.index, fill_value=0)
    parts = own.sum(axis="columns").cumsum() / games.sum()
    return pd.DataFrame([wilson(part, games.mean()).columns("value") for part in parts])
