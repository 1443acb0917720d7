"""Resident Evil as a `Game`. The Speed Mini-Game has a set-up and a simulator of its own."""

from collections.abc import Callable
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
from balance.resident_evil.speed.setup import SpeedCellSetup
from balance.resident_evil.speed.simulate import SpeedSimulator
from balance.resident_evil.text import annotations, listing


class DeckSimulator(Simulator):
    """Plays Story, Mercenary, Versus and Outbreak Mode."""

    def __init__(self, setup: CellSetup) -> None:
        self._setup = setup
        self._prepared = simulate.prepare(setup.resolved(), setup.strategies_in_play())

    def load(self, on_compile: Callable[[], None]) -> None:
        kernel().load(on_compile)

    def play(self, seed: int, first: int, count: int) -> Counts:
        return simulate.play(self._prepared, seed, first, count)

    def replay(self, seed: int, number: int) -> list[str]:
        return simulate.replay(self._prepared, seed, number)

    def content(self) -> dict[str, Any]:
        return simulate.describe(self._prepared)

    def annotations(self) -> Annotations:
        return annotations.annotate(self._setup, self._prepared)

    def weaker(self) -> dict[str, Simulator]:
        setup = self._setup
        if setup.bots != {EXPERT} or setup.goal != "clear":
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
