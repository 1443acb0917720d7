"""How numbers, intervals and names are written, in tables and in sentences."""

import math
from collections.abc import Iterable, Sequence

import pandas as pd

from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.runs.progress import counted
from balance.stats.intervals import Estimate

_MAX_NAMES = 6


def title(figure: Figure) -> str:
    return figure.title or figure.column


def title_with_unit(figure: Figure) -> str:
    return f"{figure.title} (%)" if figure.percent else figure.title


def short_title(figure: Figure) -> str:
    return figure.heading.replace("\n", " ").removesuffix(" %")


def subject(figure: Figure) -> str:
    """As in "the win rate", or "seat 1's win share"."""
    text = title(figure)
    text = text[0].lower() + text[1:]
    return text if "'s " in text else f"the {text}"


def _scale(figure: Figure) -> int:
    return 100 if figure.percent else 1


def number(figure: Figure, value: float) -> str:
    """As in "41.5". Here and below, a missing number is written as nothing."""
    return "" if math.isnan(value) else f"{value * _scale(figure):z.{figure.decimals}f}"


def signed(figure: Figure, value: float) -> str:
    """As in "+4.0"."""
    return "" if math.isnan(value) else f"{value * _scale(figure):+z.{figure.decimals}f}"


def with_unit(figure: Figure, value: float) -> str:
    """As in "41.5%"."""
    return f"{number(figure, value)}%" if figure.percent else number(figure, value)


def rounded(figure: Figure, value: float) -> str:
    """For a headline, as in "42%". A rate is never rounded to all or none."""
    whole = figure.percent and (0.01 <= value <= 0.99 or value in (0, 1))
    return f"{value:.0%}" if whole else with_unit(figure, value)


def _in_points(figure: Figure, text: str) -> str:
    return f"{text} points" if figure.percent else text


def points(share: float) -> str:
    """A threshold for a difference in a rate or share, as in "3 points"."""
    return f"{round(100 * share, 1):g} points"


def margin(figure: Figure, value: float) -> str:
    """The least difference that matters, with every digit that the user gave."""
    return _in_points(figure, f"{value * _scale(figure):g}")


def plus_minus(figure: Figure, half_width: float) -> str:
    """As in "±2.1". It is rounded up, so that an interval never looks tighter than it is."""
    if math.isnan(half_width):
        return ""
    steps = _scale(figure) * 10**figure.decimals
    return f"±{number(figure, math.ceil(half_width * steps - 1e-6) / steps)}"


def signed_plus_minus(figure: Figure, difference: Estimate) -> str:
    """As in "+4.0 ±2.1"."""
    half_width = difference.high - difference.value
    return f"{signed(figure, difference.value)} {plus_minus(figure, half_width)}".strip()


def interval(figure: Figure, estimate: Estimate) -> str:
    """As in "39.4 to 43.6"."""
    low, high = number(figure, estimate.low), number(figure, estimate.high)
    return f"{low} to {high}" if low else ""


def signed_interval(figure: Figure, difference: Estimate) -> str:
    """As in "+1.9 to +6.1"."""
    low, high = signed(figure, difference.low), signed(figure, difference.high)
    return f"{low} to {high}" if low else ""


def with_brackets(text: str, aside: str) -> str:
    return f"{text} ({aside})" if aside else text


def with_interval(figure: Figure, estimate: Estimate) -> str:
    """As in "41.5% (39.4 to 43.6)"."""
    return with_brackets(with_unit(figure, estimate.value), interval(figure, estimate))


def change(figure: Figure, difference: Estimate) -> str:
    """As in "+4.0 points (+1.9 to +6.1)"."""
    amount = _in_points(figure, signed(figure, difference.value))
    return with_brackets(amount, signed_interval(figure, difference))


def higher_or_lower(figure: Figure, difference: Estimate) -> str:
    """As in "4.0 points lower (1.9 to 6.1)"."""
    way, size = "higher", difference
    if difference.value < 0:
        way, size = "lower", Estimate(-difference.value, -difference.high, -difference.low)
    amount = _in_points(figure, number(figure, size.value))
    return with_brackets(f"{amount} {way}", interval(figure, size))


def _half_widths(figure: Figure, frame: pd.DataFrame) -> "pd.Series[float]":
    """The wider side of each row's interval."""
    value = frame[figure.column]
    if f"{figure.column}_low" not in frame:
        return pd.Series(math.nan, frame.index)
    sides = [value - frame[f"{figure.column}_low"], frame[f"{figure.column}_high"] - value]
    return pd.concat(sides, axis=1).max(axis=1)


def widest_plus_minus(figure: Figure, frame: pd.DataFrame) -> str:
    return plus_minus(figure, _half_widths(figure, frame).max())


def column(figure: Figure, frame: pd.DataFrame) -> list[str]:
    """The figure in each row."""
    return [number(figure, value) for value in frame[figure.column]]


def column_plus_minus(figure: Figure, frame: pd.DataFrame) -> list[str]:
    """The figure in each row, as in "41.5 ±2.1"."""
    pairs = zip(column(figure, frame), _half_widths(figure, frame), strict=True)
    return [f"{text} {plus_minus(figure, half)}".strip() if text else "" for text, half in pairs]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def short_list(names: Sequence[str]) -> str:
    """As in "a, b and c". A long list ends with "and 4 more"."""
    if len(names) > _MAX_NAMES:
        names = [*names[: _MAX_NAMES - 1], f"{len(names) - _MAX_NAMES + 1} more"]
    return listed(names, "and")


def count_range(numbers: Iterable[int], noun: str) -> str:
    """As in "500 games", or "500 to 2,000 games"."""
    low, high = min(numbers), max(numbers)
    return f"{low:,} to {counted(high, noun)}" if low < high else counted(high, noun)
