"""For commands that play many small variants of one set-up."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from balance.core.game import Cell
from balance.inputs.errors import InputError
from balance.inputs.options import flag


def check_one_setup(cells: Sequence[Cell], command: str, free: Collection[str] = ()) -> None:
    """Only the axes in `free` may vary."""
    # The mode comes first, as other axes follow it.
    for axis in ("mode", *cells[0].axes):
        if axis not in free and len({cell.axes[axis] for cell in cells}) > 1:
            option = f"--set {axis}" if "." in axis else flag(axis)
            raise InputError(
                f"{option}: balance {command} plays one set-up. Give one value, and run it "
                "again for each of the others."
            )


def without_charts(cell: Cell) -> Cell:
    """A sweep's charts would average over variants that nobody plays."""
    return replace(cell, scorecard=replace(cell.scorecard, charts=()))
