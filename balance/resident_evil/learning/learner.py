"""Gives each cell's bots their strategies, from the book or from a search."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from balance.core.cells import NONE, Cell, Grid
from balance.core.game import Learner
from balance.core.pool import Pool
from balance.inputs.errors import InputError
from balance.inputs.names import listed
from balance.resident_evil.bots.defaults import EXPERT, TUNED
from balance.resident_evil.bots.policy.book import (
    entry_for,
    games_to_meet,
    market_as_played,
    market_of,
)
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.cell_setup import (
    CellSetup,
    DeckCell,
    deck_cells,
    map_deck_cells,
    with_setup,
)
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.content.schema import Card
from balance.resident_evil.learning.character_ratings import ratings_for
from balance.resident_evil.learning.search.training import Trainer

TRAINED_ON = "trained_on"
# Less than a tuned bot's: it starts from the book, and is spent five times or more on each side.
ADAPTING_BUDGET = 20_000

_MOST_TO_LIST = 6
_NO_SEARCH = "No bot here plays a strategy from a search, so the intervals cover the shuffle only."
_HELD = (
    "The strategy is held fixed, so the intervals cover the shuffle only. Add --adapt to let the "
    "bots adapt to each side."
)
_OWN_ENTRIES = (
    "The sides play different entries of the book, each of which came from one search. The "
    "intervals cover the shuffle, but not the variation between searches: add --adapt to cover "
    "that too."
)


class BookLearner(Learner[Any]):
    """Only the bots that build decks have a strategy to learn."""

    def with_searches(
        self, cells: Sequence[Cell], budget: int | None, adapt: bool
    ) -> tuple[list[Cell], str]:
        setups = [cell.setup for cell in deck_cells(cells)]
        experts = [setup for setup in setups if EXPERT in setup.bots]
        tuning = any(TUNED in setup.bots for setup in setups)
        if not experts and not tuning:
            if adapt:
                raise InputError(
                    "--adapt: only the expert and tuned bots adapt, and only where they buy "
                    "cards. Use --bot expert, in a mode with a market."
                )
            return list(cells), _NO_SEARCH
        if _markets_differ(setups):
            who, searchers = "The change touches the market, so each side", {TUNED, EXPERT}
        elif adapt:
            who, searchers = "Each side", {TUNED, EXPERT}
        elif tuning:
            who, searchers = "Each tuned bot", {TUNED}
        else:
            entries = {entry_for(setup.resolved()) for setup in experts}
            return list(cells), _HELD if len(entries) == 1 else _OWN_ENTRIES
        games = budget or _usual_budget(setups)

        def searching(cell: DeckCell) -> list[DeckCell]:
            return [replace(cell, search_games=games) if searchers & cell.setup.bots else cell]

        method = f"{who} started from the book and adapted, in searches of {games:,} games."
        return list(map_deck_cells(cells, searching)), method

    def games_needed(self, cell: Cell) -> int:
        return sum(each.search_games or each.setup.budget for each in deck_cells([cell]))

    def learn(self, grid: Grid, seed: int, pool: Pool, quiet: bool) -> Grid:
        trainer = Trainer(seed, pool, quiet)

        def trained(cell: DeckCell) -> list[DeckCell]:
            setup, own = cell.setup.resolved(), cell.setup.strategy_files
            if cell.search_games:
                strategies = trainer.adapted(setup, own, cell.search_games, cell.seed(seed))
            else:
                strategies = trainer.strategies(setup, own, cell.setup.budget)
            return [with_strategies(cell, strategies)]

        untrained = (replace(cell, facts={TRAINED_ON: NONE}) for cell in grid.cells)
        cells = list(map_deck_cells(untrained, trained))
        legend = replace(grid.legend, facts=grid.legend.facts | _origins(cells))
        return Grid(cells, legend, grid.notes + _notes(trainer))


def with_strategies(cell: DeckCell, strategies: Sequence[Strategy]) -> DeckCell:
    """With the players' ratings of the characters too, which depend on their strategies."""
    origins = dict.fromkeys(strategy.trained_on or "untrained" for strategy in strategies)
    any_trained = any(strategy.trained_on for strategy in strategies)
    ratings = ratings_for(cell.setup, strategies)
    cell = with_setup(cell, strategies=tuple(strategies), ratings=ratings)
    return replace(cell, facts={TRAINED_ON: " vs ".join(origins) if any_trained else NONE})


def _usual_budget(setups: Sequence[CellSetup]) -> int:
    games = max(setup.budget for setup in setups) or ADAPTING_BUDGET
    return games + max(games_to_meet(setup.resolved()) for setup in setups)


def _markets_differ(setups: Sequence[CellSetup]) -> bool:
    """Printed scenarios don't count as differing, since the book has a strategy for each."""
    printed = load_catalog()
    markets = [(setup.scenario, _market(setup)) for setup in setups]
    return any(market != markets[0][1] for _, market in markets) and any(
        slug not in printed.scenarios or market != market_of(printed, printed.scenarios[slug])
        for slug, market in markets
    )


def _market(setup: CellSetup) -> dict[str, Card]:
    return market_as_played(setup.catalog, setup.catalog.scenarios[setup.scenario])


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
