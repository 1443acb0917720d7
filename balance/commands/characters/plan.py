"""Plans `balance characters`: each one against dealt rivals, and again with one thing changed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import median_low
from typing import Any

from balance.commands.characters.details import FIELD, FIRST_PLAYER, Details, labels_for
from balance.commands.characters.options import CharactersOptions
from balance.commands.shared.experiment import plan_experiment
from balance.commands.shared.one_setup import check_has_rivals, one_setup, without_charts
from balance.core.cells import Cell, Grid
from balance.core.experiment import Contrast
from balance.inputs.errors import InputError
from balance.inputs.names import listed
from balance.inputs.values import texts
from balance.resident_evil.cell_setup import DeckCell, lay_over, with_first_player
from balance.resident_evil.content.boxes import boxes_needed, own_inventory_cards
from balance.resident_evil.content.card_names import card_labels
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.lookup import CUSTOM, DEALT, STANDARD
from balance.resident_evil.content.schema import HOUSE
from balance.resident_evil.game import GAME
from balance.resident_evil.grid.layout import Defaults, build_grid, read_boxes
from balance.runs.plan import Plan, make_plan

_VARIANT, _UNCHANGED = "variant", "unchanged"
_SHARE, _FAIR = "player_1_share", "fair_share"
_DEFAULTS = Defaults(one_cell=True, goal="compete", even_deal=True)


def _grid(options: CharactersOptions) -> Grid:
    """A cell where all the characters are dealt, and then one for each character."""
    options = options.without("budget")
    # The set-up is checked alone first, so that a fault is not blamed on --character.
    _, cell = one_setup(options, _DEFAULTS, free=["character"])
    check_has_rivals(cell, options)
    named = options.read("character", lambda value: list(texts(value)), ["all"])
    grid = build_grid(options.with_value("character", [DEALT, *named]), _DEFAULTS)
    if len(grid.cells) < 2:
        raise InputError(
            f"{options.origin('character')}: name a character, or leave it out for all of them."
        )
    return grid


@dataclass
class _Draft:
    cells: list[Cell] = field(default_factory=list)
    contrasts: list[Contrast] = field(default_factory=list)

    def number_of(self, cell: Cell) -> int:
        if cell not in self.cells:
            self.cells.append(cell)
        return self.cells.index(cell)

    def compare(self, cell: Cell, baseline: Cell, labels: dict[str, str]) -> None:
        self.contrasts.append(
            Contrast(self.number_of(cell), self.number_of(baseline), _SHARE, labels)
        )

    def against_fair(self, cell: Cell, figure: str, labels: dict[str, str]) -> None:
        number = self.number_of(cell)
        self.contrasts.append(Contrast(number, number, figure, labels, against=_FAIR))


def _stream(card: str, catalog: Catalog) -> str:
    """A new character's id comes from its name, which must not pick its shuffles."""
    new = [key for key, each in catalog.cards.items() if each.box == HOUSE]
    return f"{HOUSE}/{new.index(card)}" if card in new else card


def plan_characters(options: CharactersOptions) -> Plan:
    plan, boxes = make_plan(GAME, options, _grid(options)), read_boxes(options)
    dealt, *seated = (_named(without_charts(cell), _UNCHANGED) for cell in plan.grid.cells)
    catalog, roster = dealt.setup.catalog, dealt.setup.roster
    health = median_low(catalog.cards[card].health for card in roster)
    cards = [str(cell.axes["character"]) for cell in seated]
    unmeasured = {
        card: ["inventory"]
        for card in cards
        if boxes_needed(catalog, own_inventory_cards(catalog, card), boxes)
    }
    draft = _Draft([dealt])
    for card, cell in zip(cards, seated, strict=True):
        # Two characters' games are pooled in their matchup, and so must be independent.
        own = replace(cell, stream=_stream(card, catalog))
        draft.against_fair(own, _SHARE, labels_for(FIELD, card))
        for part, having, lacking in _parts(own, card, health):
            if part not in unmeasured.get(card, ()):
                draft.compare(having, lacking, labels_for(part, card))
    draft.against_fair(dealt, "seat_1_share", labels_for(FIRST_PLAYER))
    unranked = "" if dealt.axes["inventory"] == CUSTOM else "; the ranking does not use its own"
    details = Details(
        names=card_labels(catalog, [*cards, *roster]),
        parts={
            "ability": "with its levels, minus without them",
            "health": f"with its own, minus with the roster's usual {health}",
            "inventory": f"with its own, minus with the standard one{unranked}",
        },
        table="characters",
        players=len(dealt.setup.players),
        unmeasured=unmeasured,
    )
    if names := [details.names[card] for card in unmeasured]:
        note = (
            f"skipped each own inventory that needs a box outside --boxes: {listed(names, 'and')}."
        )
        plan = replace(plan, grid=replace(plan.grid, notes=[*plan.grid.notes, note]))
    return plan_experiment(plan, options, draft.cells, draft.contrasts, details=vars(details))


def _parts(cell: Cell, card: str, usual_health: int) -> Iterator[tuple[str, Cell, Cell]]:
    """The character with and without each thing that it has."""
    catalog = cell.setup.catalog
    if catalog.cards[card].levels:
        yield "ability", cell, _changed(cell, card, "no ability", levels=[])
    if catalog.cards[card].health != usual_health:
        yield "health", cell, _changed(cell, card, "usual health", health=usual_health)
    if catalog.own_inventory(card):
        yield "inventory", _equipped(cell, CUSTOM, "own"), _equipped(cell, STANDARD, STANDARD)


def _named(cell: DeckCell, variant: str) -> DeckCell:
    return cell.labelled({_VARIANT: variant})


def _changed(cell: DeckCell, card: str, variant: str, **fields: Any) -> DeckCell:
    return _named(lay_over(cell, {"card": {card: fields}}), variant)


def _equipped(cell: DeckCell, inventory: str, word: str) -> DeckCell:
    """The rivals keep theirs."""
    if cell.setup.players[0].inventory == inventory:
        return cell
    return _named(with_first_player(cell, inventory=inventory), f"{word} inventory")
