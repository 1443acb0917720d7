"""What `cards` and `price` share: one set-up, where a card sets player 1 apart from the rivals."""

from collections.abc import Sequence
from dataclasses import replace

from balance.commands.shared.one_setup import check_has_rivals, one_setup
from balance.commands.shared.options import MarketOptions
from balance.core.cells import Grid
from balance.core.game import Learner
from balance.core.pool import Pool
from balance.core.scorecard import Panel
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.cell_setup import (
    BuyLimits,
    CellSetup,
    DeckCell,
    with_setup,
)
from balance.resident_evil.game import GAME
from balance.resident_evil.grid.layout import Defaults
from balance.resident_evil.learning.adapting import Search
from balance.resident_evil.learning.learner import Searcher, by_stream, with_strategies
from balance.resident_evil.learning.practice import Problem
from balance.runs.plan import Plan, make_plan

SHARE = "player_1_share"
# The axis that tells the variants apart, and the variant that the others are measured against.
TRIAL, BASELINE = "trial", "baseline"

# Small, as a run has dozens of variants, and they learn together.
SEARCH_BUDGET = 3_000
# The rivals have few set-ups to learn from, so they get this many budgets in all.
_RIVALS_BUDGETS = 6


def plan_one_cell(options: MarketOptions) -> tuple[Plan, DeckCell]:
    grid, cell = one_setup(options.without("budget"), Defaults(goal="compete"))
    check_has_rivals(cell, options)
    # The command's own plot answers its question, and the usual charts would only bury that.
    shares = Panel("Win shares (%)", (SHARE,), fair="fair_share")
    panels = (shares, *cell.scorecard.panels[1:])
    scorecard = replace(cell.scorecard, panels=panels, charts=(), asides=())
    legend = replace(grid.legend, unremarkable=grid.legend.unremarkable | {TRIAL: BASELINE})
    plan = make_plan(GAME, options, replace(grid, legend=legend))
    return replace(plan, learner=MarketLearner()), replace(cell, scorecard=scorecard)


def variant(cell: DeckCell, name: str, limits: BuyLimits | None = None) -> DeckCell:
    return with_setup(cell, buy_limits=limits or BuyLimits()).labelled({TRIAL: name})


class MarketLearner(Learner[CellSetup]):
    """Finds the rivals' strategy first, and then player 1's against them."""

    def with_searches(
        self, cells: Sequence[DeckCell], budget: int | None, adapt: bool
    ) -> tuple[list[DeckCell], str]:
        games = budget or SEARCH_BUDGET
        method = (
            "The rivals adapted to the market, and then player 1 to the rivals, in searches of "
            f"{games:,} games on both sides of each difference."
        )
        return [replace(cell, search_games=games) for cell in cells], method

    def games_needed(self, cells: Sequence[DeckCell]) -> int:
        return sum(
            len(_baselines(group)) * _rivals_budget(group)
            + len(_without_gifts(group)) * group[0].search_games
            for group in by_stream(cells)
        )

    def learn(self, grid: Grid[CellSetup], seed: int, pool: Pool, quiet: bool) -> Grid[CellSetup]:
        taught: dict[int, DeckCell] = {}
        with Searcher(self.games_needed(grid.cells), pool, quiet) as searcher:
            for group in by_stream(grid.cells):
                rivals = _rivals(group, seed, searcher)
                replies = _replies(group, rivals, seed, searcher)
                for cell in group:
                    # With a free card, player 1 plays as in the baseline, which comes first.
                    first = replies.get(id(cell), replies[id(group[0])])
                    others = _seated(cell, rivals).values()
                    taught[id(cell)] = with_strategies(cell, [first, *others])
        return replace(grid, cells=[taught[id(cell)] for cell in grid.cells])


# The cards that nobody may buy.
_Closed = tuple[str, ...]


def _baselines(cells: Sequence[DeckCell]) -> dict[_Closed, DeckCell]:
    """Those in which all the players are on equal terms."""
    return {
        limits.closed: cell
        for cell in _without_gifts(cells)
        if not ((limits := cell.setup.buy_limits).allowed or limits.barred)
    }


def _without_gifts(cells: Sequence[DeckCell]) -> list[DeckCell]:
    return [cell for cell in cells if not cell.setup.players[0].gift]


def _rivals_budget(cells: Sequence[DeckCell]) -> int:
    return max(1, _RIVALS_BUDGETS // len(_baselines(cells))) * cells[0].search_games


def _rivals(cells: Sequence[DeckCell], seed: int, searcher: Searcher) -> dict[_Closed, Strategy]:
    baselines = _baselines(cells)
    problems = [
        Problem(cell.setup.resolved(), barred=frozenset(closed))
        for closed, cell in baselines.items()
    ]
    seed = replace(cells[0], stream=f"{cells[0].stream}/rivals").seed(seed)
    found = searcher.run(Search(problems, _rivals_budget(cells), seed))
    return dict(zip(baselines, found, strict=True))


def _seated(cell: DeckCell, rivals: dict[_Closed, Strategy]) -> dict[int, Strategy]:
    return dict.fromkeys(range(1, len(cell.setup.players)), rivals[cell.setup.buy_limits.closed])


def _replies(
    cells: Sequence[DeckCell], rivals: dict[_Closed, Strategy], seed: int, searcher: Searcher
) -> dict[int, Strategy]:
    """Player 1's strategies, by the `id` of each cell."""

    def problem(cell: DeckCell) -> Problem:
        limits = cell.setup.buy_limits
        barred = {*limits.closed, limits.barred} - {limits.allowed}
        return Problem(cell.setup.resolved(), _seated(cell, rivals), frozenset(barred))

    cells = _without_gifts(cells)
    search = Search(list(map(problem, cells)), cells[0].search_games, cells[0].seed(seed))
    return dict(zip(map(id, cells), searcher.run(search), strict=True))
