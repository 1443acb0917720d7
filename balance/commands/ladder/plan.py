"""Plans `balance ladder`: each bot against each of the others."""

from dataclasses import replace
from functools import partial

from balance.commands.ladder.options import LadderOptions
from balance.core.cells import Cell
from balance.inputs.axes import Choice, keys_of, unnamed
from balance.inputs.errors import InputError
from balance.resident_evil.bots.defaults import USUAL_BOTS
from balance.resident_evil.content.modes import FREE_FOR_ALL
from balance.resident_evil.game import GAME
from balance.resident_evil.grid.layout import Axes, Defaults, build_grid
from balance.runs.plan import Plan, make_plan

# For each axis, the value that makes uneven sides, and what to give in its place.
_UNEVEN = {"players": ("1", "2 to 4"), "teams": ("1v3", f"{FREE_FOR_ALL} or 2v2")}


def plan_ladder(options: LadderOptions) -> Plan:
    round_robin = partial(_round_robin, options)
    grid = build_grid(
        options, Defaults(one_cell=True, goal="compete", bots=USUAL_BOTS, adjust=round_robin)
    )
    bots = list(dict.fromkeys(cell.axes["bot"] for cell in grid.cells))
    cells = [cell for cell in grid.cells if _is_new_pairing(cell, bots)]
    return make_plan(GAME, options, replace(grid, cells=cells))


def _round_robin(options: LadderOptions, given: Axes) -> Axes:
    if len(given["bot"]) < 2:
        raise InputError(f"{options.origin('bot')}: give two or more, such as expert,mine.toml.")
    axes = given | {"opponent": unnamed(keys_of(given["bot"]))}
    for axis, (uneven, fix) in _UNEVEN.items():
        if Choice(uneven, named=True) in given[axis]:
            raise InputError(
                f"{options.origin(axis)}: a ladder needs rivals of one size. Give {fix}."
            )
        axes[axis] = [choice for choice in given[axis] if choice.key != uneven]
    return axes


def _is_new_pairing(cell: Cell, bots: list[str | int]) -> bool:
    """With even sides, A against B is also B against A."""
    order = bots.index(cell.axes["bot"]) - bots.index(cell.axes["opponent"])
    even = cell.axes["players"] == 2 or cell.axes["teams"] == "2v2"
    return order > 0 or (order < 0 and not even)
