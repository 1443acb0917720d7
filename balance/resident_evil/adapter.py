"""Resident Evil behind the interface that a study asks of a game."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

from balance.names import look_up
from balance.resident_evil import reactions
from balance.resident_evil.cells import MAX_ROUNDS
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.schema import Mansion, ModeName
from balance.resident_evil.content.setup import Goal, PlayerSetup, Setup, Teams
from balance.resident_evil.grid import OPTIONS, build_grid
from balance.resident_evil.lookup import build_mansion
from balance.resident_evil.modes import FREE_FOR_ALL, ON, SPEED
from balance.resident_evil.rulings import rulings_at
from balance.resident_evil.speed.setup import SpeedSetup
from balance.study.game import NONE, Cell, Counts, Grid
from balance.study.options import Options

_NO_MANSION = Mansion(slug=NONE, boss=(), cards={})


def build_setup(catalog: Catalog, cell: Cell) -> Setup:
    axes = {axis: str(value) for axis, value in cell.axes.items()}
    return Setup(
        catalog=catalog,
        mansion=_NO_MANSION if axes["mansion"] == NONE else build_mansion(catalog, axes["mansion"]),
        scenario=look_up("scenario", axes["scenario"], catalog.scenarios),
        difficulty=look_up("difficulty", axes["difficulty"], catalog.difficulties),
        players=tuple(PlayerSetup(**player) for player in cell.setup["players"]),
        roster=tuple(cell.setup["roster"]),
        goal=cast(Goal, axes["goal"]),
        round_limit=cell.round_limit or MAX_ROUNDS,
        rulings=rulings_at(axes),
        rotate_seats=cell.setup["rotate_seats"],
        mode=cast(ModeName, axes["mode"]),
        teams=cast(Teams, FREE_FOR_ALL if axes["teams"] == NONE else axes["teams"]),
        skills=axes["skills"] == ON,
        partner=axes["partner"] == ON,
    )


def build_speed_setup(catalog: Catalog, cell: Cell) -> SpeedSetup:
    first, second = (int(cell.axes[axis]) for axis in reactions.AXES)
    return SpeedSetup(
        catalog, tuple(cell.setup["bots"]), (first, second), cell.setup["rotate_seats"]
    )


class _Simulator(Protocol):
    """What both simulate.py modules offer."""

    def prepare(self, setup: Any) -> Any: ...
    def describe(self, prepared: Any) -> dict[str, Any]: ...
    def engine_digest(self) -> str: ...
    def load_engine(self, on_compile: Callable[[], None]) -> None: ...
    def play(self, prepared: Any, seed: int, first: int, count: int) -> Counts: ...
    def replay(self, prepared: Any, seed: int, number: int) -> list[str]: ...


@dataclass(frozen=True)
class _Engine:
    module: str
    build: Callable[[Catalog, Cell], Any]
    games_per_second: tuple[int, int]

    @property
    def simulator(self) -> _Simulator:
        """Imported only now, so that checking input never waits for numba."""
        return cast(_Simulator, import_module(self.module))


_MAIN = _Engine("balance.resident_evil.simulate", build_setup, (1_000, 4_000))
_SPEED = _Engine("balance.resident_evil.speed.simulate", build_speed_setup, (20_000, 80_000))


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

    def grid(self, options: Options) -> Grid:
        return build_grid(load_catalog(), options)

    def games_per_second(self, cell: Cell) -> tuple[int, int]:
        return _engine_of(cell).games_per_second

    def prepare(self, cell: Cell) -> Prepared:
        engine = _engine_of(cell)
        setup = engine.build(load_catalog(), cell)
        return Prepared(engine.simulator, engine.simulator.prepare(setup))

    def describe(self, prepared: Prepared) -> dict[str, Any]:
        return prepared.simulator.describe(prepared.cell)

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
