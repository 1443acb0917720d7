"""Resident Evil behind the interface that a study asks of a game."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from typing import Any, Protocol, cast

from balance.core.game import Annotations, Brief, Cell, Counts, Grid
from balance.core.pool import Pool
from balance.games.resident_evil.bots.policy.strategy import Strategy
from balance.games.resident_evil.cell_setup import build_setup, build_speed_setup, strategies_of
from balance.games.resident_evil.content.catalog import load_catalog
from balance.games.resident_evil.content.modes import SPEED
from balance.games.resident_evil.content.setup import Setup
from balance.games.resident_evil.grid.baselines import with_printed
from balance.games.resident_evil.grid.layout import OPTIONS, Defaults, build_grid
from balance.games.resident_evil.learning import learner
from balance.games.resident_evil.speed.setup import SpeedSetup
from balance.games.resident_evil.text import annotations
from balance.inputs.options import Options


class _Simulator(Protocol):
    """What both simulate.py modules offer."""

    def prepare(self, *arguments: Any) -> Any: ...
    def describe(self, prepared: Any) -> dict[str, Any]: ...
    def engine_digest(self) -> str: ...
    def load_engine(self, on_compile: Callable[[], None]) -> None: ...
    def play(self, prepared: Any, seed: int, first: int, count: int) -> Counts: ...
    def replay(self, prepared: Any, seed: int, number: int) -> list[str]: ...


@dataclass(frozen=True)
class _Engine:
    module: str
    # The arguments of the simulator's `prepare`.
    build: Callable[[Cell], tuple[Any, ...]]
    games_per_second: tuple[int, int]

    @property
    def simulator(self) -> _Simulator:
        """Imported only now, so that checking input never waits for numba."""
        return cast(_Simulator, import_module(self.module))


def _main_arguments(cell: Cell) -> tuple[Setup, list[Strategy]]:
    return build_setup(cell), strategies_of(cell)


def _speed_arguments(cell: Cell) -> tuple[SpeedSetup]:
    return (build_speed_setup(cell),)


_MAIN = _Engine("balance.games.resident_evil.simulator.simulate", _main_arguments, (1_500, 8_000))
_SPEED = _Engine("balance.games.resident_evil.speed.simulate", _speed_arguments, (20_000, 80_000))


@dataclass(frozen=True)
class Prepared:
    simulator: _Simulator
    cell: Any


def _engine_of(cell: Cell) -> _Engine:
    return _SPEED if cell.axes["mode"] == SPEED else _MAIN


def _simulators(cells: Sequence[Cell]) -> list[_Simulator]:
    used = set(map(_engine_of, cells))
    return [engine.simulator for engine in (_MAIN, _SPEED) if engine in used]


class ResidentEvil:
    """The Speed Mini-Game has an engine of its own, and a run loads only what it plays on."""

    name = "resident-evil"
    options: tuple[str, ...] = OPTIONS
    example_comparison = "--difficulty normal,hard, or give --rules FILE"

    def __init__(self, defaults: Defaults | None = None, *, adds_printed: bool = False) -> None:
        """With `adds_printed`, the printed game joins any house rules in the grid."""
        self._defaults = defaults or Defaults()
        self._adds_printed = adds_printed

    def grid(self, options: Options) -> Grid:
        build = partial(build_grid, load_catalog(), defaults=self._defaults)
        return with_printed(build, options) if self._adds_printed else build(options)

    def games_per_second(self, cell: Cell) -> tuple[int, int]:
        return _engine_of(cell).games_per_second

    def games_to_train(self, cell: Cell) -> int:
        return cell.search_games or int(cell.setup.get("budget", 0))

    def coach(self, cells: Sequence[Cell], options: Options, adapt: bool) -> tuple[list[Cell], str]:
        return learner.coach(cells, options, adapt)

    def train(self, grid: Grid, seed: int, pool: Pool, quiet: bool) -> Grid:
        from balance.games.resident_evil.learning.learner import train_grid

        return train_grid(grid, seed, pool, quiet)

    def prepare(self, cell: Cell) -> Prepared:
        engine = _engine_of(cell)
        return Prepared(engine.simulator, engine.simulator.prepare(*engine.build(cell)))

    def describe(self, prepared: Prepared) -> dict[str, Any]:
        return prepared.simulator.describe(prepared.cell)

    def annotate(self, cell: Cell, prepared: Prepared) -> Annotations:
        return annotations.annotate(cell, prepared.cell)

    def brief(self, cell: Cell, prepared: Prepared) -> Brief:
        return annotations.brief(cell, prepared.cell)

    def engine_digest(self, cells: Sequence[Cell]) -> str:
        digests = [simulator.engine_digest() for simulator in _simulators(cells)]
        if len(digests) == 1:
            return digests[0]
        return hashlib.sha256("".join(digests).encode()).hexdigest()

    def load_engine(self, cells: Sequence[Cell], on_compile: Callable[[], None]) -> None:
        only_once = cache(on_compile)
        for simulator in _simulators(cells):
            simulator.load_engine(only_once)

    def play(self, prepared: Prepared, seed: int, first: int, count: int) -> Counts:
        return prepared.simulator.play(prepared.cell, seed, first, count)

    def replay(self, prepared: Prepared, seed: int, number: int) -> list[str]:
        return prepared.simulator.replay(prepared.cell, seed, number)
