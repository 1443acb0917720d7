"""Writes differences in a share as points."""

import math
from collections.abc import Mapping
from typing import Any


def points(share: float) -> str:
    return f"{round(100 * share, 1):g} points"


def signed(share: float) -> str:
    return "" if math.isnan(share) else f"{100 * share:+z.1f}"


def with_margin(row: Mapping[Any, Any], column: str) -> str:
    """The margin is rounded up, so that an interval never looks tighter than it is."""
    half = row[f"{column}_high"] - row[column]
    margin = "" if math.isnan(half) else f" ±{math.ceil(1000 * half - 1e-6) / 10:.1f}"
    return signed(row[column]) + margin
