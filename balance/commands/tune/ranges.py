"""The `set` option of `balance tune`, where a number may be given a range."""

import re
from collections.abc import Collection
from typing import Any

from balance.commands.tune.target import Parameter
from balance.inputs import values
from balance.inputs.axes import pieces_of
from balance.inputs.errors import InputError, blame
from balance.inputs.options import Options
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.engine.limits import MAX_AMOUNT
from balance.resident_evil.grid.set_axes import SET, Setting, assignments, read_setting
from balance.resident_evil.house_rules.overlay import entries

_RANGE = re.compile(r"([^:]+?)\.\.([^:]+)(?::(.+))?")
# Gold and ammo come in tens and damage in fives, so the values between play alike.
_STEPS = {"cost": 10, "ammo": 10, "icons.gold": 10, "icons.ammo": 10, "health": 5, "damage": 5}


def read_ranges(
    options: Options, catalog: Catalog, in_play: Collection[str]
) -> dict[Setting, Parameter]:
    """A flag replaces only the study file's range for the same setting."""
    dials: dict[Setting, Parameter] = {}
    for given in options.layers(SET):
        asked: dict[Setting, Parameter] = {}
        with blame(given.origin):
            for text, typed in assignments(given.value):
                setting = read_setting(text, catalog, in_play)
                with blame(setting.axis):
                    if setting in asked:
                        raise InputError("it is there twice. Keep one.")
                    asked[setting] = _parameter(setting, _current(setting, catalog), typed)
        dials |= asked
    return dials


def _current(setting: Setting, catalog: Catalog) -> int:
    entry = entries(catalog, setting.part)[setting.key]
    if setting.field.startswith("level_"):
        value = entry.levels[int(setting.field[-1]) - 1].decorations
    elif setting.field.startswith("icons."):
        value = getattr(entry.icons, setting.field.removeprefix("icons."))
    else:
        value = getattr(entry, setting.field)
    if type(value) is not int:
        raise InputError("only a number can be tuned. Change this one in a file, with --rules.")
    return value


def _parameter(setting: Setting, start: int, typed: Any) -> Parameter:
    step = _STEPS.get(setting.field, 1)
    pieces = pieces_of(typed)
    if not pieces:
        raise InputError("give a range, such as 60..120.")
    found = {value for piece in pieces for value in _values(setting, piece, start, step)}
    return Parameter(setting.axis, start, sorted(found), step)


def _values(setting: Setting, text: str, start: int, step: int) -> list[int]:
    """Without a step of its own, a range keeps in step with the start, so that it can hold it."""
    if not (parts := _RANGE.fullmatch(text)):
        return [_number(setting, text)]
    low, high = _number(setting, parts[1]), _number(setting, parts[2])
    if low >= high:
        raise values.refusal(text, "Give the lower number first, such as 60..120")
    if parts[3]:
        return [*range(low, high, values.whole_number(1, MAX_AMOUNT)(parts[3])), high]
    return [low, *range(low + (start - low) % step, high, step), high]


def _number(setting: Setting, text: str) -> int:
    if type(value := setting.read(text.strip())) is not int:
        raise values.refusal(text, "Give a number")
    return value
