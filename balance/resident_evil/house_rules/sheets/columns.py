"""The columns of a sheet: their headings, and how a card's fields spread over them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, get_args

from balance.inputs import values
from balance.inputs.errors import InputError, shown
from balance.inputs.names import fold
from balance.resident_evil.content.schema import MAX_LEVELS, Card, Entry, Icons, Level, WeaponKind

Value = int | str | bool | tuple[str, ...] | None

# A column or a sheet whose name starts with this is skipped.
SKIP_MARK = "#"
LONGEST_HEADING = 60


class Column(NamedTuple):
    read: values.Reader
    # The value of a card that lacks this field, which is written as an empty cell.
    blank: Value


def _columns_of(schema: type[Entry], prefix: str = "") -> dict[str, Column]:
    readers = schema.readers()
    return {
        prefix + key: Column(readers[key], None if field.is_required() else field.default)
        for key, field in schema.model_fields.items()
    }


def _read_kind(text: str) -> Any:
    if fold(text) in map(fold, get_args(WeaponKind)):
        raise InputError(
            f"{shown(text)} is a type of weapon. Put it in a column named weapon_type, "
            "and weapon in one named kind."
        )
    return _FIELDS["kind"].read(text)


def _read_card_list(text: str) -> tuple[str, ...]:
    return tuple(values.one_line(part) for part in re.split(r"[;\n]", text) if part.strip())


def _card_columns() -> dict[str, Column]:
    """One for each field of a card. Its icons and its levels take several."""
    columns: dict[str, Column] = {}
    for key, column in _FIELDS.items():
        if key == "icons":
            columns |= _columns_of(Icons, "icon_")
        elif key == "levels":
            for number in _LEVEL_NUMBERS:
                columns |= _columns_of(Level, f"level{number}_")
        else:
            columns[key] = column
    return columns | {"kind": Column(_read_kind, None), "brings": Column(_read_card_list, ())}


_FIELDS = _columns_of(Card)
_ICONS = {f"icon_{icon}": icon for icon in Icons.model_fields}
_LEVEL_NUMBERS = range(1, MAX_LEVELS + 1)
_LEVELS = [(f"level{number}_decorations", f"level{number}_effect") for number in _LEVEL_NUMBERS]

COLUMNS = _card_columns()
# These say which card a row is about.
KEYS = ("id", "name")
# No card is without these, so an empty cell cannot mean that one is taken away.
REQUIRED = [key for key, field in Card.model_fields.items() if field.is_required()]
BLANK = {name: column.blank for name, column in COLUMNS.items()}

_OTHER_HEADINGS = {
    "id": ("cardid",),
    "name": ("card", "cardname"),
    "kind": ("type", "cardtype", "category"),
    "copies": ("qty", "quantity", "count"),
    "cost": ("price",),
    "damage": ("dmg",),
    "health": ("hp",),
    "icon_gold": ("gold", "plusgold"),
}
_SPELLINGS = {
    fold(spelling): name
    for name in COLUMNS
    for spelling in (name, name.replace("icon_", "icons."), name.replace("level", "levels."))
} | {word: name for name, words in _OTHER_HEADINGS.items() for word in words}


def column_named(heading: str) -> str | None:
    if len(heading) > LONGEST_HEADING or heading.startswith(SKIP_MARK):
        return None
    return _SPELLINGS.get(fold(heading))


def header_score(cells: Iterable[str]) -> int:
    """How much these cells look like a header; 0 if they cannot be one."""
    known = set(filter(None, map(column_named, cells)))
    # A row with a name or id column beats any row without.
    if not known.isdisjoint(KEYS):
        return len(known) + len(COLUMNS)
    return len(known) if len(known) > 1 else 0


def flatten(card: Card) -> dict[str, Value]:
    """The card's value in each column."""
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
