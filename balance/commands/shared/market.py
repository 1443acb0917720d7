"""What `cards` and `price` share: one set-up, where a card sets player 1 apart from the rivals."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from balance.commands.shared.one_setup import check_has_rivals, one_setup
from balance.commands.shared.options import MarketOptions
from balance.core.cells import Grid
from balance.core.game import Learner
from balance.core.pool import Pool
from balance.core.scorecard import Panel
from balance.resident_evil.bots.policy.book import Precedent, games_to_meet, nearest_in_book
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.cell_setup import (
    BuyLimits,
    CellSetup,
    DeckCell,
    lay_over,
    with_first_player,
    with_setup,
)
from balance.resident_evil.game import GAME
from balance.resident_evil.grid.layout import Defaults
from balance.resident_evil.learning.learner import with_strategies
from balance.resident_evil.learning.search.arena import Problem
from balance.resident_evil.learning.search.auditions import newcomers_to, without
from balance.resident_evil.learning.search.training import Lesson
from balance.resident_evil.simulator.simulate import play, prepare
from balance.runs.plan import Plan, make_plan
from balance.runs.progress import counted, progress, say

SHARE = "player_1_share"
# The axis that tells the variants apart, and the variant that the others are measured against.
TRIAL, BASELINE = "trial", "baseline"

# Small, as each search starts next to its answer, and a run makes about a hundred.
SEARCH_BUDGET = 3_000
# Many variants rest on one search for the rivals' strategy, so that gets this many budgets.
_RIVALS_BUDGETS = 2
# While the rivals learn, closed cards cost this, so what they cost later cannot sway them.
_UNAFFORDABLE = 9_999
# The games that show what is bought, and the copies a game that count as seldom.
_SAMPLE_GAMES, _SELDOM = 200, 0.25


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
            "The rivals adapted to the market from the book, and then player 1 to the rivals, in "
            f"searches of {games:,} games on both sides of each difference."
        )
        return [replace(cell, search_games=games) for cell in cells], method

    def games_needed(self, cell: DeckCell) -> int:
        """The rivals' search is counted with the baseline."""
        limits = cell.setup.buy_limits
        if cell.setup.players[0].gift:
            return 0
        if limits.barred or limits.allowed:
            return cell.search_games
        return cell.search_games * (1 + _RIVALS_BUDGETS) + games_to_meet(cell.setup.resolved())

    def learn(self, grid: Grid[CellSetup], seed: int, pool: Pool, quiet: bool) -> Grid[CellSetup]:
        sizes = list(map(self.games_needed, grid.cells))
        if not quiet:
            say(f"Adapting the bots, in up to {counted(sum(sizes), 'game')}.")
        searches, cells = _Searches(seed, pool), []
        with progress(sum(sizes), quiet) as show:
            for number, cell in enumerate(grid.cells):
                cells.append(with_strategies(cell, searches.strategies(cell)))
                show(sum(sizes[: number + 1]))
        return replace(grid, cells=cells)


_Key = tuple[str, tuple[str, ...]]


def _key(cell: DeckCell) -> _Key:
    """Cells that agree in this share their rivals and their baseline."""
    return cell.stream, cell.setup.buy_limits.closed


@dataclass
class _Searches:
    seed: int
    pool: Pool
    _rivals: dict[_Key, Strategy] = field(default_factory=dict)
    _baselines: dict[_Key, Strategy] = field(default_factory=dict)
    _bought: dict[_Key, set[str]] = field(default_factory=dict)

    def strategies(self, cell: DeckCell) -> list[Strategy]:
        return [self._first_player(cell), *self._all_rivals(cell)]

    def _first_player(self, cell: DeckCell) -> Strategy:
        limits = cell.setup.buy_limits
        if limits.allowed or (limits.barred and limits.barred in self._often_bought(cell)):
            return self._best_reply(cell, limits)
        # There is nothing to adapt to, and another search would only add its variation.
        return without(self._baseline(cell), {limits.barred})

    def _often_bought(self, cell: DeckCell) -> set[str]:
        """Of the cards on player 1's buy list in the baseline."""
        if (key := _key(cell)) not in self._bought:
            baseline = self._baseline(cell)
            prepared = prepare(cell.setup.resolved(), [baseline, *self._all_rivals(cell)])
            # A negative seed, like a search's, so that no figure comes from these games.
            bought = play(prepared, -1 - cell.seed(self.seed), 0, _SAMPLE_GAMES)["bought"]
            listed = (line.card for line in baseline.buy)
            self._bought[key] = {c for c in listed if bought.get(c, 0) >= _SELDOM * _SAMPLE_GAMES}
        return self._bought[key]

    def _all_rivals(self, cell: DeckCell) -> list[Strategy]:
        return [self._rival(cell)] * (len(cell.setup.players) - 1)

    def _rival(self, cell: DeckCell) -> Strategy:
        if (key := _key(cell)) not in self._rivals:
            closed = cell.setup.buy_limits.closed
            prices = {"card": {card: {"cost": _UNAFFORDABLE} for card in closed}}
            setup = lay_over(with_first_player(cell, gift=None), prices).setup.resolved()
            problem, start = Problem([setup], barred=frozenset(closed)), nearest_in_book(setup)
            games = _RIVALS_BUDGETS * cell.search_games + games_to_meet(setup)
            seed = replace(cell, stream=f"{cell.stream}/table").seed(self.seed)
            lesson = Lesson(problem, "table search", start, newcomers_to(start, setup), games, seed)
            self._rivals[key] = self._learn(lesson)
        return self._rivals[key]

    def _baseline(self, cell: DeckCell) -> Strategy:
        """Player 1 plays this with a free card too, as if without it."""
        if (key := _key(cell)) not in self._baselines:
            limits = BuyLimits(closed=cell.setup.buy_limits.closed)
            self._baselines[key] = self._best_reply(with_first_player(cell, gift=None), limits)
        return self._baselines[key]

    def _best_reply(self, cell: DeckCell, limits: BuyLimits) -> Strategy:
        """Player 1 starts from the rivals' strategy, and searches against it."""
        barred = {*limits.closed, limits.barred} - {limits.allowed, ""}
        rivals = dict(enumerate(self._all_rivals(cell), start=1))
        start = Precedent(self._rival(cell), cell.setup.market.keys())
        newcomers = [limits.allowed] if limits.allowed else []
        problem = Problem([cell.setup.resolved()], rivals, frozenset(barred))
        games, seed = cell.search_games, cell.seed(self.seed)
        return self._learn(Lesson(problem, "adapting search", start, newcomers, games, seed))

    def _learn(self, lesson: Lesson) -> Strategy:
        return lesson.recall() or lesson.learn(self.pool, lambda _: None)
