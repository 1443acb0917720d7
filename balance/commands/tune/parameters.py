"""The numbers that `balance tune` may change: those of `set` and `rounds`, or else the usual."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from balance.commands.shared.ranges import read_numbers
from balance.commands.tune.details import Parameter
from balance.inputs import values
from balance.inputs.errors import InputError, blame
from balance.inputs.options import Options
from balance.resident_evil.cell_setup import DeckCell
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.grid.set_axes import read_each_setting
from balance.resident_evil.grid.settings import CLOCK, ROUNDS, Setting

MOST_VALUES = 400
# The numbers of a difficulty that only make a game harder, with their usual ranges in a curve.
CURVE_RANGES = {"health": "-20..40", "damage": "-10..40:10", "effects": "0..2"}

# Gold and ammo come in tens and damage in fives, so the values between play alike.
_STEPS = {"cost": 10, "ammo": 10, "icons.gold": 10, "icons.ammo": 10, "health": 5, "damage": 5}
# Printed characters have their health in tens.
_HEALTH_STEP, _HEALTH_REACH = 10, 60
_LEVEL_REACH, _COST_REACH, _DAMAGE_REACH = 15, 60, 20

_STRENGTHS = ("health", "damage")

Parameters = dict[Setting, Parameter]


def read_ranges(options: Options, cell: DeckCell, in_play: Collection[str]) -> Parameters:
    def read(setting: Setting, typed: Any, earlier: Parameter | None) -> Parameter:
        if earlier:
            raise InputError("it is there twice. Keep one.")
        return _parameter(setting, cell, typed)

    parameters = read_each_setting(options, cell.setup.catalog, in_play, read)
    for given in options.layers(ROUNDS):
        with blame(given.origin):
            if not CLOCK.is_in(cell):
                raise InputError(f"{MODES[cell.setup.mode].name} has no clock. Remove it.")
            parameters[CLOCK] = _parameter(CLOCK, cell, given.value)
    return parameters


def _parameter(setting: Setting, cell: DeckCell, typed: Any, step: int = 0) -> Parameter:
    def number(text: str) -> int:
        if type(value := setting.read(text)) is not int:
            raise values.refusal(text, "Give a number")
        return value

    if type(start := setting.value_in(cell)) is not int:
        raise InputError("only a number can be tuned. Change this one in a file, with --rules.")
    step = step or _STEPS.get(setting.field, 1)
    if len(found := read_numbers(typed, number, start, step)) > MOST_VALUES:
        raise InputError(
            f"that makes {len(found):,} values, and the limit is {MOST_VALUES}. Give a shorter "
            "range, or longer steps, such as 60..120:20."
        )
    subject = setting.axis.removesuffix(f".{setting.field}") if setting.part == "card" else ""
    return Parameter(setting.axis, start, found, step, subject=subject)


def of_difficulty(cell: DeckCell) -> Parameters:
    slug = cell.setup.difficulty
    settings = (Setting("difficulty", slug, field, f"{slug}.{field}") for field in CURVE_RANGES)
    return {setting: _parameter(setting, cell, CURVE_RANGES[setting.field]) for setting in settings}


def of_cards(cell: DeckCell, names: Mapping[str, str]) -> Parameters:
    """`names` has the characters and the cards on sale, by id."""
    found = {}
    for card, name in names.items():
        for field, low, high, step in _usual_ranges(cell, card):
            setting = Setting("card", card, field, f"{name}.{field}")
            parameter = _parameter(setting, cell, f"{low}..{high}", step)
            found[setting] = replace(parameter, strengthens=1 if field in _STRENGTHS else -1)
    return found


def _usual_ranges(cell: DeckCell, key: str) -> Iterator[tuple[str, int, int, int]]:
    """A field, its lowest and highest value, and its step."""
    card = cell.setup.catalog.cards[key]
    if card.kind != "character":
        yield "cost", 0, max(3 * card.cost, card.cost + 2 * _COST_REACH), _STEPS["cost"]
        if isinstance(card.damage, int) and card.damage:
            least = min(card.damage, max(_STEPS["damage"], card.damage - _DAMAGE_REACH))
            yield "damage", least, card.damage + _DAMAGE_REACH, _STEPS["damage"]
        return
    least = min(card.health, max(_HEALTH_STEP, card.health - _HEALTH_REACH))
    yield "health", least, card.health + _HEALTH_REACH, _HEALTH_STEP
    levels = [level.decorations for level in card.levels]
    # The two levels share the decorations between them, so that they never cross.
    middle = [sum(levels) // 2] * (len(levels) == 2)
    ends = [0, *middle, max(levels, default=0) + _LEVEL_REACH]
    yield from ((f"level_{n + 1}", ends[n], ends[n + 1], 1) for n in range(len(levels)))
