"""Reads a file of house rules into a checked overlay, and writes an overlay as one."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Table

from balance.inputs import toml_file, values
from balance.inputs.errors import InputError, blame
from balance.inputs.names import fold
from balance.resident_evil.compiler.card_text import check_effects
from balance.resident_evil.content.card_names import CardFinder
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.schema import Card, number_reader
from balance.resident_evil.house_rules.cards import read_card, with_removal_stated
from balance.resident_evil.house_rules.entries import check_market, read_entry
from balance.resident_evil.house_rules.overlay import PARTS, Fields, Overlay, applied, entries

FORMAT = 1

_RULE = "rule"
# The last three are not read, but deserve better advice than a TOML parser's.
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_FILE = toml_file.Kind("house-rule file", "write printed", '[[card]] with name = "Hunting Bow"')


def read_rules(path: Path, catalog: Catalog) -> Overlay:
    if path.suffix.lower() in _SHEETS:
        # It loads openpyxl, which few runs need.
        from balance.resident_evil.house_rules.sheets.reading import read_sheet

        cards = read_sheet(path, catalog)
        table, places = {"card": list(cards.values())}, list(cards)
    else:
        table, places = toml_file.load(path, _FILE), []
    with blame(values.printable(str(path))):
        return overlay_from(table, catalog, places)


def overlay_from(table: Mapping[str, Any], catalog: Catalog, places: Sequence[str] = ()) -> Overlay:
    """`places` say where each card is in its file, such as "row 12"."""
    # The format comes first, because a later one may have keys that this version lacks.
    _check_format(next((value for key, value in table.items() if fold(key) == "format"), FORMAT))
    given = values.keyed(table, ("format", *PARTS, _RULE))
    cards = [*_with_places("card", given.get("card", []), places), *_rules(given.get(_RULE, []))]
    overlay = {"card": _read_cards(cards, catalog, from_a_sheet=bool(places))}
    catalog = applied(catalog, overlay)
    finder = CardFinder(catalog.cards.values())
    for part in list(PARTS)[1:]:
        overlay[part] = _read_part(part, given.get(part, []), catalog, finder)
        catalog = applied(catalog, {part: overlay[part]})
    _check_markets(overlay, catalog)
    return {part: changes for part, changes in overlay.items() if changes}


def _check_format(value: Any) -> None:
    with blame("key format"):
        if (version := number_reader(1, 999)(value)) > FORMAT:
            raise InputError(
                f"it is {version}, and this balance reads up to {FORMAT}. Upgrade balance."
            )


def _with_places(part: str, value: Any, places: Sequence[str] = ()) -> Iterator[tuple[str, Any]]:
    """Each entry, after the words by which a message points to it."""
    with blame(f"[[{part}]]"):
        tables = values.list_of(values.table)(value)
    for number, entry in enumerate(tables):
        place = places[number] if places else f"[[{part}]] {number + 1}"
        names = [v for key, v in entry.items() if fold(key) in ("name", "slug", "id")]
        called = values.printable(names[0][:40]) if names and isinstance(names[0], str) else ""
        yield f"{place} ({called})" if called else place, entry


def _claim(taken: dict[str, str], key: str, place: str) -> None:
    """Record in `taken` that this place is about `key`. No second place may be."""
    if taken.setdefault(fold(key), place) != place:
        raise InputError(
            f"{taken[fold(key)]} is about {key} too. Merge them, or rename one: "
            "names ignore case, spaces, accents and punctuation."
        )


def _rules(value: Any) -> Iterator[tuple[str, Any]]:
    """A table rule is a card of its own kind, of which each player has a copy."""
    for place, entry in _with_places(_RULE, value):
        kinds = [fold(str(kind)) for key, kind in entry.items() if fold(key) == "kind"]
        if kinds not in ([], [_RULE]):
            raise InputError(f"{place}: key kind: a rule has none. Remove it, or write [[card]].")
        yield place, entry if kinds else {**entry, "kind": _RULE}


def _read_cards(
    placed: Sequence[tuple[str, Any]], catalog: Catalog, from_a_sheet: bool
) -> dict[str, Fields]:
    printed = CardFinder(catalog.cards.values())
    taken: dict[str, str] = {}
    cards: dict[str, Fields] = {}
    for place, entry in placed:
        with blame(place):
            key, cards[key] = read_card(entry, printed, from_a_sheet)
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
    names = {fold(card.name) for card in catalog.cards.values()}
    for key, fields in cards.items():
        if fields.keys() & {"effect", "levels"}:
            with blame(places[fold(key)]):
                check_effects(catalog.cards[key], names)


def _read_part(part: str, value: Any, catalog: Catalog, finder: CardFinder) -> dict[str, Fields]:
    taken: dict[str, str] = {}
    found = {}
    for place, entry in _with_places(part, value):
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


def as_toml(overlay: Overlay, comments: Sequence[str] = ()) -> str:
    """The text of a file that `read_rules` reads back."""
    document = tomlkit.document()
    for comment in comments:
        document.add(tomlkit.comment(values.printable(comment)))
    document["format"] = FORMAT
    for part in PARTS:
        if changes := overlay.get(part):
            document[part] = [_entry(part, key, fields) for key, fields in changes.items()]
    return document.as_string()


def _entry(part: str, key: str, fields: Fields) -> Table:
    printed = entries(load_catalog(), part).get(key)
    table = tomlkit.table()
    table["id" if part == "card" else "slug"] = key
    if part == "card" and printed:
        table["id"].comment(printed.name)
        fields = _without_printed_effects(printed, with_removal_stated(printed, fields))
    for name, value in fields.items():
        if isinstance(counts := getattr(printed, name, None), dict):
            # Counts are laid over the printed ones, so a card that is gone needs its 0.
            value = dict.fromkeys(counts, 0) | value
        table[name] = _laid_out(value)
    return table


def _without_printed_effects(card: Card, fields: Fields) -> Fields:
    """A level that needs other decorations is overlaid whole, but reads better with those alone."""
    levels = list(fields.get("levels", ()))
    for number, (level, printed) in enumerate(zip(levels, card.levels, strict=False)):
        if isinstance(level, Mapping) and level.get("effect") == printed.effect:
            levels[number] = {"decorations": level["decorations"]}
    return fields | {"levels": levels} if levels else fields


def _laid_out(value: Any) -> Any:
    """An effect keeps its lines, and a table stays with its key."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _laid_out(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_laid_out, value))
        return array.multiline(len(array) > 1 and not isinstance(array[0], str))
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    # TOML has no null. The reader takes empty text for it.
    return "" if value is None else value
