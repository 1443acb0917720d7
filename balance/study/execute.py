"""Carries out a plan into a run folder, and replays games from one."""

import shlex
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from balance.errors import InputError
from balance.study import store
from balance.study.folder import claim
from balance.study.game import Cell, Counts, Game
from balance.study.options import blame, whole_number
from balance.study.plan import Plan
from balance.study.progress import announce_compile, counted, progress, say
from balance.study.runner import Block, play_cells


def execute(game: Game, plan: Plan) -> Path:
    """Play the plan, and return the folder that holds its run.sqlite."""
    for cell in _one_for_each_value(plan.grid.cells):
        game.prepare(cell)
    plan = _trained(game, plan)
    header = _header(game, plan)
    with blame("--out"):
        folder = claim(plan.out, store.FILENAME)
    try:
        with closing(store.Writer(folder, header, plan.grid.cells)) as writer:
            if not plan.quiet:
                _announce(plan, folder)
            _play(game, plan, writer)
    except KeyboardInterrupt:
        say(f"Stopped. To see the games so far: balance report {shlex.quote(str(folder))}")
        raise
    return folder


def _trained(game: Game, plan: Plan) -> Plan:
    for note in plan.grid.notes:
        say(f"Note: {note}")
    game.load_engine(plan.grid.cells, announce_compile)
    grid = game.train(plan.grid, plan.seed, plan.workers, plan.quiet)
    for note in grid.notes[len(plan.grid.notes) :]:
        say(f"Note: {note}")
    return replace(plan, grid=grid)


def _one_for_each_value(cells: list[Cell]) -> Iterator[Cell]:
    """Enough cells to meet bad content before compiling; preparing them all could take minutes."""
    seen: set[tuple[str, str | int]] = set()
    for cell in cells:
        if not seen.issuperset(cell.axes.items()):
            seen.update(cell.axes.items())
            yield cell


def _announce(plan: Plan, folder: Path) -> None:
    size = f"{counted(len(plan.grid.cells), 'cell')} of {counted(plan.games, 'game')}"
    say(f"Playing {size} on {counted(plan.workers, 'worker')}, into {folder}")


def _header(game: Game, plan: Plan) -> store.Header:
    return store.Header(
        game=game.name,
        engine_digest=game.engine_digest(plan.grid.cells),
        version=version("tabletop-balance"),
        started=datetime.now().astimezone().isoformat(timespec="seconds"),
        games=plan.games,
        seed=plan.seed,
        format=plan.format,
        command=plan.command,
        study=plan.study,
        notes=plan.grid.notes,
        legend=plan.grid.legend,
    )


def _play(game: Game, plan: Plan, writer: store.Writer) -> None:
    def prepared_cells() -> Iterator[Any]:
        for number, cell in enumerate(plan.grid.cells):
            prepared = game.prepare(cell)
            writer.save_content(number, game.describe(prepared))
            yield prepared

    with progress(plan.total_games, plan.quiet) as show:

        def save(block: Block, counts: Counts) -> None:
            writer.save_block(block, counts)
            show(block.cell * plan.games + block.first + block.count)

        play_cells(
            game, prepared_cells(), save, games=plan.games, seed=plan.seed, workers=plan.workers
        )


def replay(game: Game, folder: Path, cell: int | str, number: int | str) -> list[str]:
    """Narrate one game of a run, provided that it would be that very game."""
    with store.reading(folder) as run:
        cells = run.cells()
        with blame("--cell"):
            cell = whole_number(0, len(cells) - 1)(cell)
            if not (played := run.games_played(cell)):
                raise InputError(f"the run stopped before cell {cell}. Pick an earlier one.")
        with blame("--number"):
            number = whole_number(0, played - 1)(number)
        header, stored = run.header, run.content_digests(cell)

    fix = f"Run the sweep again, and replay from the new folder: {header.command}"
    if header.engine_digest != game.engine_digest(cells):
        raise InputError(f"{folder} was played by another version of the engine. {fix}")
    with blame(str(folder)):
        prepared = game.prepare(cells[cell])
    if {part: store.digest(value) for part, value in game.describe(prepared).items()} != stored:
        raise InputError(f"the cards, set-ups or strategies have changed since {folder}. {fix}")
    game.load_engine([cells[cell]], announce_compile)
    return game.replay(prepared, header.seed, number)
