"""Teaches the bots a market, and the same market without each card that player 1 is barred from."""

from collections.abc import Sequence
from dataclasses import replace

from balance.core.cells import Grid
from balance.core.game import Learner
from balance.core.pool import Pool
from balance.resident_evil.bots.defaults import joint_budget
from balance.resident_evil.cell_setup import BuyLimits, CellSetup, DeckCell
from balance.resident_evil.learning.adapting import Search
from balance.resident_evil.learning.learner import Searcher, by_stream, with_strategies
from balance.resident_evil.learning.practice import Problem


class BarringLearner(Learner[CellSetup]):
    """One search serves every candidate and both sides, so its luck favours neither.

    `cards` gives player 1 a search of its own, which would take ten times as long here.
    """

    def with_searches(
        self, cells: Sequence[DeckCell], budget: int | None, adapt: bool
    ) -> tuple[list[DeckCell], str]:
        games = budget or joint_budget(len(cells))
        method = (
            "The bots adapted to each market, and to it without each card, all together, in "
            f"searches of {games:,} games for each."
        )
        return [replace(cell, search_games=games) for cell in cells], method

    def games_needed(self, cells: Sequence[DeckCell]) -> int:
        return sum(cell.search_games for cell in cells)

    def learn(self, grid: Grid[CellSetup], seed: int, pool: Pool, quiet: bool) -> Grid[CellSetup]:
        taught: dict[int, DeckCell] = {}
        with Searcher(self.games_needed(grid.cells), pool, quiet) as searcher:
            for group in by_stream(grid.cells):
                setups = [cell.setup for cell in group]
                problems = [
                    Problem(each.resolved(), barred=frozenset({each.buy_limits.barred}))
                    for each in setups
                ]
                search = Search(problems, group[0].search_games, group[0].seed(seed))
                found = dict(zip(map(repr, setups), searcher.run(search), strict=True))
                for cell, setup in zip(group, setups, strict=True):
                    rivals = found[repr(replace(setup, buy_limits=BuyLimits()))]
                    strategies = [found[repr(setup)], *[rivals] * (len(setup.players) - 1)]
                    taught[id(cell)] = with_strategies(cell, strategies)
        return replace(grid, cells=[taught[id(cell)] for cell in grid.cells])
