"""The terms on which player 1 and the rivals play one variant of a set-up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.commands.shared.market_learner import BASELINE, TABLE_BUDGETS, TRIAL, terms_of
from balance.commands.shared.one_setup import check_one_setup
from balance.core.game import NONE, Cell, Grid
from balance.core.pool import Pool
from balance.core.scorecard import Panel
from balance.games.resident_evil.bots import LEAST_BUDGET, MOST_BUDGET
from balance.games.resident_evil.bots.policy.book import games_to_meet
from balance.games.resident_evil.cell_setup import build_setup
from balance.games.resident_evil.content.modes import FREE_FOR_ALL, SPEED
from balance.games.resident_evil.game import ResidentEvil
from balance.games.resident_evil.grid.layout import OPTIONS, Defaults
from balance.inputs.errors import InputError
from balance.inputs.options import Options, whole_number
from balance.runs.plan import Plan, make_plan
from balance.runs.progress import counted, progress, say

SHARE = "player_1_share"
# Small, as each search starts next to its answer, and a run makes about a hundred.
SEARCH_BUDGET = 3_000
# Experts compete on equal terms, in every seat.
_FIXED = ("bot", "opponent", "goal", "seat", "rotate_seats", "reaction", "rival_reaction")
_OWN = ("margin", "searches", "budget")


class MarketGame(ResidentEvil):
    options = tuple(name for name in OPTIONS if name not in _FIXED)

    def __init__(self) -> None:
        super().__init__(Defaults(one_cell=True, goal="compete"))

    def coach(self, cells: Sequence[Cell], options: Options, adapt: bool) -> tuple[list[Cell], str]:
        budget = options.read("budget", whole_number(LEAST_BUDGET, MOST_BUDGET), SEARCH_BUDGET)
        method = (
            "The table adapted to the market from the book, and then player 1 to the table, in "
            f"searches of {budget:,} games on both sides of each difference."
        )
        return [replace(cell, search_games=budget) for cell in cells], method

    def games_to_train(self, cell: Cell) -> int:
        """A baseline also answers for its table's search."""
        terms = terms_of(cell) if cell.search_games else None
        if not terms or terms.gift:
            return 0
        if terms.barred or terms.allowed:
            return cell.search_games
        return cell.search_games * (1 + TABLE_BUDGETS) + games_to_meet(build_setup(cell))

    def train(self, grid: Grid, seed: int, pool: Pool, quiet: bool) -> Grid:
        from balance.commands.shared.market_learner import School
        from balance.games.resident_evil.learning.learner import with_strategies

        sizes = list(map(self.games_to_train, grid.cells))
        if not quiet:
            say(f"Adapting the bots, in up to {counted(sum(sizes), 'game')}.")
        cells: list[Cell] = []
        with progress(sum(sizes), quiet) as show:
            school = School(seed, pool)
            for number, cell in enumerate(grid.cells):
                cells.append(with_strategies(cell, school.strategies(cell)))
                show(sum(sizes[: number + 1]))
        return replace(grid, cells=cells)


def plan_one_cell(
    game: MarketGame,
    study: Path | None,
    flags: Mapping[str, Any],
    name: str,
    games: int,
    own: Sequence[str] = (),
) -> tuple[Plan, Cell]:
    plan = make_plan(game, study, flags, name=name, games=games, own=(*_OWN, *own))
    _check(plan.grid.cells, name)
    (cell,) = plan.grid.cells
    # The command's own plot answers its question, and the usual charts would only bury that.
    shares = Panel("Win shares (%)", (SHARE,), fair="fair_share")
    panels = (shares, *cell.scorecard.panels[1:])
    scorecard = replace(cell.scorecard, panels=panels, charts=(), asides=())
    legend = plan.grid.legend
    legend = replace(legend, unremarkable=legend.unremarkable | {TRIAL: BASELINE})
    plan = replace(plan, grid=replace(plan.grid, legend=legend))
    return plan, replace(cell, scorecard=scorecard)


def _check(cells: Sequence[Cell], command: str) -> None:
    check_one_setup(cells, command)
    axes = cells[0].axes
    if axes["mode"] == SPEED:
        raise InputError("--mode: the Speed Mini-Game has no market. Give another mode.")
    if axes["players"] == 1:
        raise InputError("--players: a card's worth is a share of wins, so give 2 to 4.")
    if axes["teams"] not in (NONE, FREE_FOR_ALL):
        raise InputError(f"--teams: {command} measures one player's share. Give {FREE_FOR_ALL}.")
