"""Figures over several cells."""

from collections.abc import Sequence

import pandas as pd


def averaged(frame: pd.DataFrame, by: Sequence[str], figures: Sequence[str]) -> pd.DataFrame:
    """The mean of each figure and of its bounds, weighted by games, indexed by `by`.

    Cells play the same seeds, so their errors may move together. The mean of the bounds holds even
    then, where pooling the games would claim too much.
    """
    columns = [name + end for name in figures for end in ("", "_low", "_high")]
    columns = [column for column in columns if column in frame]
    keys = [frame[key] for key in by]
    weighted = frame[columns].mul(frame["games"], axis=0)
    games = frame["games"].groupby(keys, sort=False).sum()
    means = weighted.groupby(keys, sort=False).sum().div(games, axis=0)
    # A figure that only some of the cells have, such as seat 3's share, has no fair average.
    return means.mask(weighted.isna().groupby(keys, sort=False).any())


def boss_fell_by_round(lengths: pd.DataFrame, last_round: int) -> "pd.Series[float]":
    """The part of these games in which the boss had fallen by each round."""
    fell = lengths[lengths["ending"].isin(["win", "late"])].groupby("rounds")["games"].sum()
    return fell.reindex(range(last_round + 1), fill_value=0).cumsum() / int(lengths["games"].sum())
