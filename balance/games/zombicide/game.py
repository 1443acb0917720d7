"""Zombicide behind the interface that a study asks of a game."""

from collections.abc import Callable, Sequence
from typing import Any

from balance.core.game import Annotations, Brief, Cell, Counts, Grid
from balance.core.pool import Pool
from balance.games.zombicide import kernel, simulate
from balance.games.zombicide.content.catalog import rulings
from balance.games.zombicide.grid import BOTS, OPTIONS, build_grid, setup_of
from balance.games.zombicide.simulate import Prepared
from balance.inputs.errors import InputError
from balance.inputs.options import Options


class Zombicide:
    name = "zombicide"
    options: tuple[str, ...] = OPTIONS
    example_comparison = "--threats none,ratz"

    def grid(self, options: Options) -> Grid:
        return build_grid(options)

    def games_per_second(self, cell: Cell) -> tuple[int, int]:
        return 2_000, 8_000

    def games_to_train(self, cell: Cell) -> int:
        return 0

    def coach(self, cells: Sequence[Cell], options: Options, adapt: bool) -> tuple[list[Cell], str]:
        if adapt:
            raise InputError("--adapt: the Zombicide bots search for no strategy. Remove it.")
        return list(cells), "Each bot plays by the same preferences in every set-up."

    def train(self, grid: Grid, seed: int, pool: Pool, quiet: bool) -> Grid:
        return grid

    def prepare(self, cell: Cell) -> Prepared:
        return simulate.prepare(setup_of(cell))

    def describe(self, prepared: Prepared) -> dict[str, Any]:
        return simulate.describe(prepared)

    def annotate(self, cell: Cell, prepared: Prepared) -> Annotations:
        in_play = ("", cell.setup["quest"], *prepared.setup.threats)
        doubts = {name: each.about for name, each in rulings().items() if each.bears_on in in_play}
        return Annotations(doubts=doubts)

    def brief(self, cell: Cell, prepared: Prepared) -> Brief:
        setup, bot = prepared.setup, str(cell.axes["bot"])
        facts = {"Boxes": "Black Plague" + ", No Rest for the Wicked" * bool(setup.threats)}
        if setup.quest.rating:
            facts["Rated"] = setup.quest.rating
        return Brief(facts, {bot: list(BOTS[bot])})

    def engine_digest(self, cells: Sequence[Cell]) -> str:
        return kernel.engine_digest()

    def load_engine(self, cells: Sequence[Cell], on_compile: Callable[[], None]) -> None:
        kernel.kernel().load(on_compile)

    def play(self, prepared: Prepared, seed: int, first: int, count: int) -> Counts:
        return simulate.play(prepared, seed, first, count)

    def replay(self, prepared: Prepared, seed: int, number: int) -> list[str]:
        return simulate.replay(prepared, seed, number)
