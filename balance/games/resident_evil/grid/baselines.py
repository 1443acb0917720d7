"""Brings the printed game into a comparison of house rules."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from balance.core.cells import NONE, Grid
from balance.games.resident_evil.cell_setup import PRINTED
from balance.games.resident_evil.grid.editions import RULES
from balance.games.resident_evil.grid.piles import ADD, SWAP
from balance.games.resident_evil.grid.settings import SET, assignments
from balance.games.resident_evil.options import ResidentEvilOptions
from balance.inputs.errors import InputError
from balance.inputs.values import texts

Build = Callable[[ResidentEvilOptions], Grid]

_LEFT_OUT = "the printed game is not compared, as it lacks something that these options name."


def with_printed(build: Build, options: ResidentEvilOptions) -> Grid:
    """The printed value comes first on each axis, which makes it the baseline."""
    # Faults are met in the options as they were given, and so are worded as in a sweep.
    grid = build(options)
    notes = []
    if SET in options:
        options = options.changed(SET, lambda value: list(_printed_settings(value)))
        grid = build(options)
    if RULES in options:
        joined = options.changed(RULES, lambda value: [PRINTED, *texts(value)])
        try:
            grid, options = build(joined), joined
        except InputError:
            notes.append(_LEFT_OUT)
    for axis in (SWAP, ADD):
        # The printed game keeps its market if it lacks the new card, and then is there already.
        if all(cell.axes.get(axis, NONE) != NONE for cell in grid.cells):
            options = options.changed(axis.replace("-", "_"), lambda value: [NONE, *texts(value)])
            grid = build(options)
    return replace(grid, notes=grid.notes + notes)


def _printed_settings(value: Any) -> Iterator[str]:
    for target, typed in assignments(value):
        yield f"{target}={','.join([PRINTED, *texts(typed)])}"
