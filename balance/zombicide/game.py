"""Zombicide as a `Game`."""

from balance.core.cells import Grid
from balance.core.game import Game, Simulator
from balance.zombicide import text
from balance.zombicide.content.catalog import make_setup
from balance.zombicide.grid.cells import CellSetup, build_grid
from balance.zombicide.options import ZombicideOptions
from balance.zombicide.simulator.simulate import QuestSimulator


class Zombicide(Game[CellSetup]):
    name = "zombicide"
    setup_type = CellSetup
    example_comparison = "--threats none,ratz"

    def grid(self, options: ZombicideOptions, comparing: bool = False) -> Grid[CellSetup]:
        return build_grid(options)

    def simulator(self, setup: CellSetup) -> Simulator:
        return QuestSimulator(
            make_setup(setup.quest, setup.threats, setup.survivors, setup.bot, setup.rulings)
        )

    def entries(self, kind: str) -> text.Rows:
        return text.rows_of(kind)


GAME = Zombicide()
