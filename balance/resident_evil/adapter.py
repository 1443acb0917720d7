"""Resident Evil behind the interface that a study asks of a game."""

from collections.abc import Callable
from typing import Any, cast

from balance.names import look_up
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.setup import Goal, PlayerSetup, Setup
from balance.resident_evil.grid import OPTIONS, build_grid
from balance.resident_evil.lookup import build_mansion
from balance.resident_evil.rulings import rulings_at
from balance.study.game import Cell, Counts, Grid
from balance.study.options import Options


def build_setup(catalog: Catalog, cell: Cell) -> Setup:
    return Setup(
        catalog=catalog,
        mansion=build_mansion(catalog, str(cell.axes["mansion"])),
        scenario=look_up("scenario", str(cell.axes["scenario"]), catalog.scenarios),
        difficulty=look_up("difficulty", str(cell.axes["difficulty"]), catalog.difficulties),
        players=tuple(PlayerSetup(**player) for player in cell.setup["players"]),
        roster=tuple(cell.setup["roster"]),
        goal=cast(Goal, cell.axes["goal"]),
        round_limit=cell.round_limit,
        rulings=rulings_at(cell.axes),
        rotate_seats=cell.setup["rotate_seats"],
    )


class ResidentEvil:
    """Each method imports the engine itself, so that checking input never waits for numba."""

    name = "resident-evil"
    options: tuple[str, ...] = OPTIONS
    games_per_second = (1_000, 4_000)

    def grid(self, options: Options) -> Grid:
        return build_grid(load_catalog(), options)

    def prepare(self, cell: Cell) -> Any:
        from balance.resident_evil import simulate

        return simulate.prepare(build_setup(load_catalog(), cell))

    def describe(self, prepared: Any) -> dict[str, Any]:
        from balance.resident_evil import simulate

        return simulate.describe(prepared)

    def engine_digest(self) -> str:
        from balance.resident_evil import simulate

        return simulate.engine_digest()

    def load_engine(self, on_compile: Callable[[], None]) -> None:
        from balance.resident_evil import simulate

        simulate.load_engine(on_compile)

    def play(self, prepared: Any, seed: int, first: int, count: int) -> Counts:
        from balance.resident_evil import simulate

        return simulate.play(prepared, seed, first, count)

    def replay(self, prepared: Any, seed: int, number: int) -> list[str]:
        from balance.resident_evil import simulate

        return simulate.replay(prepared, seed, number)
