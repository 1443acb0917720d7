"""The game, for commands that play many small variants of one set-up."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from balance.errors import InputError
from balance.resident_evil.adapter import ResidentEvil
from balance.study.game import Cell, Grid
from balance.study.options import flag


class Holding(ResidentEvil):
    """Unless they adapt, all cells play the strategies of the first.

    In a market that the book lacks, each variant would otherwise search for a strategy of its own.
    """

    def train(self, grid: Grid, seed: int, workers: int, quiet: bool) -> Grid:
        if any(cell.search_games for cell in grid.cells):
            return super().train(grid, seed, workers, quiet)
        trained = super().train(replace(grid, cells=grid.cells[:1]), seed, workers, quiet)
        (first,) = trained.cells
        held = {"strategies": first.setup["strategies"]}
        cells = [replace(cell, setup=cell.setup | held, facts=first.facts) for cell in grid.cells]
        return replace(trained, cells=cells)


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
