"""Figures averaged over several cells.

Cells play the same seeds, so their errors may move together. The mean of their bounds holds even
then, while pooling their games would give too narrow an interval.
"""

from collections.abc import Sequence

import pandas as pd

from balance.core.record import Record
from balance.core.scorecard import GAMES
from balance.stats.figures import played_cells
from balance.stats.intervals import Estimate, wilson, with_bounds


def averaged(frame: pd.DataFrame, by: Sequence[str], figures: Sequence[str]) -> pd.DataFrame:
    """The mean of each figure and of its bounds, indexed by `by`. With no `by`, it is one row.

    A figure is weighted by its column ending in _weight if there is one, and else by games.
    """
    weights = pd.DataFrame(
        {
            column: frame.get(f"{figure}_weight", frame["games"])
            for figure in figures
            for column in with_bounds(figure)
            if column in frame
        }
    )
    keys = [frame[key] for key in by] or [pd.Series(0, frame.index)]
    weighted = (frame[weights.columns] * weights).mask(weights == 0, 0.0)
    means = weighted.groupby(keys, sort=False).sum() / weights.groupby(keys, sort=False).sum()
    # A figure that only some of the cells have, such as seat 3's share, has no fair average.
    return means.mask(weighted.isna().groupby(keys, sort=False).any())


def ratio_weights(record: Record) -> pd.DataFrame:
    """The _weight columns for `averaged`: the denominator of each figure that is not per game."""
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


def marginal_means(
    cells: pd.DataFrame, axis: str, others: Sequence[str], column: str, minus: str = ""
) -> dict[str, Estimate]:
    """A figure's mean for each value of an axis. `minus` is a column to subtract first.

    To compare like with like, it uses only the settings of `others` that every value was played in.
    """
    cells = cells.dropna(subset=[column])
    if others:
        values_played = cells.groupby(list(others))[axis].transform("nunique")
        cells = cells[values_played == cells[axis].nunique()]
    figures = cells[with_bounds(column)]
    if minus:
        figures = figures.sub(cells[minus], axis="index")
    means = figures.groupby(cells[axis], sort=False).mean()
    return {str(value): Estimate(*row) for value, *row in means.itertuples()}


def cumulative_rates(counts: pd.DataFrame, games: "pd.Series[int]", last: int) -> pd.DataFrame:
    """For each number from 0 to `last`, the fraction of games counted at or before it.

    `counts` has a row for each number and a column for each cell, and `games` is indexed by cell.
    The interval is that of one cell of the average size.
    """
    counts = counts.reindex(index=range(last + 1), columns=games.index, fill_value=0)
    rates = counts.sum(axis="columns").cumsum() / games.sum()
    return pd.DataFrame([wilson(rate, games.mean()).columns("value") for rate in rates])
