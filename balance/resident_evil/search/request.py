"""Reads and checks the options of `balance evolve`."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from balance.errors import InputError
from balance.names import fold
from balance.resident_evil.adapter import ResidentEvil
from balance.resident_evil.bots import EXPERT, TUNED
from balance.resident_evil.bots.strategies.files import (
    for_market,
    is_file_name,
    read_strategy,
    unsold,
)
from balance.resident_evil.bots.strategies.strategy import Strategy
from balance.resident_evil.grid import Defaults
from balance.resident_evil.modes import SPEED
from balance.resident_evil.one_setup import check_one_setup, on_sale
from balance.resident_evil.setups import catalog_of
from balance.study.folder import check_new_file
from balance.study.game import Cell
from balance.study.options import blame, path_of
from balance.study.plan import Plan, make_plan

SCRATCH = "scratch"
SCORING_GAMES = 4_000


@dataclass(frozen=True)
class Request:
    """A search that is ready to run."""

    plan: Plan
    # "expert", "scratch" or a user's strategy.
    start: str | Strategy
    out: Path
    notes: list[str]

    @property
    def cell(self) -> Cell:
        return self.plan.grid.cells[0]


def read_request(study: Path | None, flags: Mapping[str, Any]) -> Request:
    """Checks everything, and compiles nothing."""
    game = ResidentEvil(Defaults(one_cell=True, goal="compete", bots=(TUNED,)))
    plan = make_plan(
        game, study, flags, name="evolve", games=SCORING_GAMES, keeps_a_run=False, own=("start",)
    )
    cell = _only_cell(plan)
    game.prepare(cell)
    out = plan.out or Path(f"reports/strategy-{datetime.now():%Y%m%d-%H%M%S}.toml")
    with blame(plan.options.origin("out")):
        if not is_file_name(out.name):
            raise InputError(f"{out} won't do. Give a file's name that ends in .toml.")
        check_new_file(out)
    start, notes = plan.options.read("start", partial(_start, cell), None) or (EXPERT, [])
    return Request(plan, start, out, notes)


def _only_cell(plan: Plan) -> Cell:
    check_one_setup(plan.grid.cells, "evolve")
    cell = plan.grid.cells[0]
    if cell.axes["mode"] == SPEED:
        raise InputError("--mode: nobody buys cards in the Speed Mini-Game. Choose another mode.")
    if cell.setup["players"][0]["bot"] != TUNED:
        raise InputError(
            "evolve searches for player 1's strategy, so it takes no bot for them. "
            "Use --start to begin from a strategy, and --opponent for the others."
        )
    return cell


def _start(cell: Cell, value: Any) -> tuple[str | Strategy, list[str]]:
    """With any notes on it."""
    if fold(str(value)) in (EXPERT, SCRATCH):
        return fold(str(value)), []
    if not is_file_name(str(value)):
        raise InputError(f"{value!r} won't do. Give {EXPERT}, {SCRATCH} or a strategy's file.")
    strategy, absent = for_market(read_strategy(path_of(value), catalog_of(cell)), on_sale(cell))
    if strategy.random:
        raise InputError(f"{value} plays at random, which no search can improve. Give {SCRATCH}.")
    if absent and not strategy.buy:
        raise InputError(f"none of the cards of {value} is on sale. Change it or --scenario.")
    return strategy, unsold(str(cell.axes["scenario"]), absent, str(value))
