"""Gives each cell's bots their strategies, from the book or from a search."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from balance.core.game import NONE, Cell, Grid
from balance.core.pool import Pool
from balance.games.resident_evil.bots import EXPERT, LEAST_BUDGET, MOST_BUDGET, TUNED
from balance.games.resident_evil.bots.policy.book import (
    entry_for,
    games_to_meet,
    market_as_played,
    market_of,
)
from balance.games.resident_evil.bots.policy.strategy import Strategy
from balance.games.resident_evil.cell_setup import build_setup, catalog_of, own_strategies
from balance.games.resident_evil.content.catalog import load_catalog
from balance.games.resident_evil.content.modes import MODES, SPEED
from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.learning.character_ratings import with_ratings
from balance.games.resident_evil.learning.search.training import Trainer
from balance.inputs.errors import InputError
from balance.inputs.names import listed
from balance.inputs.options import Options, whole_number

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


TRAINED_ON = "trained_on"
_MOST_TO_LIST = 6


def train_grid(grid: Grid, seed: int, pool: Pool, quiet: bool) -> Grid:
    trainer = Trainer(seed, pool, quiet)

    def trained(cell: Cell) -> Cell:
        if cell.axes["mode"] == SPEED:
            return replace(cell, facts={TRAINED_ON: NONE})
        setup, own = build_setup(cell), own_strategies(cell)
        if cell.search_games:
            strategies = trainer.adapted(setup, own, cell.search_games, cell.seed(seed))
        else:
            strategies = trainer.strategies(setup, own, cell.setup["budget"])
        return with_strategies(cell, strategies)

    cells = list(map(trained, grid.cells))
    legend = replace(grid.legend, facts=grid.legend.facts | _origins(cells))
    return Grid(cells, legend, grid.notes + _notes(trainer))


def with_strategies(cell: Cell, strategies: list[Strategy]) -> Cell:
    origins = dict.fromkeys(strategy.trained_on or "untrained" for strategy in strategies)
    any_trained = any(strategy.trained_on for strategy in strategies)
    cell = with_ratings(cell, strategies)
    return replace(
        cell,
        setup=cell.setup | {"strategies": list(map(_as_data, strategies))},
        facts={TRAINED_ON: " vs ".join(origins) if any_trained else NONE},
    )


# Many cells share a strategy, and so share its copy.
@lru_cache(maxsize=1024)
def _as_data(strategy: Strategy) -> dict[str, Any]:
    return strategy.model_dump(mode="json")


def _origins(cells: list[Cell]) -> dict[str, str]:
    origins = [text for text in dict.fromkeys(c.facts[TRAINED_ON] for c in cells) if text != NONE]
    if len(origins) > _MOST_TO_LIST:
        origins = [f"see the column {TRAINED_ON} of results.csv"]
    return {"Strategies were trained on": "; ".join(origins)} if origins else {}


def _notes(trainer: Trainer) -> list[str]:
    uncovered: dict[tuple[str, str], list[str]] = {}
    for key in dict.fromkeys(key.general for key, _ in trainer.briefed):
        uncovered.setdefault((key.mode, key.goal), []).append(key.scenario)
    return [
        f"the book has no strategy for {listed(scenarios, 'or')} in {MODES[mode].name} "
        f"({goal}) with these cards, so the expert evolved one briefly. --bot tuned searches on "
        "from that."
        for (mode, goal), scenarios in uncovered.items()
    ]
