"""Which cards and set-ups are in play in a cell, and how to bring in a change that is in none."""

from collections.abc import Container, Iterable, Sequence

from balance.core.cells import NONE, Cell
from balance.inputs.errors import InputError
from balance.inputs.shell import quoted, suits_every_shell
from balance.resident_evil.cell_setup import DeckCell, deck_cells
from balance.resident_evil.compiler.contents import cards_in
from balance.resident_evil.content.card_names import CardFinder
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.lookup import CUSTOM
from balance.resident_evil.content.schema import DECK_KINDS, Card

# A part of the catalog, and an id or slug in it.
CatalogKey = tuple[str, str]

_MOST_TO_LIST = 8
_AXES_THAT_DEAL = (
    "rules", "add-pile", "swap-pile", "scenario", "mansion", "mode", "difficulty", "skills",
    "partner", "players", "character", "inventory",
)  # fmt: skip
_BY_MODE = {
    "rule": "",
    "skill": "add --skills on",
    "infection": "add --mode outbreak",
    "infected_character": "add --mode outbreak",
}


class Presence:
    """Many cells deal the same things, so each such group is worked out once."""

    def __init__(self, more_axes: Iterable[str] = ()) -> None:
        self._axes = (*_AXES_THAT_DEAL, *more_axes)
        self._known: dict[tuple[object, ...], frozenset[CatalogKey]] = {}

    def at(self, cell: Cell) -> frozenset[CatalogKey]:
        key = tuple(map(cell.axes.get, self._axes))
        if key not in self._known:
            self._known[key] = frozenset(
                thing for each in deck_cells([cell]) for thing in _things_in(each)
            )
        return self._known[key]

    def in_any(self, cells: Iterable[Cell]) -> set[CatalogKey]:
        return set().union(*{self.at(cell) for cell in cells})


def _things_in(cell: DeckCell) -> list[CatalogKey]:
    setup = cell.setup.resolved()
    cards = [card.id for card in cards_in(setup)]
    inventories = {player.inventory for player in setup.players}
    if CUSTOM in inventories:
        inventories |= {own.slug for own in map(setup.catalog.own_inventory, cards) if own}
    return [
        *(("card", card) for card in cards),
        *(("inventory", slug) for slug in inventories),
        *(("mansion", slug) for slug in (cell.setup.mansion or NONE).split("+")),
        ("scenario", setup.scenario.slug),
        ("basics", setup.scenario.basics),
        ("difficulty", setup.difficulty.slug),
    ]


def refuse_absent(
    changed: Iterable[CatalogKey], present: Container[CatalogKey], catalog: Catalog
) -> None:
    if absent := [thing for thing in dict.fromkeys(changed) if thing not in present]:
        raise InputError(note_on_absent(absent, catalog))


def note_on_absent(absent: Sequence[CatalogKey], catalog: Catalog) -> str:
    if len(absent) == 1:
        (thing,) = absent
        way = way_in(thing, catalog)
        return f"{called(thing, catalog)} occurs in no cell. To bring it in, {way}."
    # A scenario or a Mansion brings its cards along, so those come first.
    ordered = sorted(absent, key=lambda thing: thing[0] == "card")
    ways = [f"{called(t, catalog)}: {way_in(t, catalog)}" for t in ordered[:_MOST_TO_LIST]]
    if more := len(absent) - len(ways):
        ways.append(f"and {more} more")
    return "these changes occur in no cell. To bring one in:\n  " + "\n  ".join(ways)


def called(thing: CatalogKey, catalog: Catalog) -> str:
    part, key = thing
    return f"{catalog.cards[key].name} ({key})" if part == "card" else f"{part} {key}"


def way_in(thing: CatalogKey, catalog: Catalog) -> str:
    part, key = thing
    if part == "card":
        return _way_in_for(catalog.cards[key], catalog)
    if part == "basics":
        users = [s.slug for s in catalog.scenarios.values() if s.basics == key]
        return f"add --scenario {users[-1]}" if users else f'give a [[scenario]] basics = "{key}"'
    return f"add --{part} {key}"


def _way_in_for(card: Card, catalog: Catalog) -> str:
    unique = len(CardFinder(catalog.cards.values()).matches(card.name)) == 1
    name = card.name if unique and suits_every_shell(card.name) else card.id
    if card.kind in _BY_MODE:
        return _BY_MODE[card.kind]
    if card.kind == "character":
        return f"add --character {quoted(name)}, or put it in --roster"
    if card.kind in DECK_KINDS and not card.mansion_only:
        scenarios = catalog.scenarios.values()
        sellers = [s.slug for s in scenarios if any(card.id in pile for pile in catalog.piles(s))]
        ways = [f"--scenario {slug}" for slug in sellers[-1:]]
        ways += [f"--add-pile {quoted(name)}", f"--swap-pile {quoted(f'OLD={name}')}"]
        return f"add {' or '.join(ways)}"
    for mansion in reversed(catalog.mansions.values()):
        for flags, cards in (
            ("", mansion.cards),
            (" --mode mercenary", mansion.mercenary_add),
            (" --partner on", mansion.partner_add),
        ):
            if card.id in cards:
                return f"add --mansion {mansion.slug}{flags}"
    return "put it in the cards of a [[mansion]]"
