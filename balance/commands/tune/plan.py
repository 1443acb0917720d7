"""Plans `balance tune`: the set-up, the target and a cell for each candidate."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from balance.commands.shared.one_setup import one_setup, without_charts
from balance.commands.shared.options import ExperimentOptions
from balance.commands.tune.options import TuneOptions
from balance.commands.tune.ranges import read_ranges
from balance.commands.tune.target import (
    FAIR,
    Parameter,
    Target,
    figure_to_tune,
    split_target,
    target_number,
)
from balance.core.cells import Cell, Grid
from balance.inputs.errors import InputError, blame
from balance.inputs.names import fold
from balance.inputs.options import Options
from balance.resident_evil.cell_setup import DeckCell
from balance.resident_evil.content.card_names import card_labels
from balance.resident_evil.game import GAME
from balance.resident_evil.grid.in_play import Presence, refuse_absent
from balance.resident_evil.grid.layout import Defaults, changes_a_character
from balance.resident_evil.grid.scorecards import with_card_counts
from balance.resident_evil.grid.set_axes import SET
from balance.resident_evil.grid.settings import ROUNDS, Setting, with_setting
from balance.runs.folder import check_new_file
from balance.runs.plan import Plan, make_plan

MOST_CANDIDATES = 400

_SHARE, _FIRST_SHARE = "share", "player_1_share"
_EXAMPLE = '--set "Red Executioner.health=60..120" --target win_rate=0.6'


@dataclass(frozen=True)
class TuningPlan:
    """A search that is ready to play. Each cell has an axis for each number that is tuned."""

    plan: Plan
    options: ExperimentOptions
    aim: Target
    dials: list[Parameter]
    start: Cell
    candidates: list[Cell]
    save: Path | None = None

    def values_in(self, cell: Cell) -> list[int]:
        return [int(cell.axes[parameter.axis]) for parameter in self.dials]


def plan_tuning(options: TuneOptions) -> TuningPlan:
    if not (SET in options or ROUNDS in options) or "target" not in options:
        raise InputError(f"say what to change, and what to reach. For example: {_EXAMPLE}")
    name, value = options.read("target", split_target, ("", ""))
    # A share means little unless the bots play for it.
    goal = "compete" if fold(name).endswith(_SHARE) else None
    grid, cell = _one_setup(options, Defaults(goal=goal))
    dials, start, candidates = _candidates(cell, options)
    if any(map(changes_a_character, candidates)):
        grid, cell = _one_setup(options, Defaults(goal=goal, even_deal=True))
        dials, start, candidates = _candidates(cell, options)
    with blame(options.origin("target")):
        aim = _target(cell, name, value)
    save = options.read("save", partial(_new_file, options.out_path), None)
    # A caption need not name a number that stayed as it was.
    usual = grid.legend.unremarkable | {parameter.axis: str(parameter.start) for parameter in dials}
    plan = make_plan(GAME, options, replace(grid, legend=replace(grid.legend, unremarkable=usual)))
    return TuningPlan(plan, options, aim, dials, start, candidates, save)


def _one_setup(options: TuneOptions, defaults: Defaults) -> tuple[Grid, DeckCell]:
    grid, cell = one_setup(options.without(SET, ROUNDS, "budget"), defaults)
    return grid, without_charts(cell)


def _target(cell: DeckCell, name: str, value: str) -> Target:
    figure = figure_to_tune(cell.scorecard, _FIRST_SHARE if fold(name) == _SHARE else name)
    first, *rivals = cell.setup.players
    if figure.column == _FIRST_SHARE and rivals and all(rival == first for rival in rivals):
        raise InputError("the players are all alike. Say whose share, with --character NAME.")
    if fold(value) != FAIR:
        return Target(figure.column, target_number(figure, value))
    place = figure.column.partition("_")[0]
    if figure.kind != _SHARE or place not in ("player", "seat", "team"):
        raise InputError(f"only a win share can be fair. Give {figure.column} a number.")
    return Target(figure.column, None, "fair_team_share" if place == "team" else "fair_share")


def _candidates(cell: DeckCell, options: Options) -> tuple[list[Parameter], Cell, list[Cell]]:
    """The numbers to tune, the cell that they start from, and a cell for each combination."""
    catalog, present = cell.setup.catalog, Presence().at(cell)
    asked = read_ranges(options, cell, {key for _, key in present})
    dials = {setting: each for setting, each in asked.items() if len(each.values) > 1}
    with blame(options.origin(SET)):
        refuse_absent([thing for setting in asked for thing in setting.needs], present, catalog)
        _check_size(list(dials.values()))
        start = _with_card_counts(cell, asked)
        candidates = [start]
        for setting, parameter in asked.items():
            candidates = _with_values(candidates, setting, parameter.values)
            # A number with one value is a house rule like any other.
            first = [parameter.start] if setting in dials else parameter.values
            (start,) = _with_values([start], setting, first)
    return list(dials.values()), start, candidates


def _with_values(cells: list[Cell], setting: Setting, values: list[int]) -> list[Cell]:
    return with_setting(cells, setting, {value: value for value in values})


def _check_size(dials: list[Parameter]) -> None:
    if not dials:
        raise InputError(f"give a number a range to search. For example: {_EXAMPLE}")
    if (size := math.prod(len(parameter.values) for parameter in dials)) > MOST_CANDIDATES:
        raise InputError(
            f"that makes {size:,} candidates, and the limit is {MOST_CANDIDATES}. "
            "Narrow a range, or give it a longer step, such as 60..120:20."
        )


def _with_card_counts(cell: DeckCell, asked: Mapping[Setting, Parameter]) -> Cell:
    """With how often the tuned cards were bought and used, unless house rules count some."""
    if any(table.name == "changes" for table in cell.scorecard.tables):
        return cell
    names = card_labels(cell.setup.catalog, (s.key for s in asked if s.part == "card"))
    return replace(cell, scorecard=with_card_counts(cell.scorecard, names, tuple(names)))


def _new_file(out: Path | None, path: Path) -> Path:
    if path.suffix.lower() != ".toml" or path == out:
        raise InputError(f"{str(path)!r} won't do. Name a new file that ends in .toml.")
    check_new_file(path)
    return path
