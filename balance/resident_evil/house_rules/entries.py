"""Reads the entries of house rules that are not cards: markets, Mansions and the rest."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from balance.core.cells import NONE
from balance.inputs import values
from balance.inputs.axes import Names
from balance.inputs.errors import InputError, blame
from balance.inputs.names import check_is_meant, fold, listed, slug_of, unknown
from balance.resident_evil.content import lookup
from balance.resident_evil.content.card_names import CardFinder
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import (
    BOXES,
    MANSION_KINDS,
    MAX_COPIES,
    Difficulty,
    Mansion,
    number_reader,
)
from balance.resident_evil.engine.limits import MAX_INVENTORY, MAX_PILES
from balance.resident_evil.house_rules.overlay import PARTS, Fields, changed_entry, entries

Readers = dict[str, values.Reader]

_RESERVED = ("all", NONE, lookup.STANDARD, lookup.CUSTOM)
_MANSION_LISTS = ("cards", "mercenary_remove", "mercenary_add", "partner_add")
_MAX_MANSION_CARDS = 200
_read_rulebook = values.one_of("rulebook", BOXES)

# The numbers and switches of a difficulty, which --set can change.
MODIFIERS = {
    key: read for key, read in Difficulty.readers().items() if key not in ("slug", "modes")
}


def read_entry(part: str, entry: Any, catalog: Catalog, finder: CardFinder) -> tuple[str, Fields]:
    """Its slug, and the fields that differ from the printed entry's; all of them, if it is new."""
    given = values.keyed(entry, PARTS[part].schema.model_fields)
    slug = _slug(part, given, catalog)
    known = entries(catalog, part)
    old = known[slug].model_dump(mode="json") if slug in known else {}
    readers = PARTS[part].schema.readers() | _name_readers(part, old, catalog, finder)
    fields = values.read_table(given, readers)
    if not old:
        _check_complete(part, slug, fields, catalog)
    changes = {key: value for key, value in fields.items() if key not in old or value != old[key]}
    if old and "rulebook" in changes:
        raise InputError("key rulebook: a printed entry stays in its rulebook. Remove it.")
    if part == "mansion":
        _check_mansion(changed_entry(catalog, part, slug, changes), catalog)
    return slug, changes


def _slug(part: str, given: Fields, catalog: Catalog) -> str:
    if "slug" not in given and "name" not in given:
        raise InputError('it has no slug. Add one, such as slug = "mine".')
    key = "slug" if "slug" in given else "name"
    with blame(f"key {key}"):
        called = values.name(given[key])
        if fold(called) in _RESERVED:
            raise InputError(f"{called!r} has a meaning of its own. Choose another.")
        names = {"scenario": lookup.scenario_names, "mansion": lookup.mansion_names}.get(part)
        known = names(catalog) if names else Names.of(part, entries(catalog, part))
        if not _missing(part, given):
            check_is_meant(called, known.spellings())
        slug = known.find(called) if known.matches(called) else slug_of(called)
    if key == "slug" or slug in known.keys:
        del given[key]
    return slug


def _missing(part: str, fields: Fields) -> list[str]:
    """The keys that a new entry would still need."""
    needed = [key for key, field in PARTS[part].schema.model_fields.items() if field.is_required()]
    return [key for key in needed if key not in (*fields, "slug")]


def _check_complete(part: str, slug: str, fields: Fields, catalog: Catalog) -> None:
    if missing := _missing(part, fields):
        raise InputError(
            f"{unknown(part, slug, entries(catalog, part))} "
            f"For a new one, add {listed(missing, 'and')}."
        )


def _counts(old: dict[str, int], find: Callable[..., str], most: int, value: Any) -> dict[str, int]:
    """They are laid over the printed counts, so 0 takes a card out."""
    given: dict[str, int] = {}
    for name, copies in values.table(value).items():
        card = find(name, near=old)
        with blame(repr(name)):
            if card in given:
                raise InputError("it is there twice. Keep one.")
            given[card] = number_reader(0 if card in old else 1, MAX_COPIES)(copies)
    counts = {card: copies for card, copies in (old | given).items() if copies}
    if sum(counts.values()) > most:
        raise InputError(f"that makes {sum(counts.values())} cards. Use at most {most}.")
    return counts


def starting_card(finder: CardFinder, name: str, near: Collection[str]) -> str:
    """Players start with their scenario's own Ammo, so any printing of it will do."""
    ammo = [card for card in finder.matches(name) if finder.cards[card].kind == "ammo"]
    return finder.for_a_deck(name, ([c for c in ammo if c in near] or ammo)[:1] or near)


def starting_cards(old: dict[str, int], finder: CardFinder, value: Any) -> dict[str, int]:
    if not (counts := _counts(old, partial(starting_card, finder), MAX_INVENTORY, value)):
        raise InputError('it has no cards. Add some, such as { "Ammo x10" = 7 }.')
    return counts


def _piles(old: Fields, finder: CardFinder, value: Any) -> list[list[str]]:
    near = [card for pile in old.get("piles", ()) for card in pile]
    piles = values.list_of(values.list_of(partial(finder.for_a_deck, near=near)))(value)
    if not all(piles):
        raise InputError(f"pile {piles.index([]) + 1} is empty. Remove it, or name a card.")
    return piles


def _bosses(old: Fields, finder: CardFinder, value: Any) -> str | list[str]:
    find = partial(finder.find, kinds=("infected",), near=old.get("cards", ()))
    found: list[str] = list(dict.fromkeys(values.list_of(find)(value)))
    if not found:
        raise InputError("it is empty. Name an Infected.")
    return found if len(found) > 1 else found[0]


def _name_readers(part: str, old: Fields, catalog: Catalog, finder: CardFinder) -> Readers:
    """For the fields that hold names to look up or lists of names. The schema reads the rest."""
    match part:
        case "basics":
            return {
                "piles": partial(_piles, old, finder),
                "inventory": partial(starting_cards, old.get("inventory", {}), finder),
            }
        case "scenario":
            return {
                "aliases": values.list_of(values.name),
                "rulebook": _read_rulebook,
                "basics": values.one_of("basics", catalog.basics),
                "piles": partial(_piles, old, finder),
            }
        case "mansion":
            find = partial(finder.find, kinds=MANSION_KINDS)
            lists: Readers = {
                key: partial(_counts, old.get(key, {}), find, _MAX_MANSION_CARDS)
                for key in _MANSION_LISTS
            }
            return lists | {"rulebook": _read_rulebook, "boss": partial(_bosses, old, finder)}
        case "inventory":
            owner = [old.get("character", "")]
            return {
                "character": partial(finder.find, kinds=("character",), near=owner),
                "cards": partial(starting_cards, old.get("cards", {}), finder),
            }
    return {}


def _check_mansion(mansion: Mansion, catalog: Catalog) -> None:
    for boss in mansion.bosses:
        if boss not in mansion.cards:
            name = catalog.cards[boss].name
            raise InputError(f"key boss: {name!r} is not among its cards. Add it to them.")
    for card in (*mansion.cards, *mansion.mercenary_add, *mansion.partner_add):
        if (item := catalog.cards[card]).kind == "item" and not item.mansion_only:
            raise InputError(
                f"{item.name!r} is an item of the market. Use one with mansion_only = true."
            )


def check_market(catalog: Catalog, slug: str) -> None:
    piles = catalog.piles(catalog.scenarios[slug])
    if not 0 < len(piles) <= MAX_PILES:
        raise InputError(f"{slug} has {len(piles)} piles, with its basics. Use 1 to {MAX_PILES}.")
    for card, times in Counter(card for pile in piles for card in pile).items():
        if times > 1:
            name = catalog.cards[card].name
            raise InputError(f"{slug} sells {name!r} twice, counting its basics. Keep one.")
