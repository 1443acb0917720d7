"""Reads the options of `balance tune`, carries it out, and writes its answer as house rules."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from balance.commands.shared import experiment
from balance.commands.shared.one_setup import check_one_setup, without_charts
from balance.commands.tune.ranges import read_ranges
from balance.commands.tune.search import DEFAULT_GAMES, Request, confirmation, run_search
from balance.commands.tune.target import (
    FAIR,
    RULES_FILE,
    Aim,
    Dial,
    figure_to_tune,
    split_target,
    target_number,
)
from balance.core.game import Cell
from balance.games.resident_evil.cell_setup import catalog_of
from balance.games.resident_evil.content.lookup import card_labels
from balance.games.resident_evil.content.modes import SPEED
from balance.games.resident_evil.game import ResidentEvil
from balance.games.resident_evil.grid.layout import Defaults, changes_a_character
from balance.games.resident_evil.grid.presence import Presence, refuse_absent
from balance.games.resident_evil.grid.scorecards import watching
from balance.games.resident_evil.grid.settings import SET, Target, with_setting
from balance.games.resident_evil.house_rules.overlay import overlay_of
from balance.games.resident_evil.house_rules.writing import as_toml, check_writable_as_toml
from balance.inputs.errors import InputError
from balance.inputs.names import fold
from balance.inputs.options import Options, blame, path_of
from balance.runs.execution import execute
from balance.runs.folder import check_new_file, write_new_file
from balance.runs.plan import Plan, make_plan

MOST_CANDIDATES = 400

_OWN = (SET, "target", "save", *experiment.OPTIONS)
_SHARE, _FIRST_SHARE = "share", "player_1_share"
_EXAMPLE = '--set "Red Executioner.health=60..120" --target win_rate=0.6'


def read_request(study: Path | None, flags: Mapping[str, Any]) -> Request:
    defaults = Defaults(one_cell=True)
    game, plan = _plan(study, flags, defaults)
    options = plan.options
    if SET not in options or "target" not in options:
        raise InputError(f"say what to change, and what to reach. For example: {_EXAMPLE}")
    name, _ = options.read("target", split_target, ("", ""))
    # A share means little unless the bots play for it.
    goal = "compete" if fold(name).endswith(_SHARE) else None
    even = any(map(changes_a_character, _candidates(plan.grid.cells[0], options)[2]))
    if goal or even:
        game, plan = _plan(study, flags, replace(defaults, goal=goal, even_deal=even))
    cell = without_charts(plan.grid.cells[0])
    with blame(options.origin("target")):
        aim = _aim(cell, *options.read("target", split_target, ("", "")))
    dials, start, candidates = _candidates(cell, options)
    with blame("--rules"):
        check_writable_as_toml(overlay_of(cell))
    save = options.read("save", partial(_new_file, plan.out), None)
    # A caption need not name a number that stayed as it was.
    usual = plan.grid.legend.unremarkable | {dial.axis: str(dial.start) for dial in dials}
    grid = replace(plan.grid, legend=replace(plan.grid.legend, unremarkable=usual))
    return Request(game, replace(plan, grid=grid), aim, dials, start, candidates, save)


def carry_out(request: Request) -> Path:
    """Search, write the house rules and confirm them. It returns the run's folder."""
    search = run_search(request)
    answer = request.candidates[search.answer]
    comments = ["The nearest to its target that this found:", request.plan.command]

    def write_rules(folder: Path) -> None:
        text = as_toml(overlay_of(answer), comments)
        write_new_file(request.save or folder / RULES_FILE, text.encode())

    return execute(request.game, confirmation(request, answer, search), write_rules)


def _plan(
    study: Path | None, flags: Mapping[str, Any], defaults: Defaults
) -> tuple[ResidentEvil, Plan]:
    game = ResidentEvil(defaults)
    plan = make_plan(game, study, flags, name="tune", games=DEFAULT_GAMES, own=_OWN)
    check_one_setup(plan.grid.cells, "tune")
    if plan.grid.cells[0].axes["mode"] == SPEED:
        raise InputError("--mode: the Speed Mini-Game is always played as printed. Choose another.")
    return game, plan


def _aim(cell: Cell, name: str, value: str) -> Aim:
    figure = figure_to_tune(cell.scorecard, _FIRST_SHARE if fold(name) == _SHARE else name)
    first, *rivals = cell.setup["players"]
    if figure.column == _FIRST_SHARE and rivals and all(rival == first for rival in rivals):
        raise InputError("the players are all alike. Say whose share, with --character NAME.")
    if fold(value) != FAIR:
        return Aim(figure.column, target_number(figure, value))
    place = figure.column.partition("_")[0]
    if figure.kind != _SHARE or place not in ("player", "seat", "team"):
        raise InputError(f"only a win share can be fair. Give {figure.column} a number.")
    return Aim(figure.column, None, "fair_team_share" if place == "team" else "fair_share")


def _candidates(cell: Cell, options: Options) -> tuple[list[Dial], Cell, list[Cell]]:
    """The numbers to tune, the cell that they start from, and a cell for each combination."""
    catalog, present = catalog_of(cell), Presence().at(cell)
    asked = read_ranges(options, catalog, {key for _, key in present})
    dials = {target: dial for target, dial in asked.items() if len(dial.values) > 1}
    with blame(options.origin(SET)):
        things = dict.fromkeys((target.part, target.key) for target in asked)
        refuse_absent([thing for thing in things if thing not in present], catalog)
        _check_size(list(dials.values()))
        start = _watching(cell, asked)
        # A number with one value is a house rule like any other.
        for target, dial in asked.items():
            if target not in dials:
                (start,) = _turned([start], target, dial.values)
        candidates = [start]
        for target, dial in dials.items():
            candidates = _turned(candidates, target, dial.values)
    start = replace(start, axes=start.axes | {dial.axis: dial.start for dial in dials.values()})
    return list(dials.values()), start, candidates


def _turned(cells: list[Cell], target: Target, values: list[int]) -> list[Cell]:
    return with_setting(cells, target, {value: value for value in values})


def _check_size(dials: list[Dial]) -> None:
    if not dials:
        raise InputError(f"give a number a range to search. For example: {_EXAMPLE}")
    if (size := math.prod(len(dial.values) for dial in dials)) > MOST_CANDIDATES:
        raise InputError(
            f"that makes {size:,} candidates, and the limit is {MOST_CANDIDATES}. "
            "Narrow a range, or give it a longer step, such as 60..120:20."
        )


def _watching(cell: Cell, asked: Mapping[Target, Dial]) -> Cell:
    """With how often the tuned cards were bought and used, unless house rules count some."""
    if any(table.name == "changes" for table in cell.scorecard.tables):
        return cell
    names = card_labels(catalog_of(cell), (t.key for t in asked if t.part == "card"))
    return replace(cell, scorecard=watching(cell.scorecard, names, tuple(names)))


def _new_file(out: Path | None, value: Any) -> Path:
    path = path_of(value)
    if path.suffix.lower() != ".toml" or path == out:
        raise InputError(f"{str(path)!r} won't do. Name a new file that ends in .toml.")
    check_new_file(path)
    return path
