"""For the commands that play variants of one set-up of Resident Evil."""

from collections.abc import Collection
from dataclasses import replace

from balance.commands.shared.options import ResidentEvilCommandOptions
from balance.core.cells import Grid
from balance.inputs.errors import InputError
from balance.inputs.options import flag
from balance.resident_evil.cell_setup import DeckCell
from balance.resident_evil.content.modes import FREE_FOR_ALL, MODES
from balance.resident_evil.grid.layout import Axes, Defaults, build_grid


def one_setup(
    options: ResidentEvilCommandOptions, defaults: Defaults, free: Collection[str] = ()
) -> tuple[Grid, DeckCell]:
    """The grid and its first cell. Only the axes in `free` may vary."""

    def check_mode(axes: Axes) -> Axes:
        if len(axes["mode"]) > 1:
            raise _several("mode", options)
        if not MODES[axes["mode"][0].key].has_decks:
            raise InputError(
                f"{options.origin('mode')}: the Speed Mini-Game is always played as printed, with "
                "no market and no characters. Choose another mode."
            )
        return axes

    grid = build_grid(options, replace(defaults, one_cell=True, adjust=check_mode))
    for axis in grid.cells[0].axes:
        if axis not in free and len({cell.axes[axis] for cell in grid.cells}) > 1:
            raise _several(axis, options)
    return grid, grid.cells[0]


def _several(axis: str, options: ResidentEvilCommandOptions) -> InputError:
    option = f"--set {axis}" if "." in axis else flag(axis)
    return InputError(
        f"{option}: balance {options.command} plays one set-up. Give one value, and run it again "
        "for each of the others."
    )


def check_has_rivals(cell: DeckCell, options: ResidentEvilCommandOptions) -> None:
    measure = f"balance {options.command} measures one player's share of wins"
    if len(cell.setup.players) == 1:
        raise InputError(f"{options.origin('players')}: {measure}, so give 2 to 4.")
    if cell.setup.teams != FREE_FOR_ALL:
        raise InputError(f"{options.origin('teams')}: {measure}, so give {FREE_FOR_ALL}.")


def without_charts(cell: DeckCell) -> DeckCell:
    """A sweep's charts would average over variants that nobody plays."""
    return replace(cell, scorecard=replace(cell.scorecard, charts=()))
