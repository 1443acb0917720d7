"""Plans `balance compare`: which cells meet, and on which figure."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any

from balance.commands.compare.options import CompareOptions
from balance.commands.shared.experiment import plan_experiment
from balance.core.cells import NONE, Cell, Grid
from balance.core.experiment import Contrast, can_be_paired
from balance.core.game import Game
from balance.core.scorecard import Figure
from balance.inputs.errors import InputError
from balance.inputs.names import fold, look_up
from balance.runs.plan import Plan, make_plan

MOST_DIFFERENCES = 5_000


@dataclass(frozen=True)
class Group:
    """Cells that differ in one axis, and are each compared with the others."""

    axis: str
    # What they share, of the other axes that vary.
    where: dict[str, str]
    members: list[int]


def plan_comparison(game: Game[Any], options: CompareOptions) -> Plan:
    # The budget is for the comparison's searches, and not for a tuned bot of the grid.
    grid = game.grid(options.without("budget"), comparing=True)
    cells, groups = grid.cells, _groups(grid)
    _check_size(groups, game.example_comparison)
    figure = options.read("figure", partial(_named_figure, cells), None) or _lead(cells)
    contrasts = [contrast for group in groups for contrast in _pairs(group, cells, figure)]
    plan = make_plan(game, options, replace(grid, notes=grid.notes + _unmatched(cells, groups)))
    details = {"groups": list(map(asdict, groups))}
    return plan_experiment(plan, options, cells, contrasts, details=details)


def _groups(grid: Grid) -> list[Group]:
    axes = _free_axes(grid)
    groups = (group for axis in axes for group in _groups_along(axis, axes, grid.cells))
    return [group for group in groups if len(group.members) > 1]


def _free_axes(grid: Grid) -> list[str]:
    """Those that vary, except any that only follow the others, as a default may follow the mode."""
    apart = [axis for axis in grid.legend.apart if axis in grid.cells[0].axes]
    rest = [axis for axis in grid.cells[0].axes if axis not in apart]
    questions = _needed(apart, [], grid.cells)
    free = {*questions, *_needed(rest, questions, grid.cells)}
    return [axis for axis in grid.cells[0].axes if axis in free]


def _needed(axes: list[str], given: list[str], cells: Sequence[Cell]) -> list[str]:
    """The earliest of `axes` that, with those `given`, tell as many cells apart as all do."""

    # Lacking an axis is no choice of the user's, so that alone must not be what tells cells apart.
    usual = {
        axis: next((cell.axes[axis] for cell in cells if cell.axes[axis] != NONE), NONE)
        for axis in (*given, *axes)
    }

    def points(some: list[str]) -> tuple[int, int]:
        names = (*given, *some)
        found = {tuple(cell.axes[axis] for axis in names) for cell in cells}
        filled = {
            tuple(usual[a] if value == NONE else value for a, value in zip(names, p, strict=True))
            for p in found
        }
        return len(found), len(filled)

    needed, most = axes, points(axes)
    for axis in reversed(axes):
        if points(fewer := [other for other in needed if other != axis]) == most:
            needed = fewer
    return needed


def _groups_along(axis: str, axes: list[str], cells: Sequence[Cell]) -> Iterator[Group]:
    """A value whose cells lack one of the other axes is compared at every value of that one."""
    others = [other for other in axes if other != axis]
    places: dict[tuple[str, ...], dict[str | int, int]] = {}
    for number, cell in enumerate(cells):
        place = tuple(str(cell.axes[other]) for other in others)
        places.setdefault(place, {})[cell.axes[axis]] = number
    lacking = [place for place in places if NONE in place]
    for place, own in places.items():
        members = own
        for other in lacking:
            if all(theirs in (ours, NONE) for theirs, ours in zip(other, place, strict=True)):
                members = places[other] | members
        yield Group(axis, dict(zip(others, place, strict=True)), sorted(members.values()))


def _check_size(groups: Sequence[Group], example: str) -> None:
    size = sum(len(group.members) * (len(group.members) - 1) // 2 for group in groups)
    if not size:
        raise InputError(
            f"there is nothing to compare. Give one option two or more values, such as {example}."
        )
    if size > MOST_DIFFERENCES:
        raise InputError(
            f"that makes {size:,} differences, and the limit is {MOST_DIFFERENCES:,}. "
            "Give fewer values, or use: balance sweep"
        )


def _pairs(group: Group, cells: Sequence[Cell], figure: Figure) -> Iterator[Contrast]:
    """The value that was given earlier is the baseline."""
    for baseline, variant in combinations(group.members, 2):
        value, other = (str(cells[number].axes[group.axis]) for number in (variant, baseline))
        labels = {"axis": group.axis, "value": value, "baseline": other, **group.where}
        yield Contrast(variant, baseline, figure.column, labels)


def _unmatched(cells: Sequence[Cell], groups: Sequence[Group]) -> list[str]:
    alone = set(range(len(cells))).difference(*(group.members for group in groups))
    text = (
        f"{len(alone):,} of the set-ups differ from every other in more than one axis, "
        "so they are played but not compared."
    )
    return [text] if alone else []


def _shared_figures(cells: Sequence[Cell]) -> dict[str, Figure]:
    cards = {id(cell.scorecard): cell.scorecard for cell in cells}.values()
    shared = set.intersection(*({figure.column for figure in card.figures} for card in cards))
    return {f.column: f for f in cells[0].scorecard.figures if f.column in shared}


def _named_figure(cells: Sequence[Cell], value: Any) -> Figure:
    shared = _shared_figures(cells)
    usable = {column: figure for column, figure in shared.items() if can_be_paired(figure)}
    everywhere = {figure.column for cell in cells for figure in cell.scorecard.figures}
    for column in everywhere - usable.keys():
        if fold(column) == fold(str(value)):
            why = "is a total or a median" if column in shared else "is not in every set-up"
            raise InputError(f"{column} {why}. Choose from {', '.join(usable)}.")
    return look_up("figure", str(value), usable)


def _lead(cells: Sequence[Cell]) -> Figure:
    """Where the cells lead with different figures, one that a cell puts before the others wins."""
    shared = _shared_figures(cells)
    panels = [cell.scorecard.panels[0].columns for cell in cells]
    leads = {columns[0] for columns in panels}
    usable = [columns for columns in panels if columns[0] in shared]
    if not usable:
        raise InputError(
            "these set-ups have no leading figure in common. Name one with --figure: "
            f"{', '.join(column for column in shared if can_be_paired(shared[column]))}."
        )
    return shared[max(usable, key=lambda columns: len(leads.intersection(columns)))[0]]
