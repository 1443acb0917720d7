"""The columns of a sheet, and how a card's nested fields spread over them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from balance.games.resident_evil.content.schema import Card, Icons
from balance.games.resident_evil.house_rules.sheets import values
from balance.games.resident_evil.house_rules.sheets.values import Parser, Value
from balance.inputs.errors import InputError


class Column(NamedTuple):
    parse: Parser
    # The value of a card that lacks this field, which is written as an empty cell.
    nothing: Value = None


_ICONS = {f"icon_{icon}": icon for icon in Icons.model_fields}
_LEVELS = (("level1_decorations", "level1_effect"), ("level2_decorations", "level2_effect"))

_NUMBER = Column(values.number, 0)
_FLAG = Column(values.flag, False)
_EFFECT = Column(values.effect, "")

COLUMNS = {
    "id": Column(values.line),
    "name": Column(values.line),
    "kind": Column(values.card_kind),
    "copies": Column(values.number),
    "cost": _NUMBER,
    "weapon_type": Column(values.weapon_kind),
    "ammo": Column(values.number_or_x, 0),
    "damage": Column(values.number_or_x, 0),
    "health": _NUMBER,
    "decorations": _NUMBER,
    "effect": _EFFECT,
    **dict.fromkeys(_ICONS, _NUMBER),
    "x_limit": Column(values.number),
    "trash_after_use": _FLAG,
    "boss": _FLAG,
    "plagas": _FLAG,
    "mansion_only": _FLAG,
    "xp": _NUMBER,
    "level1_decorations": Column(values.number),
    "level1_effect": _EFFECT,
    "level2_decorations": Column(values.number),
    "level2_effect": _EFFECT,
    "brings": Column(values.card_list, ()),
}
# These say which card a row is about.
KEYS = ("id", "name")
# No card is without these, so an empty cell cannot mean that one is taken away.
REQUIRED = (*KEYS, "kind", "copies")
BLANK = {name: column.nothing for name, column in COLUMNS.items()}


def flatten(card: Card) -> dict[str, Value]:
    flat = BLANK | {name: getattr(card, name) for name in COLUMNS if name in Card.model_fields}
    flat |= {name: getattr(card.icons, icon) for name, icon in _ICONS.items()}
    for (decorations, effect), level in zip(_LEVELS, card.levels, strict=False):
        flat |= {decorations: level.decorations, effect: level.effect}
    return flat


def nest(changes: Mapping[str, Value], before: Mapping[str, Value]) -> dict[str, Any]:
    """The fields of a card that `changes` touch. Icons and levels are given whole."""
    after = {**before, **changes}
    fields: dict[str, Any] = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in changes.items()
        if name in Card.model_fields
    }
    if any(name in changes for name in _ICONS):
        fields["icons"] = {
            i: after[name] for name, i in _ICONS.items() if after[name] or before[name]
        }
    if any(name in changes for level in _LEVELS for name in level):
        fields["levels"] = _levels(after)
    return fields


def _levels(flat: Mapping[str, Value]) -> list[dict[str, Value]]:
    levels: list[dict[str, Value]] = []
    for earlier, (decorations, effect) in enumerate(_LEVELS):
        if flat[decorations] is not None:
            if len(levels) < earlier:
                raise InputError("it has a level 2 but no level 1. Move it to the level1 columns.")
            levels.append({"decorations": flat[decorations], "effect": flat[effect]})
        elif flat[effect]:
            raise InputError(
                f"it has a {effect} but no {decorations}. "
                "Give the number, or write none in both to have no such level."
            )
    return levels
