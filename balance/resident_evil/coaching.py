"""Settles the strategies of a whole grid, and says where they came from."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from balance.names import listed
from balance.resident_evil.bots.strategies.strategy import Strategy
from balance.resident_evil.character_ratings import with_ratings
from balance.resident_evil.modes import MODES, SPEED
from balance.resident_evil.search.training import Trainer
from balance.resident_evil.setups import build_setup, own_strategies
from balance.study.game import NONE, Cell, Grid
from balance.study.pools.base import Pool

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
