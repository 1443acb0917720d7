"""Plays a stored run's games again: one to tell it, or all for a table of single games."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from loky import cpu_count

from balance.core.cells import NONE, Cell
from balance.core.game import Game, Simulator
from balance.core.pool import Task
from balance.core.record import BLOCK_GAMES
from balance.inputs.errors import InputError, blame
from balance.inputs.names import listed
from balance.inputs.values import one_of, whole_number
from balance.runs import picking, store
from balance.runs.pools.backend import Threads
from balance.runs.progress import announce_compile, progress
from balance.runs.resuming import checked_cells, checked_simulator

Number = int | str | None


@dataclass(frozen=True)
class Which:
    """The options that pick one game of a run."""

    cell: Number = None
    number: Number = None
    ending: str | None = None
    pick: str | None = None


@dataclass(frozen=True)
class StoredGame:
    cell: Cell
    seed: int
    number: int
    # It gives the answers that users' own bots gave.
    simulator: Simulator
    # Which game it is, in words.
    title: str


def find_game(game: Game[Any], run: store.Reader, which: Which) -> StoredGame:
    cells = checked_cells(game, run)
    named = _named_cell(run, cells, which.cell)
    ending, lengths = picking.ANY, set[int]()
    if which.ending is None and which.pick is None:
        at = named or 0
        with blame("--number"):
            number = whole_number(0, _games_played(run, at) - 1)(which.number or 0)
        games = range(number, number + 1)
    elif which.number is not None:
        raise InputError("--number picks a game, and so do --ending and --pick. Remove one.")
    else:
        with blame("--pick"):
            pick = one_of("pick", picking.PICKS)(which.pick or picking.FIRST)
        among = range(len(cells)) if named is None else [named]
        with blame("--ending"):
            at, ending, lengths = _cell_with(run, among, which.ending or ending, pick)
        games = picking.block_with(run.blocks(at), ending, lengths)
    simulator = checked_simulator(game, run, at, cells[at]).following(run.own_answers(at, games))
    simulator.load(announce_compile)
    seed = cells[at].seed(run.header.seed)
    number = picking.first_game(simulator, seed, games, ending, lengths) if lengths else games.start
    return StoredGame(cells[at], seed, number, simulator, _title(cells, at, number))


def _named_cell(run: store.Reader, cells: list[Cell], typed: Number) -> int | None:
    if typed is None:
        return None
    with blame("--cell"):
        number = whole_number(0, len(cells) - 1)(typed)
        _games_played(run, number)
    return number


def _games_played(run: store.Reader, cell: int) -> int:
    if not (played := run.games_played(cell)):
        raise InputError(f"the run stopped before cell {cell}. Pick an earlier one.")
    return played


def _cell_with(
    run: store.Reader, cells: range | list[int], typed: str, pick: str
) -> tuple[int, str, set[int]]:
    """The first cell that has such a game, the ending as it is spelled, and the game's lengths."""
    by_cell = {cell: picking.lengths_by_ending(run.counts(cell)) for cell in cells}
    ending = one_of("ending", {name for each in by_cell.values() for name in each})(typed)
    found = {cell: each[ending] for cell, each in by_cell.items() if each.get(ending)}
    if not found:
        met = sorted({name for each in by_cell.values() for name in each if each[name]})
        where = f"cell {cells[0]}" if len(cells) == 1 else "this run"
        raise InputError(f"no game of {where} has the ending {ending}. Give {listed(met, 'or')}.")
    first, *others = found.values()
    lengths = picking.wanted_lengths(sum(others, first), pick)
    return next(cell for cell in found if not lengths.isdisjoint(found[cell])), ending, lengths


def _varied_axes(cells: list[Cell]) -> list[str]:
    return [axis for axis in cells[0].axes if len({cell.axes[axis] for cell in cells}) > 1]


def _title(cells: list[Cell], at: int, number: int) -> str:
    values = {axis: cells[at].axes[axis] for axis in _varied_axes(cells)}
    where = ", ".join(f"{axis} {value}" for axis, value in values.items() if value != NONE)
    return f"Game {number} of cell {at}{f' ({where})' if where else ''}."


def tell(found: StoredGame, explain: bool, only_round: Number) -> list[str]:
    simulator = found.simulator
    lines = (simulator.explain if explain else simulator.replay)(found.seed, found.number)
    with blame("--round"):
        return [found.title, *(lines if only_round is None else _of_round(lines, only_round))]


def _of_round(lines: list[str], typed: int | str) -> list[str]:
    """All that comes before the first round is kept too."""
    rounds = [0]
    for line in lines:
        heading = re.match(r"Round (\d+)", line)
        rounds.append(int(heading[1]) if heading else rounds[-1])
    if not rounds[-1]:
        raise InputError("this game has no rounds. Remove it.")
    kept = (0, whole_number(1, rounds[-1])(typed))
    return [line for line, number in zip(lines, rounds[1:], strict=True) if number in kept]


def single_games(
    game: Game[Any], run: store.Reader, cell: Number, most: Number, quiet: bool
) -> Iterator[dict[str, Any]]:
    cells = checked_cells(game, run)
    named, axes = _named_cell(run, cells, cell), _varied_axes(cells)
    with blame("--games"):
        limit = run.header.games if most is None else whole_number(1, 10**12)(most)
    among = range(len(cells)) if named is None else [named]
    wanted = {at: games for at in among if (games := min(limit, run.games_played(at)))}
    if not wanted:
        raise InputError(f"{run.folder} was stopped before any game ended. Resume it first.")

    def rows_of(simulator: Simulator, at: int, games: range) -> list[dict[str, Any]]:
        labels = {"cell": at, **{axis: cells[at].axes[axis] for axis in axes}}
        # The clock's axis and a game's length are both called "rounds".
        labels = {"rounds_axis" if name == "rounds" else name: v for name, v in labels.items()}
        rows = simulator.single_games(cells[at].seed(run.header.seed), games.start, len(games))
        return [labels | {"number": n} | row for n, row in zip(games, rows, strict=True)]

    def tasks() -> Iterator[Task[list[dict[str, Any]]]]:
        for at, count in wanted.items():
            simulator = checked_simulator(game, run, at, cells[at])
            simulator.load(announce_compile)
            for start in range(0, count, BLOCK_GAMES):
                games = range(start, min(count, start + BLOCK_GAMES))
                yield partial(rows_of, simulator.following(run.own_answers(at, games)), at, games)

    with progress(sum(wanted.values()), quiet) as show:
        done = 0
        for part in Threads(cpu_count()).results(tasks()):
            yield from part
            show(done := done + len(part))
