"""Spreads a grid's cells over the axes of house rules, and sees that each change is played."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from balance.core.cells import NONE, Cell, Grid
from balance.games.resident_evil.cell_setup import (
    PRINTED,
    deck_cells,
)
from balance.games.resident_evil.content.boxes import Shelf
from balance.games.resident_evil.content.lookup import card_labels
from balance.games.resident_evil.grid.editions import RULES, Edition
from balance.games.resident_evil.grid.piles import (
    ADD,
    SWAP,
    Markets,
    read_piles,
    with_piles,
)
from balance.games.resident_evil.grid.presence import Presence, refuse_absent
from balance.games.resident_evil.grid.scorecards import watching
from balance.games.resident_evil.grid.settings import SET, Settings, read_settings, with_setting
from balance.inputs.axes import check_size
from balance.inputs.errors import blame
from balance.inputs.options import Options

OPTIONS = (RULES, SET, "add_pile", "swap_pile")

# Swaps come first, so that a pile that is added stays.
_PILE_OPTIONS = {SWAP: "swap_pile", ADD: "add_pile"}


def vary(grid: Grid, editions: Sequence[Edition], options: Options, shelf: Shelf) -> Grid:
    if not any(name in options for name in OPTIONS):
        return grid
    presence = Presence()
    markets = _read_markets(grid.cells, options, shelf)
    _check_size(grid.cells, {axis: list(labels) for axis, labels in markets.items()})
    cells, notes = grid.cells, list(grid.notes)
    for axis in markets:
        with blame(options.origin(_PILE_OPTIONS[axis])):
            cells, skipped = with_piles(cells, axis, markets[axis])
        notes += skipped
    present = presence.in_any(cells)
    settings = read_settings(options, shelf.catalog, {key for _, key in present})
    _check_size(cells, {t.axis: list(map(str, labels)) for t, labels in settings.items()})
    _check_editions(editions, cells, presence, options)
    with blame(options.origin(SET)):
        targets = dict.fromkeys((target.part, target.key) for target in settings)
        refuse_absent([thing for thing in targets if thing not in present], shelf.catalog)
        for target, asked in settings.items():
            cells = with_setting(cells, target, asked)
    watched = card_labels(shelf.catalog, _changed_cards(editions, markets, settings))
    usual = {RULES: PRINTED} if RULES in options else {}
    usual |= dict.fromkeys(markets, NONE) | {target.axis: PRINTED for target in settings}
    legend = replace(grid.legend, unremarkable=grid.legend.unremarkable | usual)
    return Grid(_watched(cells, watched, presence), legend, notes)


def _read_markets(cells: list[Cell], options: Options, shelf: Shelf) -> dict[str, Markets]:
    given = {axis: name for axis, name in _PILE_OPTIONS.items() if name in options}
    sold = {card for cell in deck_cells(cells) for card in cell.setup.market} if given else set()
    return {
        axis: options.read(name, partial(read_piles, axis, shelf=shelf, sold=sold), {})
        for axis, name in given.items()
    }


def _check_size(cells: list[Cell], axes: dict[str, list[str]]) -> None:
    size = len(cells) * math.prod(map(len, axes.values()))
    check_size(size, {"from the other axes": [""] * len(cells), **axes})


def _check_editions(
    editions: Sequence[Edition], cells: list[Cell], presence: Presence, options: Options
) -> None:
    for edition in editions:
        present = presence.in_any(cell for cell in cells if cell.axes.get(RULES) == edition.label)
        changed = [(part, key) for part, keys in edition.overlay.items() for key in keys]
        with blame(f"{options.origin(RULES)}: {edition.label}"):
            refuse_absent([thing for thing in changed if thing not in present], edition.catalog)


def _changed_cards(
    editions: Sequence[Edition], markets: dict[str, Markets], settings: Settings
) -> list[str]:
    return [
        *(target.key for target in settings if target.part == "card"),
        *(pile.card for axis in markets.values() for piles in axis.values() for pile in piles),
        *(card for edition in editions for card in edition.overlay.get("card", {})),
    ]


def _watched(cells: list[Cell], names: dict[str, str], presence: Presence) -> list[Cell]:
    """The printed game's cells count the changed cards too, for comparison."""
    scorecards = {id(cell.scorecard): cell.scorecard for cell in cells}
    # Cells that count the same things share one scorecard, which a run stores once.
    extended = cache(lambda key, cards: watching(scorecards[key], names, cards))
    watched = []
    for cell in cells:
        present = presence.at(cell)
        cards = tuple(card for card in names if ("card", card) in present)
        watched.append(replace(cell, scorecard=extended(id(cell.scorecard), cards)))
    return watched
