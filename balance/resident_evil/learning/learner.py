"""Gives each cell's bots their strategies."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from typing import Any

from loky import cpu_count

from balance.compiled.vectors import ONE
from balance.core.cells import NONE, Cell, Grid
from balance.core.game import Learner
from balance.core.pool import Pool
from balance.inputs.errors import InputError
from balance.resident_evil.bots import defaults
from balance.resident_evil.bots.defaults import CASUAL, EXPERT, SKILLED, TUNED
from balance.resident_evil.bots.policy.strategy import LearnedStrategy, Strategy, load_strategy
from balance.resident_evil.cell_setup import (
    PRINTED,
    CellSetup,
    DeckCell,
    deck_cells,
    map_deck_cells,
    with_setup,
)
from balance.resident_evil.learning.adapting import Search, needs_no_adapting, unadapted
from balance.resident_evil.learning.character_ratings import ratings_for
from balance.resident_evil.learning.practice import Problem
from balance.runs.progress import counted, progress, say

TRAINED_ON = "trained_on"

# They all play the expert's network. The weaker stray from its choices, and are slow to trash.
_MISTAKES = {
    CASUAL: {"noise": 5 * ONE // 2, "hoarding": 25 * ONE // 2},
    SKILLED: {"noise": 2 * ONE, "hoarding": 19 * ONE // 2},
    EXPERT: {},
}
# In a sweep the expert is the same bot on every seed.
_EXPERT_SEED = 0
_MOST_TO_LIST = 6
_NO_SEARCH = "No bot here plays a strategy from a search, so the intervals cover the shuffle only."
_SHIPPED = (
    "The shipped model has already adapted to every side, so the intervals cover the shuffle "
    "only. Add --adapt to search on from it."
)


class ModelLearner(Learner[Any]):
    """Only the bots that build decks have a strategy to learn."""

    def with_searches(
        self, cells: Sequence[Cell], budget: int | None, adapt: bool
    ) -> tuple[list[Cell], str]:
        tables = _tables(deck_cells(cells))
        tuning = any(TUNED in cell.setup.bots for cell in deck_cells(cells))
        if not tables and not tuning:
            if adapt:
                raise InputError(
                    "--adapt: random, novice and strategy files don't adapt, and no bot does "
                    "where it buys no cards. Use --bot expert, in a mode with a market."
                )
            return list(cells), _NO_SEARCH
        usual = 0
        if tables and (adapt or not _are_shipped(tables.values())):
            scenarios = {(setup.scenario, setup.mode, setup.goal) for setup in tables.values()}
            usual = defaults.comparison_budget(len(tables), adapt, len(scenarios))
        elif not tuning:
            return list(cells), _SHIPPED
        games = budget or (defaults.TUNED_BUDGET if tuning else usual)

        def searching(cell: DeckCell) -> list[DeckCell]:
            bots = cell.setup.bots
            tuned = games * (TUNED in bots)
            expert = (usual if tuning else games) * bool(bots & _MISTAKES.keys())
            cell = with_setup(cell, budget=tuned, expert_budget=expert)
            return [replace(cell, search_games=tuned or expert)]

        who = "Each tuned bot adapted" if tuning else "The bots adapted to all the sides together"
        method = f"{who}, in searches of {games:,} games for each side."
        return list(map_deck_cells(cells, searching)), method

    def games_needed(self, cells: Sequence[Cell]) -> int:
        games = sum(cell.setup.budget for cell in deck_cells(cells))
        for group in by_stream(deck_cells(cells)):
            games += len(_tables(group)) * _expert_budget(group)
        return games

    def learn(self, grid: Grid, seed: int, pool: Pool, quiet: bool) -> Grid:
        taught: dict[int, DeckCell] = {}
        with Searcher(self.games_needed(grid.cells), pool, quiet) as searcher:
            for group in by_stream(deck_cells(grid.cells)):
                for cell, fixed in zip(group, settled(group, seed, searcher), strict=True):
                    strategies = _with_tuned(cell, fixed, seed, searcher)
                    taught[id(cell)] = with_strategies(cell, strategies)
        cells = [taught.get(id(c)) or replace(c, facts={TRAINED_ON: NONE}) for c in grid.cells]
        legend = replace(grid.legend, facts=grid.legend.facts | _origins(cells))
        return Grid(cells, legend, grid.notes)


class Searcher(ExitStack):
    """Runs a command's searches under one progress bar, which shows only if one is not cached."""

    def __init__(self, games: int, pool: Pool, quiet: bool) -> None:
        super().__init__()
        self._games, self._quiet, self._done = games, quiet, 0
        self.workers = min(pool.workers, cpu_count())

    @cached_property
    def _show(self) -> Callable[[int], None]:
        if not self._quiet:
            say(f"Adapting the bots, in {counted(self._games, 'game')}.")
        return self.enter_context(progress(self._games, self._quiet))

    def run(self, search: Search) -> list[LearnedStrategy]:
        try:
            found = search.recall() or search.run(self.workers, self._counter())
        except KeyboardInterrupt:
            say("Stopped. The same command will go on from here.")
            raise
        self._done += search.games
        return found

    def _counter(self) -> Callable[[int], None]:
        show = self._show
        return lambda games: show(self._done + games)


def by_stream(cells: Iterable[DeckCell]) -> list[list[DeckCell]]:
    """The cells that learn together. Each search of an experiment has a stream of its own."""
    groups = defaultdict[str, list[DeckCell]](list)
    for cell in cells:
        groups[cell.stream].append(cell)
    return list(groups.values())


def _of_experts(setup: CellSetup) -> CellSetup:
    """The expert learns a set-up among its like, so that it is the same bot against everyone."""
    players = tuple(replace(player, bot=EXPERT) for player in setup.players)
    return replace(
        setup, players=players, rules_file=PRINTED, strategy_files={}, own_bots={}, budget=0,
        expert_budget=0,
    )  # fmt: skip


def _tables(cells: Iterable[DeckCell]) -> dict[str, CellSetup]:
    """The different set-ups that the expert must learn, by their `repr`."""
    setups = (_of_experts(cell.setup) for cell in cells if cell.setup.bots & _MISTAKES.keys())
    return {repr(setup): setup for setup in setups}


def _are_shipped(setups: Iterable[CellSetup]) -> bool:
    return all(needs_no_adapting(setup.resolved()) for setup in setups)


def _expert_budget(cells: Sequence[DeckCell]) -> int:
    """If one set-up needs adapting then all get it, or they would differ by that alone."""
    asked = max(cell.setup.expert_budget for cell in cells)
    tables = _tables(cells)
    return asked or (0 if _are_shipped(tables.values()) else defaults.expert_budget(len(tables)))


def expert_strategies(
    cells: Sequence[DeckCell], seed: int, searcher: Searcher
) -> dict[str, LearnedStrategy]:
    """For the cells of one stream, as `_tables` has them."""
    tables, budget = _tables(cells), _expert_budget(cells)
    setups = [setup.resolved() for setup in tables.values()]
    if not budget:
        return dict(zip(tables, map(unadapted, setups), strict=True))
    seed = cells[0].seed(seed) if cells[0].stream else _EXPERT_SEED
    found = searcher.run(Search([Problem(setup) for setup in setups], budget, seed))
    return dict(zip(tables, found, strict=True))


def settled(
    cells: Sequence[DeckCell], seed: int, searcher: Searcher
) -> Iterator[dict[int, Strategy]]:
    """For each cell of one stream: by player, the strategies of all but the tuned bots."""
    experts = expert_strategies(cells, seed, searcher)

    def strategy_of(bot: str, setup: CellSetup) -> Strategy:
        if bot in _MISTAKES:
            return experts[repr(_of_experts(setup))].model_copy(update=_MISTAKES[bot])
        return setup.strategy_files.get(bot) or load_strategy(bot)

    for cell in cells:
        bots = enumerate(cell.setup.compiled_bots)
        yield {player: strategy_of(bot, cell.setup) for player, bot in bots if bot != TUNED}


def playing_as(bot: str, experts: Iterable[Strategy]) -> Iterator[Strategy]:
    return (expert.model_copy(update=_MISTAKES[bot]) for expert in experts)


def _with_tuned(
    cell: DeckCell, fixed: dict[int, Strategy], seed: int, searcher: Searcher
) -> list[Strategy]:
    """The tuned bots of a cell share one search, which is for that cell alone."""
    players = range(len(cell.setup.players))
    if len(fixed) == len(players):
        return list(fixed.values())
    problem = Problem(cell.setup.resolved(), fixed)
    (tuned,) = searcher.run(Search([problem], cell.setup.budget, cell.seed(seed)))
    return [fixed.get(player, tuned) for player in players]


def with_strategies(cell: DeckCell, strategies: Sequence[Strategy]) -> DeckCell:
    """With the players' ratings of the characters too, which depend on their strategies."""
    origins = dict.fromkeys(strategy.trained_on or "untrained" for strategy in strategies)
    any_trained = any(strategy.trained_on for strategy in strategies)
    ratings = ratings_for(cell.setup, strategies)
    cell = with_setup(cell, strategies=tuple(strategies), ratings=ratings)
    return replace(cell, facts={TRAINED_ON: " vs ".join(origins) if any_trained else NONE})


def _origins(cells: list[Cell]) -> dict[str, str]:
    origins = [text for text in dict.fromkeys(c.facts[TRAINED_ON] for c in cells) if text != NONE]
    if len(origins) > _MOST_TO_LIST:
        origins = [f"see the column {TRAINED_ON} of results.csv"]
    return {"Strategies come from": "; ".join(origins)} if origins else {}
