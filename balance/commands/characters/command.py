"""Plans `balance characters`: each one against the field, and again with one thing changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median_low
from typing import Any

from balance.commands.characters.result import FIELD, FIRST_PLAYER, Cast, labels_for
from balance.commands.shared import experiment
from balance.commands.shared.one_setup import check_one_setup, without_charts
from balance.core.experiment import Contrast
from balance.core.game import NONE, Cell, Grid
from balance.games.resident_evil.cell_setup import catalog_of
from balance.games.resident_evil.content.boxes import boxes_needed, own_inventory_cards
from balance.games.resident_evil.content.catalog import Catalog
from balance.games.resident_evil.content.lookup import CUSTOM, DEALT, STANDARD, card_labels
from balance.games.resident_evil.content.modes import FREE_FOR_ALL, SPEED
from balance.games.resident_evil.content.schema import HOUSE
from balance.games.resident_evil.game import ResidentEvil
from balance.games.resident_evil.grid.layout import Defaults, read_boxes
from balance.games.resident_evil.house_rules.overlay import lay_over
from balance.inputs.axes import texts
from balance.inputs.errors import InputError
from balance.inputs.names import listed
from balance.inputs.options import Given, Options
from balance.runs.plan import Plan, make_plan

_VARIANT, _UNCHANGED = "variant", "unchanged"
_SHARE, _FAIR = "player_1_share", "fair_share"
_UNEVEN = ("opponent", "goal", "seat", "rotate_seats")


class CharacterGame(ResidentEvil):
    """Its grid has a cell where all are dealt, and then one for each character."""

    def __init__(self) -> None:
        super().__init__(Defaults(one_cell=True, goal="compete", even_deal=True))
        # Those that the user owns, once the grid is read.
        self.boxes: list[str] = []

    def grid(self, options: Options) -> Grid:
        for name in _UNEVEN:
            if name in options:
                raise InputError(
                    f"{options.origin(name)}: characters compete on equal terms and in every "
                    "seat. Remove it."
                )
        # The set-up is checked alone first, so that a fault is not blamed on --character.
        _check_table(super().grid(options).cells, options)
        named = options.read("character", lambda value: list(texts(value)), ["all"])
        given = [each for name in self.options for each in options.layers(name)]
        cast = Given("character", [DEALT, *named], options.origin("character"))
        grid = super().grid(Options([*given, cast]))
        if len(grid.cells) < 2:
            raise InputError(f"{cast.origin}: name a character, or leave it out for all of them.")
        self.boxes = read_boxes(options)
        return grid


def _check_table(cells: list[Cell], options: Options) -> None:
    check_one_setup(cells, "characters", free=["character"])
    axes = cells[0].axes
    for name, unfit, why in (
        ("mode", axes["mode"] == SPEED, "the Speed Mini-Game has no characters. Choose another"),
        ("players", axes["players"] == 1, "a lone character has no rivals. Give 2 to 4"),
        ("teams", axes["teams"] not in (NONE, FREE_FOR_ALL), "a team shares its wins. Remove it"),
    ):
        if unfit:
            raise InputError(f"{options.origin(name)}: {why}.")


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


def plan_characters(game: CharacterGame, study: Path | None, flags: Mapping[str, Any]) -> Plan:
    plan = make_plan(game, study, flags, name="characters", own=experiment.OPTIONS)
    dealt, *seated = (_named(without_charts(cell), _UNCHANGED) for cell in plan.grid.cells)
    catalog, roster = catalog_of(dealt), dealt.setup["roster"]
    health = median_low(catalog.cards[card].health for card in roster)
    cards = [str(cell.axes["character"]) for cell in seated]
    unmeasured = {
        card: ["inventory"]
        for card in cards
        if boxes_needed(catalog, own_inventory_cards(catalog, card), game.boxes)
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
    cast = Cast(
        names=card_labels(catalog, [*cards, *roster]),
        parts={
            "ability": "with its levels, less without them",
            "health": f"with its own, less with the roster's usual {health}",
            "inventory": "with its own, less with the standard one" + _unranked(dealt),
        },
        table="characters",
        players=len(dealt.setup["players"]),
        unmeasured=unmeasured,
    )
    if names := [cast.names[card] for card in unmeasured]:
        note = (
            f"skipped each own inventory that needs a box outside --boxes: {listed(names, 'and')}."
        )
        plan = replace(plan, grid=replace(plan.grid, notes=[*plan.grid.notes, note]))
    return experiment.plan_experiment(game, plan, draft.cells, draft.contrasts, details=vars(cast))


def _unranked(cell: Cell) -> str:
    return "; the ranking does not use its own" * (cell.axes["inventory"] != CUSTOM)


def _parts(cell: Cell, card: str, usual_health: int) -> Iterator[tuple[str, Cell, Cell]]:
    """The character with and without each thing that it has."""
    catalog = catalog_of(cell)
    if catalog.cards[card].levels:
        yield "ability", cell, _changed(cell, card, "no ability", levels=[])
    if catalog.cards[card].health != usual_health:
        yield "health", cell, _changed(cell, card, "usual health", health=usual_health)
    if catalog.own_inventory(card):
        yield "inventory", _equipped(cell, CUSTOM, "own"), _equipped(cell, STANDARD, STANDARD)


def _named(cell: Cell, variant: str) -> Cell:
    return replace(cell, axes=cell.axes | {_VARIANT: variant})


def _changed(cell: Cell, card: str, variant: str, **fields: Any) -> Cell:
    return lay_over(cell, {"card": {card: fields}}, {_VARIANT: variant})


def _equipped(cell: Cell, inventory: str, word: str) -> Cell:
    """The rivals keep theirs."""
    first, *rivals = cell.setup["players"]
    if first["inventory"] == inventory:
        return cell
    players = [first | {"inventory": inventory}, *rivals]
    return _named(replace(cell, setup=cell.setup | {"players": players}), f"{word} inventory")
