"""Carries out a plan into a run folder, and replays games from one."""

import shlex
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from balance.analysis.precision import games_wanted
from balance.errors import InputError
from balance.study import store
from balance.study.batches import in_batches
from balance.study.folder import claim
from balance.study.game import Cell, Counts, Game, add_counts
from balance.study.options import blame, whole_number
from balance.study.plan import Plan
from balance.study.progress import announce_compile, counted, progress, say
from balance.study.runner import Block, Play, Stint, play_stints


def execute(game: Game, plan: Plan) -> Path:
    """Play the plan, and return the folder that holds its run.sqlite."""
    for cell in _one_for_each_value(plan.grid.cells):
        game.prepare(cell)
    plan = _trained(game, plan)
    header = _header(game, plan)
    with blame("--out"):
        folder = claim(plan.out, store.FILENAME, plan.name)
    try:
        with closing(store.Writer(folder, header, plan.grid.cells)) as writer:
            if not plan.quiet:
                _announce(plan, folder)
            _play(game, plan, header, writer)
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
    games = "up to " * bool(plan.precision) + counted(plan.games, "game")
    size = f"{counted(len(plan.grid.cells), 'cell')} of {games}"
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
        precision=plan.precision,
        experiment=plan.experiment,
    )


def _play(game: Game, plan: Plan, header: store.Header, writer: store.Writer) -> None:
    """Each pass ends before the next is planned, so the workers cannot change where it stops."""
    record = store.Record(header, plan.grid.cells, [{} for _ in plan.grid.cells], {})
    played = record.games_played
    while (wanted := games_wanted(record)) != played:
        if any(played) and not plan.quiet:
            say(f"Playing {sum(wanted) - sum(played):,} more games for --precision.")
        spans = list(map(range, played, wanted))
        _play_pass(game, plan, spans, writer, record.counts)
        played = wanted


def _play_pass(
    game: Game, plan: Plan, spans: list[range], writer: store.Writer, totals: list[Counts]
) -> None:
    def stints() -> Iterator[Stint]:
        for number, (cell, span) in enumerate(zip(plan.grid.cells, spans, strict=True)):
            if span:
                prepared = game.prepare(cell)
                if not span.start:
                    writer.save_content(number, game.describe(prepared))
                yield Stint(number, _player(game, plan, cell, prepared), span.start, span.stop)

    done = 0
    with progress(sum(map(len, spans)), plan.quiet) as show:

        def save(block: Block, counts: Counts) -> None:
            nonlocal done
            writer.save_block(block, counts)
            # Only the stopping rule reads these, and a large sweep's would fill the memory.
            if plan.precision:
                add_counts(totals[block.cell], counts)
            done += block.count
            show(done)

        play_stints(stints(), save, plan.workers)


def _player(game: Game, plan: Plan, cell: Cell, prepared: Any) -> Play:
    play = partial(game.play, prepared, cell.seed(plan.seed))
    if not plan.experiment:
        return play
    columns = plan.experiment.columns
    figures = [figure for figure in cell.scorecard.figures if figure.column in columns]
    return in_batches(play, figures, plan.experiment.batch)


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
    return game.replay(prepared, cells[cell].seed(header.seed), number)
