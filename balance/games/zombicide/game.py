"""Zombicide as a `Game`."""

from functools import cache
from pathlib import Path

from balance.compiled.kernel import digest_of
from balance.core.cells import Grid
from balance.core.game import Game, Simulator
from balance.games.zombicide import text
from balance.games.zombicide.content.catalog import make_setup
from balance.games.zombicide.grid.cells import CellSetup, build_grid
from balance.games.zombicide.options import ZombicideOptions
from balance.games.zombicide.simulator.simulate import QuestSimulator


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

    def engine_digest(self) -> str:
        return _digest()

    def entries(self, kind: str) -> text.Rows:
        return text.rows_of(kind)


@cache
def _digest() -> str:
    return digest_of(Path(__file__).parent.rglob("*.py"))


GAME = Zombicide()
