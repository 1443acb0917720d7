"""Plans `balance evolve`: its one set-up, the strategy to start from and the file to write."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from balance.commands.evolve.options import EvolveOptions
from balance.commands.shared.one_setup import one_setup
from balance.inputs.errors import InputError, blame
from balance.inputs.names import fold
from balance.inputs.values import path_of
from balance.resident_evil.bots.defaults import EXPERT, TUNED
from balance.resident_evil.bots.policy.files import for_market, is_file_name, read_strategy, unsold
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.cell_setup import DeckCell
from balance.resident_evil.grid.layout import Defaults
from balance.runs.folder import check_new_file
from balance.runs.pools.backend import Backend, read_backend

SCRATCH = "scratch"


@dataclass(frozen=True)
class EvolutionPlan:
    """A search that is ready to run."""

    options: EvolveOptions
    backend: Backend
    cell: DeckCell
    # "expert", "scratch" or a user's strategy.
    start: str | Strategy
    out: Path
    notes: list[str]


def plan_evolution(options: EvolveOptions) -> EvolutionPlan:
    grid, cell = one_setup(options, Defaults(goal="compete", bots=(TUNED,)))
    if cell.setup.players[0].bot != TUNED:
        raise InputError(
            "evolve searches for player 1's strategy, so it takes no bot for them. "
            "Use --start to begin from a strategy, and --opponent for the others."
        )
    out = options.out_path or Path(f"reports/strategy-{datetime.now():%Y%m%d-%H%M%S}.toml")
    with blame(options.origin("out")):
        if not is_file_name(out.name):
            raise InputError(f"{out} won't do. Give a file's name that ends in .toml.")
        check_new_file(out)
    start, notes = options.read("start", partial(_start, cell), None) or (EXPERT, [])
    return EvolutionPlan(options, read_backend(options), cell, start, out, grid.notes + notes)


def _start(cell: DeckCell, value: Any) -> tuple[str | Strategy, list[str]]:
    """With any notes on it."""
    if fold(str(value)) in (EXPERT, SCRATCH):
        return fold(str(value)), []
    if not is_file_name(str(value)):
        raise InputError(f"{value!r} won't do. Give {EXPERT}, {SCRATCH} or a strategy's file.")
    strategy, absent = for_market(
        read_strategy(path_of(value), cell.setup.catalog), cell.setup.market
    )
    if strategy.random:
        raise InputError(f"{value} plays at random, which no search can improve. Give {SCRATCH}.")
    if absent and not strategy.buy:
        raise InputError(f"none of the cards of {value} is on sale. Change it or --scenario.")
    return strategy, unsold(cell.setup.scenario, absent, str(value))
