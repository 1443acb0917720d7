"""What a command would play."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from balance.core.cells import Grid
from balance.core.experiment import Experiment
from balance.core.game import Game, Learner
from balance.core.record import LEAST_GAMES_FOR_PRECISION
from balance.inputs.errors import InputError, blame
from balance.runs.folder import check_usable
from balance.runs.options import RunOptions
from balance.runs.pools.backend import Backend, read_backend

_DEFAULT_CAP = 1_000_000
# A game of a search takes about as long as this many others.
_COST_OF_LEARNING = 3


@dataclass(frozen=True)
class Plan:
    """A run whose options have all been checked. `dry_run=True` stops here."""

    game: Game[Any] = field(repr=False)
    learner: Learner[Any] = field(repr=False)
    options: RunOptions = field(repr=False)
    backend: Backend
    grid: Grid
    # In each cell. With --precision, the most.
    games: int
    experiment: Experiment | None = None
    # Games of searches that belong to none of the cells.
    further_games: int = 0

    @property
    def total_games(self) -> int:
        return self.games * len(self.grid.cells)

    @cached_property
    def search_games(self) -> int:
        """The most that the bots play while they adapt. What is cached is not played again."""
        return self.learner.games_needed(self.grid.cells) + self.further_games

    @property
    def seconds(self) -> tuple[float, float]:
        """The shortest and the longest likely time to play, without compiling and drawing."""
        fast = slow = 0.0
        games = self.games + _COST_OF_LEARNING * self.search_games / len(self.grid.cells)
        for cell in self.grid.cells:
            slow += games / min(cell.setup.games_per_second)
            fast += games / max(cell.setup.games_per_second)
        return fast / self.backend.workers, slow / self.backend.workers


def make_plan(game: Game[Any], options: RunOptions, grid: Grid) -> Plan:
    with blame(options.origin("out")):
        check_usable(options.out_path)
    return Plan(game, game.learner, options, read_backend(options), grid, _games(options))


def _games(options: RunOptions) -> int:
    if not options.precision:
        return options.games
    if "games" not in options:
        return _DEFAULT_CAP
    if options.games < LEAST_GAMES_FOR_PRECISION:
        raise InputError(
            f"{options.origin('games')}: with --precision this is the most games to play. "
            f"Give {LEAST_GAMES_FOR_PRECISION:,} or more, or remove one of the two."
        )
    return options.games
