"""Zombicide as a `Game`."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from balance.compiled.kernel import digest_of
from balance.core.cells import Counts, Grid
from balance.core.game import Game, Simulator
from balance.core.record import Annotations, Brief
from balance.games.zombicide import listing, simulate
from balance.games.zombicide.content.catalog import make_setup, rulings
from balance.games.zombicide.grid import BOTS, CellSetup, build_grid
from balance.games.zombicide.kernel import kernel
from balance.games.zombicide.options import ZombicideOptions


class QuestSimulator(Simulator):
    def __init__(self, setup: CellSetup) -> None:
        self._setup = setup
        self._prepared = simulate.prepare(
            make_setup(setup.quest, setup.threats, setup.survivors, setup.bot, setup.rulings)
        )

    def load(self, on_compile: Callable[[], None]) -> None:
        kernel().load(on_compile)

    def play(self, seed: int, first: int, count: int) -> Counts:
        return simulate.play(self._prepared, seed, first, count)

    def replay(self, seed: int, number: int) -> list[str]:
        return simulate.replay(self._prepared, seed, number)

    def content(self) -> dict[str, Any]:
        return simulate.describe(self._prepared)

    def annotations(self) -> Annotations:
        in_play = ("", self._setup.quest, *self._setup.threats)
        doubts = {name: each.about for name, each in rulings().items() if each.bears_on in in_play}
        return Annotations(doubts=doubts)

    def brief(self) -> Brief:
        setup = self._setup
        facts = {
            "Boxes": "Black Plague, No Rest for the Wicked" if setup.threats else "Black Plague"
        }
        if rating := self._prepared.setup.quest.rating:
            facts["Rated"] = rating
        return Brief(facts, {setup.bot: list(BOTS[setup.bot])})


class Zombicide(Game[CellSetup]):
    name = "zombicide"
    setup_type = CellSetup
    example_comparison = "--threats none,ratz"

    def grid(self, options: ZombicideOptions, comparing: bool = False) -> Grid[CellSetup]:
        return build_grid(options)

    def simulator(self, setup: CellSetup) -> Simulator:
        return QuestSimulator(setup)

    def engine_digest(self) -> str:
        return _digest()

    def entries(self, kind: str) -> listing.Rows:
        return listing.rows_of(kind)


@cache
def _digest() -> str:
    return digest_of(Path(__file__).parent.rglob("*.py"))


GAME = Zombicide()
