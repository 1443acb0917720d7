"""Decides whether the sides of a comparison hold their strategies, or search for new ones."""

from collections.abc import Sequence
from dataclasses import replace

from balance.errors import InputError
from balance.resident_evil.bots import EXPERT, LEAST_BUDGET, MOST_BUDGET, TUNED
from balance.resident_evil.bots.strategies.book import (
    entry_for,
    games_to_meet,
    market_as_played,
    market_of,
)
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.schema import Card
from balance.resident_evil.setups import build_setup, catalog_of
from balance.study.game import Cell
from balance.study.options import Options, whole_number

# Less than a tuned bot's: it starts from the book, and is spent five times or more on each side.
ADAPTING_BUDGET = 20_000

_NO_SEARCH = "No bot here plays a strategy from a search, so the intervals cover the shuffle only."
_HELD = (
    "The strategy is held fixed, so search luck does not enter, and the intervals cover the "
    "shuffle only. Add --adapt to let the bots adapt to each side."
)
_OWN_ENTRIES = (
    "The sides play different entries of the book, each of which came from one search. The "
    "intervals cover the shuffle, but not search luck: add --adapt to cover that too."
)


def coach(cells: Sequence[Cell], options: Options, adapt: bool) -> tuple[list[Cell], str]:
    experts = [cell for cell in cells if EXPERT in _bots(cell)]
    tuning = any(TUNED in _bots(cell) for cell in cells)
    if not experts and not tuning:
        if adapt:
            raise InputError(
                f"{options.origin('adapt')}: only the expert and tuned bots adapt, and only "
                "where they buy cards. Use --bot expert, in a mode with a market."
            )
        return list(cells), _NO_SEARCH
    touched = _touches_the_market(cells)
    if not (adapt or touched or tuning):
        entries = {entry_for(build_setup(cell)) for cell in experts}
        return list(cells), _HELD if len(entries) == 1 else _OWN_ENTRIES
    usual = max(cell.setup.get("budget", 0) for cell in cells) if tuning else ADAPTING_BUDGET
    usual += max(games_to_meet(build_setup(cell)) for cell in cells if _bots(cell))
    budget = options.read("budget", whole_number(LEAST_BUDGET, MOST_BUDGET), usual)
    searchers = {TUNED, EXPERT} if adapt or touched else {TUNED}
    coached = [replace(c, search_games=budget) if searchers & _bots(c) else c for c in cells]
    who = (
        "The change touches the market, so each side"
        if touched
        else "Each side"
        if adapt
        else "Each tuned bot"
    )
    return coached, f"{who} started from the book and adapted, in searches of {budget:,} games."


def _bots(cell: Cell) -> set[str]:
    """Of the players who buy cards: the Speed Mini-Game has none."""
    return {player["bot"] for player in cell.setup.get("players", ())}


def _touches_the_market(cells: Sequence[Cell]) -> bool:
    """Whether the markets differ, and not only as printed scenarios do."""
    printed = load_catalog()
    markets = [(str(cell.axes["scenario"]), _market(cell)) for cell in cells if _bots(cell)]
    return any(market != markets[0][1] for _, market in markets) and any(
        slug not in printed.scenarios or market != market_of(printed, printed.scenarios[slug])
        for slug, market in markets
    )


def _market(cell: Cell) -> dict[str, Card]:
    catalog = catalog_of(cell)
    return market_as_played(catalog, catalog.scenarios[str(cell.axes["scenario"])])
