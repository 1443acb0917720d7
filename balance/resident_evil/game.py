"""Resident Evil as a `Game`. The Speed Mini-Game has a set-up and a simulator of its own."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from balance.core.cells import Counts, Grid
from balance.core.game import Game, Simulator
from balance.core.record import Annotations, Brief
from balance.resident_evil.bots.defaults import CASUAL, EXPERT, SKILLED
from balance.resident_evil.cell_setup import CellSetup
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.grid.house_rule_axes import with_printed
from balance.resident_evil.grid.layout import Defaults, build_grid
from balance.resident_evil.learning.learner import ModelLearner, playing_as
from balance.resident_evil.options import ResidentEvilOptions
from balance.resident_evil.simulator import simulate
from balance.resident_evil.simulator.kernel import kernel
from balance.resident_evil.simulator.summary import story_of
from balance.resident_evil.speed.setup import SpeedCellSetup
from balance.resident_evil.speed.simulate import SpeedSimulator
from balance.resident_evil.stepping import own_bots
from balance.resident_evil.stepping.cards import Cards
from balance.resident_evil.stepping.explaining import explained
from balance.resident_evil.stepping.stepper import Stepper
from balance.resident_evil.text import annotations, listing


class DeckSimulator(Simulator):
    """Plays Story, Mercenary, Versus and Outbreak Mode."""

    def __init__(self, setup: CellSetup) -> None:
        self._setup = setup
        self._prepared = simulate.prepare(setup.resolved(), setup.strategies_in_play())
        self.cards, self.answerers = Cards(self._prepared), own_bots.calling(setup)

    def load(self, on_compile: Callable[[], None]) -> None:
        kernel().load(on_compile)

    def play(self, seed: int, first: int, count: int) -> Counts:
        if self._setup.own_bots:
            return own_bots.play(self.cards, self.answerers, seed, first, count)
        return simulate.play(self._prepared, seed, first, count)

    def finished(self, seed: int, number: int) -> Stepper:
        return next(own_bots.finished_games(self.cards, self.answerers, seed, number, 1))

    def replay(self, seed: int, number: int) -> list[str]:
        return story_of(self.finished(seed, number).job, self._prepared.cards, self._prepared.setup)

    def explain(self, seed: int, number: int) -> list[str]:
        return explained(self.cards, self.answerers, seed, number)

    def single_games(self, seed: int, first: int, count: int) -> list[dict[str, Any]]:
        games = own_bots.finished_games(self.cards, self.answerers, seed, first, count)
        return [ended.outcome.row() for ended in games]

    def following(self, own_answers: Mapping[str, int]) -> Simulator:
        follower = copy(self)
        follower.answerers = own_bots.from_stored(self._setup, own_answers)
        return follower

    def content(self) -> dict[str, Any]:
        return simulate.describe(self._prepared)

    def annotations(self) -> Annotations:
        return annotations.annotate(self._setup, self._prepared)

    def weaker(self) -> dict[str, Simulator]:
        setup = self._setup
        if setup.bots != {EXPERT} or setup.own_bots or setup.goal != "clear":
            return {}
        return {
            bot: DeckSimulator(replace(setup, strategies=tuple(playing_as(bot, setup.strategies))))
            for bot in (SKILLED, CASUAL)
        }

    def brief(self) -> Brief:
        # It loads SciPy, which would delay the refusal of bad input.
        from balance.resident_evil.learning.advice import advice_from

        return annotations.brief(self._setup, self._prepared, partial(advice_from, self._prepared))


class ResidentEvil(Game[CellSetup | SpeedCellSetup]):
    name = "resident-evil"
    setup_type = CellSetup | SpeedCellSetup
    example_comparison = "--difficulty normal,hard, or give --rules FILE"
    learner = ModelLearner()

    def grid(self, options: ResidentEvilOptions, comparing: bool = False) -> Grid:
        build = partial(build_grid, defaults=Defaults(one_cell=comparing))
        return with_printed(build, options) if comparing else build(options)

    def simulator(self, setup: CellSetup | SpeedCellSetup) -> Simulator:
        if isinstance(setup, CellSetup):
            return DeckSimulator(setup)
        return SpeedSimulator(setup.resolved())

    def entries(self, kind: str) -> listing.Rows:
        return listing.rows_of(load_catalog(), kind)


GAME = ResidentEvil()
