"""For commands that play many small variants of one set-up."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from balance.errors import InputError
from balance.resident_evil.bots.strategies.book import market_of
from balance.resident_evil.content.schema import Card
from balance.resident_evil.setups import catalog_of
from balance.study.game import Cell
from balance.study.options import flag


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


def on_sale(cell: Cell) -> dict[str, Card]:
    catalog = catalog_of(cell)
    return market_of(catalog, catalog.scenarios[str(cell.axes["scenario"])])


def without_charts(cell: Cell) -> Cell:
    """A sweep's charts would average over variants that nobody plays."""
    return replace(cell, scorecard=replace(cell.scorecard, charts=()))
