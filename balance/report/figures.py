"""How a figure is written."""

import math

import pandas as pd

from balance.core.scorecard import Figure


def short(figure: Figure) -> str:
    return figure.heading.replace("\n", " ").removesuffix(" %")


def titled(figure: Figure) -> str:
    return figure.title + " (%)" * figure.percent


def _scale(figure: Figure) -> int:
    return 100 if figure.percent else 1


def number(figure: Figure, value: float) -> str:
    return "" if math.isnan(value) else f"{value * _scale(figure):z.{figure.decimals}f}"


def signed(figure: Figure, value: float) -> str:
    return "" if math.isnan(value) else f"{value * _scale(figure):+z.{figure.decimals}f}"


def values(figure: Figure, frame: pd.DataFrame) -> list[str]:
    return [number(figure, value) for value in frame[figure.column]]


def margins(figure: Figure, frame: pd.DataFrame) -> "pd.Series[float]":
    """The wider side of each interval."""
    value = frame[figure.column]
    if f"{figure.column}_low" not in frame:
        return value * math.nan
    sides = [value - frame[f"{figure.column}_low"], frame[f"{figure.column}_high"] - value]
    return pd.concat(sides, axis=1).max(axis=1)


def margin(figure: Figure, value: float) -> str:
    """Rounded up, so that an interval never looks tighter than it is."""
    if math.isnan(value):
        return ""
    steps = _scale(figure) * 10**figure.decimals
    return f"±{number(figure, math.ceil(value * steps - 1e-6) / steps)}"


def with_margins(figure: Figure, frame: pd.DataFrame) -> list[str]:
    pairs = zip(values(figure, frame), margins(figure, frame), strict=True)
    return [value and f"{value} {margin(figure, wide)}".strip() for value, wide in pairs]
