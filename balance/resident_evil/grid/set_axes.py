"""The `set` option: each number that it names is an axis of its own."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from balance.core.cells import NONE, Cell
from balance.inputs import values
from balance.inputs.axes import MAX_CELLS, pieces_of
from balance.inputs.errors import InputError, blame
from balance.inputs.names import fold, look_up
from balance.inputs.options import Options
from balance.inputs.values import texts
from balance.resident_evil.cell_setup import PRINTED, DeckCell, lay_over, map_deck_cells
from balance.resident_evil.content.card_names import CardFinder
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import Card, Icons, fields_of, read_amount
from balance.resident_evil.house_rules.cards import READERS, changes_to
from balance.resident_evil.house_rules.entries import MODIFIERS
from balance.resident_evil.house_rules.overlay import Fields, Overlay, entries

SET = "set"

_ICONS = re.compile(r"\.\s*icons?\s*$", re.IGNORECASE)
_NOT_SETTABLE = ("icons", "levels", "mansion_only")


@dataclass(frozen=True)
class Setting:
    """One field of a card or a difficulty."""

    part: str
    key: str
    # Such as "cost", "icons.gold" or "level_1".
    field: str
    # Its column in the results.
    axis: str

    def read(self, value: Any) -> Any:
        readers = READERS if self.part == "card" else MODIFIERS
        return readers.get(self.field, read_amount)(value)

    def overlay(self, catalog: Catalog, value: Any) -> Overlay:
        fields = self._fields(value)
        if self.part == "card":
            fields = changes_to(catalog.cards[self.key], fields)
        return {self.part: {self.key: fields}} if fields else {}

    def _fields(self, value: Any) -> Fields:
        if self.field.startswith("icons."):
            return {"icons": {self.field.removeprefix("icons."): value}}
        if self.field.startswith("level_"):
            return {"levels": [{}] * (int(self.field[-1]) - 1) + [{"decorations": value}]}
        return {self.field: value}


# Each setting's values, by their labels. None leaves it as it is.
Settings = dict[Setting, dict[str | int, Any]]


def read_setting(text: str, catalog: Catalog, in_play: Collection[str]) -> Setting:
    """`text` is CARD.FIELD or DIFFICULTY.FIELD. A name that cards share means the one in play."""
    name, _, field = text.rpartition(".")
    if not fold(name):
        raise values.refusal(text, 'Write CARD.FIELD=A,B, such as "Hunting Bow.cost=60,80"')
    finder = CardFinder(catalog.cards.values())
    for slug in catalog.difficulties:
        if fold(slug) == fold(name) and name not in catalog.cards:
            field = values.one_of("modifier", MODIFIERS)(field)
            return Setting("difficulty", slug, field, f"{slug}.{field}")
    if _ICONS.search(name):
        name, field = _ICONS.sub("", name), f"icons.{field}"
    card = catalog.cards[finder.find(name, near=in_play)]
    field = look_up(f"field of {card.name},", field, _settable(card))
    namesakes = [key for key in finder.matches(card.name) if key in in_play and key != card.id]
    return Setting("card", card.id, field, f"{card.id if namesakes else card.name}.{field}")


def _settable(card: Card) -> dict[str, str]:
    own = fields_of(card.kind)
    fields = {field: field for field in own if field not in _NOT_SETTABLE}
    for icon in Icons.model_fields if "icons" in own else ():
        fields[icon] = fields[f"icons.{icon}"] = f"icons.{icon}"
    return fields | {f"level_{n + 1}": f"level_{n + 1}" for n in range(len(card.levels))}


def read_settings(options: Options, catalog: Catalog, in_play: Collection[str]) -> Settings:
    """A flag replaces only the study file's values for the same setting."""
    settings: Settings = {}
    for given in options.layers(SET):
        asked: Settings = {}
        with blame(given.origin):
            for text, typed in assignments(given.value):
                setting = read_setting(text, catalog, in_play)
                with blame(setting.axis):
                    asked.setdefault(setting, {}).update(_labelled(setting, typed))
        settings |= asked
    return settings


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


def with_setting(
    cells: Sequence[Cell], setting: Setting, asked: dict[str | int, Any]
) -> list[Cell]:
    def variants(cell: DeckCell) -> Iterator[DeckCell]:
        catalog = cell.setup.catalog
        if setting.key not in entries(catalog, setting.part):
            yield cell.labelled({setting.axis: NONE})
            return
        for label, value in asked.items():
            with blame(setting.axis):
                overlay = {} if value is None else setting.overlay(catalog, value)
            yield lay_over(cell, overlay).labelled({setting.axis: label})

    return list(map_deck_cells(cells, variants, setting.axis))
