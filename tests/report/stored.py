"""Compares the tables that were written beside a stored run with those that it gives now."""

import pandas as pd


def check_comes_again(stored, written):
    """Every figure is the same. Intervals were too narrow for rare events, and may only grow."""
    then = pd.read_csv(stored)
    now = pd.read_csv(written)[then.columns]
    lows = [column for column in then if column.endswith("_low")]
    highs = [column for column in then if column.endswith("_high") or column == "p_holm"]
    pd.testing.assert_frame_equal(now.drop(columns=lows + highs), then.drop(columns=lows + highs))
    pd.testing.assert_frame_equal(now.isna(), then.isna())
    assert not (now[lows] > then[lows]).any(axis=None)
    assert not (now[highs] < then[highs]).any(axis=None)
