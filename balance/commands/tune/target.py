"""What `balance tune` is asked for, and what it stores of its search. It is plain data."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from balance.core.experiment import Contrast
from balance.core.scorecard import Figure, Scorecard
from balance.inputs.errors import InputError
from balance.inputs.names import look_up

FAIR = "fair"
# The contrasts of the confirmation.
ANSWER, START, CHANGE = "answer - target", "start - target", "answer - start"
# In the run's folder, unless the user names another.
RULES_FILE = "tuned.toml"

_KINDS_WITH_INTERVALS = ("rate", "share", "mean")


@dataclass(frozen=True)
class Parameter:
    """A number that may be changed."""

    axis: str
    start: int
    values: list[int]
    # The usual step, which makes a change to one number comparable with a change to another.
    step: int


@dataclass(frozen=True)
class Target:
    column: str
    # The number to meet, or else the column that holds a fair share.
    value: float | None
    fair: str = ""

    def contrast(self, variant: int, name: str) -> Contrast:
        return Contrast(variant, variant, self.column, {"measure": name}, self.fair, self.value)


@dataclass(frozen=True)
class Trial:
    """How one value of each parameter did in the search."""

    values: list[int]
    games: int
    level: float
    low: float
    high: float
    target: float

    @property
    def miss(self) -> float:
        return abs(self.level - self.target)


@dataclass(frozen=True)
class Search:
    aim: Target
    dials: list[Parameter]
    trials: list[Trial]
    # Its place among the trials.
    answer: int
    # Where the house rules were written, if not in the run's folder.
    saved: str = ""


def split_target(value: Any) -> tuple[str, str]:
    """Reads "win_rate=0.6" or {"win_rate": 0.6}."""
    if isinstance(value, Mapping) and len(value) == 1:
        value = "=".join(map(str, *value.items()))
    name, _, number = value.partition("=") if isinstance(value, str) else ("", "", "")
    if not name.strip() or not number.strip():
        raise InputError(f"{value!r} won't do. Give one FIGURE=VALUE, such as win_rate=0.6.")
    return name.strip(), number.strip()


def figure_to_tune(scorecard: Scorecard, name: str) -> Figure:
    usable = {f.column: f for f in scorecard.figures if f.kind in _KINDS_WITH_INTERVALS}
    return look_up("rate, share or mean of this set-up,", name, usable)


def target_number(figure: Figure, text: str) -> float:
    in_percent = figure.percent and text.endswith("%")
    try:
        number = float(text[:-1]) / 100 if in_percent else float(text)
    except ValueError:
        number = math.nan
    if 0 <= number <= 1 if figure.percent else math.isfinite(number):
        return number
    wanted = "a number from 0 to 1, such as 0.6 or 60%" if figure.percent else "a number"
    raise InputError(f"{text!r} won't do for {figure.column}. Give {wanted}.")
