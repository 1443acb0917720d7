"""The `set` option: each number that it names is an axis of its own."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeVar

from balance.inputs import values
from balance.inputs.axes import MAX_CELLS, Names, pieces_of
from balance.inputs.errors import InputError, blame
from balance.inputs.names import fold, listed, look_up
from balance.inputs.options import Options
from balance.inputs.values import texts
from balance.resident_evil.cell_setup import PRINTED
from balance.resident_evil.content import lookup
from balance.resident_evil.content.card_names import CardFinder
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import MANSION_KINDS, Card, Icons, fields_of
from balance.resident_evil.grid.settings import Copies, Setting, list_of_cards
from balance.resident_evil.house_rules.entries import MODIFIERS, starting_card
from balance.resident_evil.house_rules.overlay import entries

SET = "set"
T = TypeVar("T")

_ICONS = re.compile(r"\.\s*icons?\s*$", re.IGNORECASE)
_NOT_SETTABLE = ("icons", "levels", "mansion_only")

# Each setting's values, by their labels. None leaves it as it is.
Settings = dict[Setting, dict[str | int, Any]]


def read_setting(text: str, catalog: Catalog, in_play: Collection[str]) -> Setting:
    """`text` is CARD.FIELD, DIFFICULTY.FIELD, INVENTORY.CARD or MANSION.CARD.

    A name that several things share means the one in play.
    """
    name, _, field = text.rpartition(".")
    if not fold(name):
        raise values.refusal(text, 'Write CARD.FIELD=A,B, such as "Hunting Bow.cost=60,80"')
    finder = CardFinder(catalog.cards.values())
    for slug in catalog.difficulties:
        if fold(slug) == fold(name) and name not in catalog.cards:
            field = values.one_of("modifier", MODIFIERS)(field)
            return Setting("difficulty", slug, field, f"{slug}.{field}")
    if copies := _read_copies(text, catalog, finder, in_play):
        return copies
    if _ICONS.search(name):
        name, field = _ICONS.sub("", name), f"icons.{field}"
    card = catalog.cards[finder.find(name, near=in_play)]
    field = look_up(f"field of {card.name},", field, _settable(card))
    namesakes = [key for key in finder.matches(card.name) if key in in_play and key != card.id]
    return Setting("card", card.id, field, f"{card.id if namesakes else card.name}.{field}")


def _read_copies(
    text: str, catalog: Catalog, finder: CardFinder, in_play: Collection[str]
) -> Copies | None:
    # Either name may hold full stops, as J.J. does.
    for stop in re.finditer(r"\.", text):
        name, card = text[: stop.start()], text[stop.end() :]
        # A character's name stands for its inventory only where a card's name follows.
        if finder.matches(name) and not finder.matches(card):
            continue
        if holder := _holder(name, catalog, in_play):
            part, slug = holder
            held = getattr(entries(catalog, part)[slug], list_of_cards(part))
            if part == "mansion":
                key = finder.find(card, MANSION_KINDS, held)
            else:
                key = starting_card(finder, card, held)
            title = lookup.STANDARD if fold(name) == lookup.STANDARD else slug
            shared = sum(each in held for each in finder.matches(catalog.cards[key].name)) > 1
            return Copies(part, slug, key, f"{title}.{key if shared else catalog.cards[key].name}")
    return None


def _holder(name: str, catalog: Catalog, in_play: Collection[str]) -> tuple[str, str] | None:
    """The part and the slug of the Mansion or inventory that is named, if one is."""
    if fold(name) == lookup.CUSTOM:
        raise InputError('each character has its own. Name one, such as "Hunk.Ammo x20=1,2".')
    if fold(name) == lookup.STANDARD:
        played = [slug for slug in catalog.basics if slug in in_play]
        if len(played) != 1:
            raise InputError(
                "these scenarios have no one standard inventory. In place of standard, write "
                f"{listed(list(catalog.basics), 'or')}."
            )
        return "basics", played[0]
    for part, names in (
        ("mansion", lookup.mansion_names(catalog)),
        ("inventory", lookup.inventory_names(catalog)),
        ("basics", Names.of("basics", catalog.basics)),
    ):
        if names.matches(name):
            return part, names.find(name, in_play)
    return None


def _settable(card: Card) -> dict[str, str]:
    own = fields_of(card.kind)
    fields = {field: field for field in own if field not in _NOT_SETTABLE}
    for icon in Icons.model_fields if "icons" in own else ():
        fields[icon] = fields[f"icons.{icon}"] = f"icons.{icon}"
    return fields | {f"level_{n + 1}": f"level_{n + 1}" for n in range(len(card.levels))}


def read_settings(options: Options, catalog: Catalog, in_play: Collection[str]) -> Settings:
    def add(
        setting: Setting, typed: Any, earlier: dict[str | int, Any] | None
    ) -> dict[str | int, Any]:
        return (earlier or {}) | _labelled(setting, typed)

    return read_each_setting(options, catalog, in_play, add)


def read_each_setting(
    options: Options,
    catalog: Catalog,
    in_play: Collection[str],
    read: Callable[[Setting, Any, T | None], T],
) -> dict[Setting, T]:
    """A flag replaces only the study file's values for the same setting.

    `read` also gets its own earlier result, where the flags or the file name a setting twice.
    """
    found: dict[Setting, T] = {}
    for given in options.layers(SET):
        asked: dict[Setting, T] = {}
        with blame(given.origin):
            for text, typed in assignments(given.value):
                setting = read_setting(text, catalog, in_play)
                with blame(setting.axis):
                    asked[setting] = read(setting, typed, asked.get(setting))
        found |= asked
    return found


def assignments(value: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        # TOML reads hard.health = 20 as a table within a table.
        for key, inner in value.items():
            if isinstance(inner, Mapping):
                yield from assignments(inner, f"{prefix}{key}.")
            else:
                yield f"{prefix}{key}", inner
        return
    for text in texts(value):
        setting, _, typed = text.rpartition("=")
        if re.search(r"\.[\w ]+=", setting):
            raise values.refusal(text, "Give each CARD.FIELD=A,B its own --set")
        yield (setting, typed) if setting else ("", text)


def _labelled(setting: Setting, typed: Any) -> dict[str | int, Any]:
    pieces = pieces_of(typed)
    if not 0 < len(pieces) <= MAX_CELLS:
        raise InputError(f"give 1 to {MAX_CELLS:,} values, with commas between them.")
    found = (None if fold(piece) == PRINTED else setting.read(piece) for piece in pieces)
    return {_label(value): value for value in found}


def _label(value: Any) -> str | int:
    if isinstance(value, bool):
        return str(value).lower()
    return PRINTED if value is None else value
