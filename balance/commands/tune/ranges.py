"""The `set` and `rounds` options of `balance tune`, where a number may be given a range."""

from collections.abc import Collection
from typing import Any

from balance.commands.shared.ranges import read_numbers
from balance.commands.tune.target import Parameter
from balance.inputs import values
from balance.inputs.errors import InputError, blame
from balance.inputs.options import Options
from balance.resident_evil.cell_setup import DeckCell
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.grid.set_axes import SET, assignments, read_setting
from balance.resident_evil.grid.settings import CLOCK, ROUNDS, Setting

# Gold and ammo come in tens and damage in fives, so the values between play alike.
_STEPS = {"cost": 10, "ammo": 10, "icons.gold": 10, "icons.ammo": 10, "health": 5, "damage": 5}


def read_ranges(
    options: Options, cell: DeckCell, in_play: Collection[str]
) -> dict[Setting, Parameter]:
    """A flag replaces only the study file's range for the same setting."""
    dials: dict[Setting, Parameter] = {}
    for given in options.layers(SET):
        asked: dict[Setting, Parameter] = {}
        with blame(given.origin):
            for text, typed in assignments(given.value):
                setting = read_setting(text, cell.setup.catalog, in_play)
                with blame(setting.axis):
                    if setting in asked:
                        raise InputError("it is there twice. Keep one.")
                    asked[setting] = _parameter(setting, cell, typed)
        dials |= asked
    for given in options.layers(ROUNDS):
        with blame(given.origin):
            if not CLOCK.is_in(cell):
                raise InputError(f"{MODES[cell.setup.mode].name} has no clock. Remove it.")
            dials[CLOCK] = _parameter(CLOCK, cell, given.value)
    return dials


def _parameter(setting: Setting, cell: DeckCell, typed: Any) -> Parameter:
    def number(text: str) -> int:
        if type(value := setting.read(text)) is not int:
            raise values.refusal(text, "Give a number")
        return value

    if type(start := setting.value_in(cell)) is not int:
        raise InputError("only a number can be tuned. Change this one in a file, with --rules.")
    step = _STEPS.get(setting.field, 1)
    return Parameter(setting.axis, start, read_numbers(typed, number, start, step), step)
