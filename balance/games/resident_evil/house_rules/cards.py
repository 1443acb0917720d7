"""Reads a [[card]] entry: which card it means, and the fields that it changes."""

import tomllib
from functools import cache, partial
from typing import Any, get_args

from balance.core.cells import NONE
from balance.games.resident_evil.content.lookup import spellings_of
from balance.games.resident_evil.content.schema import HOUSE, Card, Icons, WeaponKind
from balance.games.resident_evil.engine.limits import MAX_AMOUNT
from balance.games.resident_evil.house_rules import values
from balance.games.resident_evil.house_rules.finder import DECK_KINDS, CardFinder
from balance.games.resident_evil.house_rules.limits import MAX_COPIES
from balance.games.resident_evil.house_rules.overlay import Fields
from balance.inputs.data_files import data_folder
from balance.inputs.errors import InputError, blame
from balance.inputs.names import check_is_meant, fold, listed, slug_of

# The fields that the engine reads, for each kind, besides those of any card.
_OWN_FIELDS = {
    "action": ("cost", "copies", "icons"),
    "ammo": ("cost", "copies", "icons"),
    "item": ("cost", "copies", "icons", "mansion_only"),
    "weapon": ("cost", "copies", "ammo", "damage", "weapon_type", "x_limit", "trash_after_use"),
    "infected": ("health", "damage", "decorations", "boss", "plagas"),
    "event": (),
    "token": (),
    "bonus": (),
    "character": ("health", "levels"),
    "infected_character": ("health", "damage", "copies"),
    "infection": ("damage", "copies"),
    "skill": ("xp", "copies"),
}
_ANY_CARDS = ("name", "effect", "brings")
_MUST_HAVE = {"character": "health", "infected_character": "health", "skill": "xp"}
_COPIES_IN_A_PILE = 5
_MOST_LEVELS = 2


def _or_nothing(read: values.Reader) -> values.Reader:
    return lambda value: None if value in (None, "") else read(value)


def _level(value: Any) -> Fields | str:
    if isinstance(value, str) and fold(value) == NONE:
        return NONE
    return values.read_table(value, {"decorations": values.amount, "effect": values.effect})


READERS: dict[str, values.Reader] = {
    "id": values.name,
    "name": values.name,
    "kind": values.one_of("kind", _OWN_FIELDS),
    "copies": values.whole(1, MAX_COPIES),
    **dict.fromkeys(("cost", "health", "decorations", "xp"), values.amount),
    **dict.fromkeys(("ammo", "damage"), values.amount_or_x),
    **dict.fromkeys(("trash_after_use", "boss", "plagas", "mansion_only"), values.truth),
    "icons": partial(values.read_table, readers=dict.fromkeys(Icons.model_fields, values.amount)),
    "weapon_type": _or_nothing(values.one_of("weapon type", get_args(WeaponKind))),
    "x_limit": _or_nothing(values.whole(1, MAX_AMOUNT)),
    "levels": values.list_of(_level),
    "effect": values.effect,
    # These stay names until all of the file's cards are known.
    "brings": values.list_of(values.name),
}


def read_card(entry: Any, printed: CardFinder, from_a_sheet: bool) -> tuple[str, Fields]:
    """The card's id, and the fields that differ from the printed card's or from the defaults."""
    fields = values.read_table(entry, READERS)
    by_id = "id" in fields
    if not (called := fields.pop("id", fields.get("name"))):
        raise InputError('it names no card. Add name = "..." or id = "...".')
    if not printed.matches(called):
        return _new_card(called, by_id, fields, printed)
    card = printed.cards[printed.find(called)]
    if not by_id:
        if "kind" in fields:
            check_is_meant(called, spellings_of(card))
        del fields["name"]
    if fields.pop("kind", card.kind) != card.kind:
        raise InputError(
            f"{card.name!r} is printed, with kind {card.kind}. "
            "Remove the kind to change that card, or give a new name to add one."
        )
    if from_a_sheet:
        # A row shows all of a card's levels, so one that it lacks was taken away.
        fields = with_removal_stated(card, _without_earlier_texts(card.id, fields))
    return card.id, changes_to(card, fields)


def with_removal_stated(card: Card, fields: Fields) -> Fields:
    """For fields that list all of a card's levels. In a file, a level left out stays as printed."""
    if 0 < len(fields.get("levels", ())) < len(card.levels):
        return fields | {"levels": [*fields["levels"], NONE]}
    return fields


def _without_earlier_texts(card: str, fields: Fields) -> Fields:
    """A sheet that was exported before a card was corrected does not undo the correction."""
    kept = dict(fields)
    if kept.get("effect") in _earlier_texts().get(card, ()):
        del kept["effect"]
    if "levels" in kept:
        kept["levels"] = [_without_earlier_texts(card, level) for level in kept["levels"]]
    return kept


@cache
def _earlier_texts() -> dict[str, list[str]]:
    texts = tomllib.loads((data_folder() / "sheets" / "earlier-texts.toml").read_text("utf-8"))
    return {card: list(map(values.effect, earlier)) for card, earlier in texts.items()}


def _new_card(called: str, by_id: bool, fields: Fields, printed: CardFinder) -> tuple[str, Fields]:
    if by_id and not called.lower().startswith(f"{HOUSE}/"):
        raise InputError(f"{printed.unknown(called)} For a new card, leave the id out.")
    if "kind" not in fields or "name" not in fields:
        raise InputError(f"{printed.unknown(called)} For a new card, give a name and a kind.")
    own_part = called.partition("/")[2] if by_id else called
    kind = fields.pop("kind")
    copies = fields.pop("copies", _COPIES_IN_A_PILE if kind in DECK_KINDS else 1)
    basis = {"name": fields.pop("name"), "kind": kind, "copies": copies}
    blank = Card(id=f"{HOUSE}/{slug_of(own_part)}", **basis)
    return blank.id, basis | changes_to(blank, fields)


def fields_of(kind: str) -> tuple[str, ...]:
    return _OWN_FIELDS[kind]


def changes_to(card: Card, fields: Fields) -> Fields:
    """Those of the fields that differ. One that the engine would ignore is refused."""
    old = card.model_dump(mode="json")
    new = dict(fields)
    if "icons" in new:
        new["icons"] = old["icons"] | new["icons"]
    if new.get("levels"):
        with blame("key levels"):
            new["levels"] = _levels(old["levels"], new["levels"])
    changes = {key: value for key, value in new.items() if not _same(key, value, old[key])}
    for key in changes:
        if key == "effect" and card.kind == "character":
            raise InputError(
                "key effect: a character's text belongs to a level. Move it under "
                "[[card.levels]], with decorations = 0 to have it from the start."
            )
        if key not in (*_ANY_CARDS, *fields_of(card.kind)):
            raise InputError(f"key {key}: {_ignored(card.kind, key)}")
    _check_together(old | changes, changes)
    return changes


def _same(key: str, new: Any, old: Any) -> bool:
    if key == "effect":
        return bool(new == values.effect(old))
    if key == "levels":
        return bool(new == [level | {"effect": values.effect(level["effect"])} for level in old])
    return fold(str(new)) == fold(str(old)) if key == "brings" else bool(new == old)


def _ignored(kind: str, key: str) -> str:
    own = listed([*fields_of(kind), "effect"], "or")
    fix = {
        "copies": "A [[mansion]] says how many it holds. " * (kind != "character"),
        "ammo": "For the ammo that it gives, write icons = { ammo = 10 }. " * (kind in DECK_KINDS),
    }.get(key, "")
    return f"it does nothing on a card of kind {kind}. {fix}Remove it, or change its {own}."


def _levels(old: list[Fields], given: list[Any]) -> list[Fields]:
    """Each is laid over the printed level of its number."""
    if len(given) > _MOST_LEVELS:
        raise InputError(f"there are {len(given)}. Give at most {_MOST_LEVELS}.")
    if given[0] == NONE:
        raise InputError("only level 2 can be none. To remove every level, write levels = [].")
    if given[-1] == NONE:
        old, given = old[:1], given[:1]
    levels = [level | {"effect": values.effect(level["effect"])} for level in old]
    levels += [{"effect": ""}] * (len(given) - len(old))
    for number, level in enumerate(given):
        levels[number] = levels[number] | level
        if "decorations" not in levels[number]:
            raise InputError(f"level {number + 1} has no decorations. Say how many it needs.")
    if levels[0]["decorations"] > levels[-1]["decorations"]:
        raise InputError("level 2 needs fewer decorations than level 1. Raise it, or swap them.")
    return levels


def _check_together(card: Fields, changes: Fields) -> None:
    needed = _MUST_HAVE.get(card["kind"])
    if needed and not card[needed]:
        raise InputError(f"key {needed}: a card of kind {card['kind']} needs it. Give at least 1.")
    if card["ammo"] != "X" and changes.get("x_limit"):
        raise InputError('key x_limit: it only limits ammo = "X". Remove it, or add that.')
    if card["kind"] != "weapon" and card["damage"] == "X" and "damage" in changes:
        raise InputError("key damage: only a weapon's can be X. Give a number.")
