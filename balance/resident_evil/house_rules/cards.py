"""Reads a [[card]] entry: which card it means, and the fields that it changes."""

from functools import cache, partial
from itertools import zip_longest
from typing import Any

from balance.core.cells import NONE
from balance.inputs import values
from balance.inputs.errors import InputError, blame
from balance.inputs.files import read_data
from balance.inputs.names import check_is_meant, fold, listed, slug_of
from balance.resident_evil.content.card_names import CardFinder, spellings_of
from balance.resident_evil.content.schema import (
    DECK_KINDS,
    HOUSE,
    KINDS_WITH,
    MAX_LEVELS,
    Card,
    Icons,
    Level,
    fields_of,
    read_effect,
)
from balance.resident_evil.house_rules.overlay import Fields

_MUST_HAVE = {
    "character": "health",
    "infected_character": "health",
    "skill": "xp",
    "rule": "effect",
}
_COPIES_IN_A_PILE = 5


def _read_level(value: Any) -> Fields | str:
    if isinstance(value, str) and fold(value) == NONE:
        return NONE
    return values.read_table(value, Level.readers())


READERS: dict[str, values.Reader] = Card.readers() | {
    # Icons and levels may be given in part.
    "icons": partial(values.read_table, readers=Icons.readers()),
    "levels": values.list_of(_read_level),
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
    texts = read_data("sheets/earlier-texts.toml")
    return {card: list(map(read_effect, earlier)) for card, earlier in texts.items()}


def _new_card(called: str, by_id: bool, fields: Fields, printed: CardFinder) -> tuple[str, Fields]:
    if by_id and not called.lower().startswith(f"{HOUSE}/"):
        raise InputError(f"{printed.unknown(called)} For a new card, leave the id out.")
    if "kind" not in fields or "name" not in fields:
        raise InputError(f"{printed.unknown(called)} For a new card, give a name and a kind.")
    own_part = called.partition("/")[2] if by_id else called
    kind = fields.pop("kind")
    copies = fields.pop("copies", _COPIES_IN_A_PILE if kind in DECK_KINDS else 1)
    required = {"name": fields.pop("name"), "kind": kind, "copies": copies}
    blank = Card(id=f"{HOUSE}/{slug_of(own_part)}", **required)
    return blank.id, required | changes_to(blank, fields)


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
        if key in KINDS_WITH and card.kind not in KINDS_WITH[key]:
            raise InputError(f"key {key}: {_why_ignored(card.kind, key)}")
    _check_combination(old | changes, changes)
    return changes


def _same(key: str, new: Any, old: Any) -> bool:
    if key == "brings":
        return list(map(fold, new)) == list(map(fold, old))
    return bool(new == old)


def _why_ignored(kind: str, key: str) -> str:
    hint = ""
    if key == "copies" and kind != "character":
        hint = "A [[mansion]] says how many it holds. "
    elif key == "ammo" and kind in DECK_KINDS:
        hint = "For the ammo that it gives, write icons = { ammo = 10 }. "
    own = listed([*fields_of(kind), "effect"], "or")
    return f"it does nothing on a card of kind {kind}. {hint}Remove it, or change its {own}."


def _levels(old: list[Fields], given: list[Any]) -> list[Fields]:
    """Each is laid over the printed level of its number."""
    if len(given) > MAX_LEVELS:
        raise InputError(f"there are {len(given)}. Give at most {MAX_LEVELS}.")
    if given[0] == NONE:
        raise InputError("only level 2 can be none. To remove every level, write levels = [].")
    if given[-1] == NONE:
        old, given = old[:1], given[:1]
    levels = []
    for number, (printed, new) in enumerate(zip_longest(old, given), start=1):
        level = (printed or {}) | (new or {})
        if "decorations" not in level:
            raise InputError(f"level {number} has no decorations. Say how many it needs.")
        levels.append(Level(**level).model_dump())
    if levels[0]["decorations"] > levels[-1]["decorations"]:
        raise InputError("level 2 needs fewer decorations than level 1. Raise it, or swap them.")
    return levels


def _check_combination(card: Fields, changes: Fields) -> None:
    needed = _MUST_HAVE.get(card["kind"])
    if needed and not card[needed]:
        fix = "Write one" if needed == "effect" else "Give at least 1"
        raise InputError(f"key {needed}: a card of kind {card['kind']} needs it. {fix}.")
    if card["mansion_only"] and card["decorations"]:
        raise InputError("key decorations: a Mansion item is worth none. Remove one of the two.")
    if card["ammo"] != "X" and changes.get("x_limit"):
        raise InputError('key x_limit: it only limits ammo = "X". Remove it, or add that.')
    if card["kind"] != "weapon" and card["damage"] == "X" and "damage" in changes:
        raise InputError("key damage: only a weapon's can be X. Give a number.")
