"""How figures and names are written in a sentence."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from balance.core.scorecard import Figure
from balance.inputs.names import listed
from balance.report import figures
from balance.stats.intervals import Estimate

_MOST_NAMES = 6


def estimate_in(row: Mapping[Any, Any], column: str) -> Estimate:
    return Estimate(*(row[column + end] for end in ("", "_low", "_high")))


def level(figure: Figure, estimate: Estimate) -> str:
    value, low, high = (figures.number(figure, number) for number in estimate)
    return value + "%" * figure.percent + _interval(low, high)


def change(figure: Figure, estimate: Estimate) -> str:
    value, low, high = (figures.signed(figure, number) for number in estimate)
    return value + " points" * figure.percent + _interval(low, high)


def higher_or_lower(figure: Figure, estimate: Estimate) -> str:
    """As in "4.0 points lower (2.5 to 5.5)"."""
    sign = math.copysign(1, estimate.value)
    numbers = (abs(estimate.value), *sorted((sign * estimate.low, sign * estimate.high)))
    value, low, high = (figures.number(figure, number) for number in numbers)
    way = "higher" if sign > 0 else "lower"
    return f"{value}{' points' * figure.percent} {way}{_interval(low, high)}"


def _interval(low: str, high: str) -> str:
    return f" ({low} to {high})" if low else ""


def subject(figure: Figure) -> str:
    """As in "the win rate", or "seat 1's win share"."""
    title = figure.title or figure.column
    return "the " * ("'s " not in title) + title[0].lower() + title[1:]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def some_of(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMES:
        names = [*names[: _MOST_NAMES - 1], f"{len(names) - _MOST_NAMES + 1} more"]
    return listed(names, "and")
