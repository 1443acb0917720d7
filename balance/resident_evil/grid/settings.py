"""The single things about a set-up that can be swept or tuned, and how each is changed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from balance.core.cells import NONE, Cell
from balance.inputs.errors import blame
from balance.resident_evil.cell_setup import DeckCell, lay_over, map_deck_cells, with_setup
from balance.resident_evil.content.card_names import CardFinder
from balance.resident_evil.content.lookup import STANDARD
from balance.resident_evil.content.schema import MAX_COPIES, number_reader, read_amount
from balance.resident_evil.grid.cells import default_clock
from balance.resident_evil.grid.in_play import CatalogKey
from balance.resident_evil.house_rules.cards import READERS, changes_to
from balance.resident_evil.house_rules.entries import MODIFIERS, read_entry
from balance.resident_evil.house_rules.overlay import Fields, entries
from balance.resident_evil.options import read_clock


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

    @property
    def noun(self) -> str:
        field = self.field.replace("level_", "decorations for level ").replace("_", " ")
        field = re.sub(r"icons\.(.*)", r"\1 icon", field)
        return f"{field} of {self.axis.removesuffix(f'.{self.field}')}"

    @property
    def needs(self) -> list[CatalogKey]:
        """What must be in play for it to matter."""
        return [(self.part, self.key)]

    def is_in(self, cell: DeckCell) -> bool:
        return self.key in entries(cell.setup.catalog, self.part)

    def value_in(self, cell: DeckCell) -> Any:
        entry = self._entry(cell)
        if self.field.startswith("level_"):
            return entry.levels[int(self.field[-1]) - 1].decorations
        if self.field.startswith("icons."):
            return getattr(entry.icons, self.field.removeprefix("icons."))
        return getattr(entry, self.field)

    def changed(self, cell: DeckCell, value: Any) -> DeckCell:
        fields = {} if value == self.value_in(cell) else self._changes(cell, value)
        return lay_over(cell, {self.part: {self.key: fields}}) if fields else cell

    def _entry(self, cell: DeckCell) -> Any:
        return entries(cell.setup.catalog, self.part)[self.key]

    def _changes(self, cell: DeckCell, value: Any) -> Fields:
        fields = {self.field: value}
        if self.field.startswith("icons."):
            fields = {"icons": {self.field.removeprefix("icons."): value}}
        elif self.field.startswith("level_"):
            fields = {"levels": [{}] * (int(self.field[-1]) - 1) + [{"decorations": value}]}
        return changes_to(self._entry(cell), fields) if self.part == "card" else fields


def list_of_cards(part: str) -> str:
    """The key under which an inventory, a Mansion or a set of basics counts its cards."""
    return "inventory" if part == "basics" else "cards"


class Copies(Setting):
    """How many of a card an inventory or a Mansion holds. `field` is the card's id."""

    def read(self, value: Any) -> Any:
        return number_reader(0, MAX_COPIES)(value)

    @property
    def noun(self) -> str:
        return "copies of {1} in {0}".format(*self.axis.split(".", 1))

    @property
    def needs(self) -> list[CatalogKey]:
        return super().needs + [("inventory", STANDARD)] * (self.part == "basics")

    def is_in(self, cell: DeckCell) -> bool:
        return super().is_in(cell) and self.field in cell.setup.catalog.cards

    def value_in(self, cell: DeckCell) -> Any:
        return getattr(self._entry(cell), list_of_cards(self.part)).get(self.field, 0)

    def changed(self, cell: DeckCell, value: Any) -> DeckCell:
        """The usual clock follows a Mansion's size, so change the clock itself after this."""
        cell = super().changed(cell, value)
        if self.part != "mansion":
            return cell
        setup = cell.setup.resolved()
        clock = default_clock(setup.mansion, setup.mode, setup.partner, len(setup.players))
        return CLOCK.changed(cell, clock)

    def _changes(self, cell: DeckCell, value: Any) -> Fields:
        # It is read as a house rule, so that it meets the same checks.
        entry = {"slug": self.key, list_of_cards(self.part): {self.field: value}}
        catalog = cell.setup.catalog
        return read_entry(self.part, entry, catalog, CardFinder(catalog.cards.values()))[1]


class _Clock(Setting):
    def read(self, value: Any) -> Any:
        return read_clock(value)

    @property
    def needs(self) -> list[CatalogKey]:
        return []

    def is_in(self, cell: DeckCell) -> bool:
        return cell.round_limit is not None

    def value_in(self, cell: DeckCell) -> Any:
        return cell.round_limit

    def changed(self, cell: DeckCell, value: Any) -> DeckCell:
        if not self.is_in(cell):
            return cell
        return replace(with_setup(cell, round_limit=value), round_limit=value)


ROUNDS = "rounds"
CLOCK = _Clock(part="", key="", field=ROUNDS, axis=ROUNDS)


def with_setting(
    cells: Sequence[Cell], setting: Setting, asked: Mapping[str | int, Any]
) -> list[Cell]:
    """`asked` has the values by their labels. None leaves the setting as it is."""

    def variants(cell: DeckCell) -> Iterator[DeckCell]:
        if not setting.is_in(cell):
            yield cell.labelled({setting.axis: NONE})
            return
        for label, value in asked.items():
            with blame(setting.axis):
                variant = cell if value is None else setting.changed(cell, value)
            yield variant.labelled({setting.axis: label})

    return list(map_deck_cells(cells, variants, setting.axis))
