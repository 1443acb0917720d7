"""Turns a file of house rules into a checked overlay."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from balance.games.resident_evil.content.catalog import Catalog
from balance.games.resident_evil.house_rules import values
from balance.games.resident_evil.house_rules.cards import read_card
from balance.games.resident_evil.house_rules.entries import check_market, read_entry
from balance.games.resident_evil.house_rules.finder import CardFinder
from balance.games.resident_evil.house_rules.overlay import PARTS, Fields, Overlay, applied, entries
from balance.games.resident_evil.house_rules.sheets import is_sheet, read_sheet
from balance.inputs import toml_file
from balance.inputs.errors import InputError, blame
from balance.inputs.names import fold

FORMAT = 1

_FILE = toml_file.Kind("house-rule file", "write printed", '[[card]] with name = "Hunting Bow"')


def read_rules(path: Path, catalog: Catalog) -> Overlay:
    table, places = _table_in(path, catalog)
    with blame(values.printable(str(path))):
        return overlay_from(table, catalog, places)


def _table_in(path: Path, catalog: Catalog) -> tuple[Mapping[str, Any], Sequence[str]]:
    if is_sheet(path):
        sheet = read_sheet(path, catalog)
        return sheet.table, sheet.places
    return toml_file.parse(path, toml_file.read_text(path, _FILE), _FILE), ()


def overlay_from(table: Mapping[str, Any], catalog: Catalog, places: Sequence[str] = ()) -> Overlay:
    """`places` say where each card is in its file, such as "row 12"."""
    # The format comes first, because a later one may have keys that this version lacks.
    _check_format(next((value for key, value in table.items() if fold(key) == "format"), FORMAT))
    given = values.keyed(table, ("format", *PARTS))
    overlay = {"card": _read_cards(given.get("card", []), catalog, places)}
    catalog = applied(catalog, overlay)
    finder = CardFinder(catalog.cards.values())
    for part in list(PARTS)[1:]:
        overlay[part] = _read_part(part, given.get(part, []), catalog, finder)
        catalog = applied(catalog, {part: overlay[part]})
    _check_markets(overlay, catalog)
    return {part: changes for part, changes in overlay.items() if changes}


def _check_format(value: Any) -> None:
    with blame("key format"):
        if (version := values.whole(1, 999)(value)) > FORMAT:
            raise InputError(
                f"it is {version}, and this balance reads up to {FORMAT}. Upgrade balance."
            )


def _placed(part: str, value: Any, places: Sequence[str] = ()) -> Iterator[tuple[str, Any]]:
    with blame(f"[[{part}]]"):
        tables = values.list_of(values.table)(value)
    for number, entry in enumerate(tables):
        place = places[number] if places else f"[[{part}]] {number + 1}"
        names = [v for key, v in entry.items() if fold(key) in ("name", "slug", "id")]
        called = values.printable(names[0][:40]) if names and isinstance(names[0], str) else ""
        yield f"{place} ({called})" if called else place, entry


def _claim(taken: dict[str, str], key: str, place: str) -> None:
    if taken.setdefault(fold(key), place) != place:
        raise InputError(
            f"{taken[fold(key)]} is about {key} too. Merge them, or rename one: "
            "names ignore case, spaces, accents and punctuation."
        )


def _read_cards(value: Any, catalog: Catalog, places: Sequence[str]) -> dict[str, Fields]:
    printed = CardFinder(catalog.cards.values())
    taken: dict[str, str] = {}
    cards: dict[str, Fields] = {}
    for place, entry in _placed("card", value, places):
        with blame(place):
            key, cards[key] = read_card(entry, printed, from_a_sheet=bool(places))
            _claim(taken, key, place)
    finder = CardFinder(applied(catalog, {"card": cards}).cards.values())
    for key, fields in cards.items():
        if "brings" in fields:
            with blame(f"{taken[fold(key)]}: key brings"):
                fields["brings"] = list(map(finder.for_a_deck, fields["brings"]))
            if key in catalog.cards and tuple(fields["brings"]) == catalog.cards[key].brings:
                del fields["brings"]
    cards = {key: fields for key, fields in cards.items() if fields}
    if cards:
        _check_effects(cards, applied(catalog, {"card": cards}), taken)
    return cards


def _check_effects(cards: dict[str, Fields], catalog: Catalog, places: dict[str, str]) -> None:
    # The compiler is slow to import, and the printed game needs no check.
    from balance.games.resident_evil.compiler.card_text import check_effects

    names = {fold(card.name) for card in catalog.cards.values()}
    for key, fields in cards.items():
        if fields.keys() & {"effect", "levels"}:
            with blame(places[fold(key)]):
                check_effects(catalog.cards[key], names)


def _read_part(part: str, value: Any, catalog: Catalog, finder: CardFinder) -> dict[str, Fields]:
    taken: dict[str, str] = {}
    found = {}
    for place, entry in _placed(part, value):
        with blame(place):
            slug, fields = read_entry(part, entry, catalog, finder)
            _claim(taken, slug, place)
            if part == "inventory" and "character" in fields:
                _claim(taken, fields["character"], place)
        if fields or slug not in entries(catalog, part):
            found[slug] = fields
    return found


def _check_markets(overlay: Overlay, catalog: Catalog) -> None:
    for scenario in catalog.scenarios.values():
        if scenario.slug in overlay["scenario"] or scenario.basics in overlay["basics"]:
            part = "scenario" if scenario.slug in overlay["scenario"] else "basics"
            with blame(f"[[{part}]]: key piles"):
                check_market(catalog, scenario.slug)
