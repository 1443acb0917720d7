"""The `target` option of `balance tune`: a figure's value, a curve of them, or a named aim."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from balance.commands.shared.differences import MUST_BUY_LOSS, OFTEN_BOUGHT
from balance.commands.shared.market import SHARE
from balance.commands.tune.details import Target
from balance.core.scorecard import DEFAULT_MARGIN, Figure, Scorecard
from balance.inputs.errors import InputError
from balance.inputs.names import fold, look_up
from balance.inputs.values import positive_number, texts
from balance.resident_evil.cell_setup import DeckCell
from balance.resident_evil.grid import figures

CHARACTERS, DEAD, MUST_BUY = "characters", "dead", "must-buy"
FAIR, FAIR_SHARE = "fair", "fair_share"
MOST_STEPS = 8

# Each takes only this value.
_NAMED = {CHARACTERS: FAIR, DEAD: "none", MUST_BUY: "none"}
_KINDS_WITH_INTERVALS = ("rate", "share", "mean")
# In copies for each player. The search aims most of this above the least that will do.
_PURCHASES_MARGIN = 0.25


@dataclass(frozen=True)
class Request:
    """What was asked for, before any set-up is known."""

    # figure -> its values, as typed. Several values make a curve.
    numbers: dict[str, list[str]] = field(default_factory=dict)
    named: frozenset[str] = frozenset()

    @property
    def is_curve(self) -> bool:
        return any(len(values) > 1 for values in self.numbers.values())

    @property
    def is_about_rivals(self) -> bool:
        """A share means little unless the bots play for it."""
        shares = any(fold(name).endswith("share") for name in self.numbers)
        return shares or bool(self.named - {DEAD}) or not self.numbers


def read_request(value: Any) -> Request:
    """Reads "win_rate=0.6" or {"win_rate": 0.6}, or several of either."""
    asked: dict[str, list[str]] = {}
    for text in _assignments(value):
        name, _, typed = (part.strip() for part in text.partition("="))
        if not name or not typed or "=" in typed:
            raise InputError(
                f"{text!r} won't do. Give one FIGURE=VALUE to each --target, such as win_rate=0.6."
            )
        name = next((known for known in _NAMED if fold(known) == fold(name)), name)
        if name in asked:
            raise InputError(f"{name} is there twice. Keep one.")
        if name in _NAMED and fold(typed) != _NAMED[name]:
            raise InputError(f"{text!r} won't do. Write {name}={_NAMED[name]}.")
        asked[name] = [piece.strip() for piece in typed.split(",")]
    request = Request(
        {k: v for k, v in asked.items() if k not in _NAMED}, frozenset(asked) & {*_NAMED}
    )
    if not asked or (request.is_curve and len(asked) > 1):
        raise InputError("give one target or more, or else one curve, such as win_rate=90%,50%.")
    if any(len(values) > MOST_STEPS for values in asked.values()):
        raise InputError(f"a curve has at most {MOST_STEPS} steps. Give fewer.")
    return request


def _assignments(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from (f"{name}={','.join(texts(typed))}" for name, typed in value.items())
    elif isinstance(value, list | tuple):
        yield from (text for item in value for text in _assignments(item))
    else:
        yield from texts(value)


def number_targets(cell: DeckCell, name: str, values: list[str], margin: Any) -> list[Target]:
    """One for each value. `margin` is the option, if it was given."""
    figure = _figure(cell.scorecard, SHARE if fold(name) == "share" else name)
    first, *rivals = cell.setup.players
    if figure.column == SHARE and rivals and all(rival == first for rival in rivals):
        raise InputError(
            "the players are all alike. Say whose share, with --character NAME, or for every "
            f"character write {CHARACTERS}={FAIR}."
        )
    return [_number_target(figure, text, margin) for text in values]


def _figure(scorecard: Scorecard, name: str) -> Figure:
    usable = {f.column: f for f in scorecard.figures if f.kind in _KINDS_WITH_INTERVALS}
    return look_up("rate, share or mean of this set-up,", name, usable)


def _number_target(figure: Figure, text: str, margin: Any) -> Target:
    if fold(text) == FAIR:
        place = figure.column.partition("_")[0]
        if figure.kind != "share" or place not in ("player", "seat", "team"):
            raise InputError(f"only a win share can be fair. Give {figure.column} a number.")
        fair = "fair_team_share" if place == "team" else FAIR_SHARE
        return Target(figure.column, None, rate_margin(margin), fair)
    if ".." in text:
        low, high = (_number(figure, end.strip()) for end in text.split("..", 1))
        if low >= high:
            raise InputError(f"{text!r} won't do. Give the lower number first.")
        return Target(figure.column, round((low + high) / 2, 9), round((high - low) / 2, 9))
    value = _number(figure, text)
    if margin is None and not figure.percent:
        raise InputError(
            f"{figure.column} is no rate or share, so the margin of 3 points does not fit. Give a "
            f"range, such as {value - 1:g}..{value + 1:g}, or add --margin."
        )
    return Target(figure.column, value, rate_margin(margin) if figure.percent else margin)


def rate_margin(margin: Any) -> float:
    return DEFAULT_MARGIN if margin is None else positive_number(is_fraction=True)(margin)


def _number(figure: Figure, text: str) -> float:
    in_percent = figure.percent and text.endswith("%")
    try:
        number = float(text[:-1]) / 100 if in_percent else float(text)
    except ValueError:
        number = math.nan
    if 0 <= number <= 1 if figure.percent else math.isfinite(number):
        return number
    wanted = "a number from 0 to 1, such as 0.6 or 60%" if figure.percent else "a number"
    raise InputError(f"{text!r} won't do for {figure.column}. Give {wanted}.")


def fair_character(card: str, name: str, margin: Any) -> tuple[Target, Figure]:
    """Over the games in which it was dealt."""
    figure = figures.share_of_character(card, name)
    return Target(figure.column, None, rate_margin(margin), FAIR_SHARE, name), figure


def not_dead(pile: tuple[str, ...], name: str, players: int) -> tuple[Target, Figure]:
    figure = figures.bought_per_player(pile, name, players)
    return Target(figure.column, OFTEN_BOUGHT, _PURCHASES_MARGIN, subject=name, leeway=0), figure


def no_must_buy(card: str, name: str, margin: Any) -> Target:
    return Target(SHARE, None, rate_margin(margin), FAIR_SHARE, name, MUST_BUY_LOSS, card)
