"""Carries out a plan into a new run folder."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from balance.study import store
from balance.study.folder import claim, locked
from balance.study.game import Game, one_for_each_value
from balance.study.options import blame
from balance.study.plan import Plan
from balance.study.pools.base import Pool
from balance.study.progress import announce_compile, counted, say
from balance.study.sitting import play_what_is_missing


def execute(game: Game, plan: Plan, on_claim: Callable[[Path], None] = lambda _: None) -> Path:
    """Play the plan, and return the folder that holds its run.sqlite."""
    cells = plan.grid.cells
    # Enough to meet bad content before compiling; preparing them all could take minutes.
    for number in one_for_each_value(cells):
        game.prepare(cells[number])
    for note in plan.grid.notes:
        say(f"Note: {note}")
    game.load_engine(cells, announce_compile)
    with plan.backend.opened() as pool:
        plan = _trained(game, plan, pool)
        header = _header(game, plan)
        with blame("--out"):
            folder = claim(plan.out, store.FILENAME, plan.name)
        with locked(folder):
            store.create(folder, header, plan.grid.cells)
            on_claim(folder)
            if not plan.quiet:
                _announce(plan, folder, pool)
            play_what_is_missing(game, folder, header, plan.grid.cells, pool, plan.quiet)
    return folder


def _trained(game: Game, plan: Plan, pool: Pool) -> Plan:
    grid = game.train(plan.grid, plan.seed, pool, plan.quiet)
    for note in grid.notes[len(plan.grid.notes) :]:
        say(f"Note: {note}")
    return replace(plan, grid=grid)


def _announce(plan: Plan, folder: Path, pool: Pool) -> None:
    games = "up to " * bool(plan.precision) + counted(plan.games, "game")
    size = f"{counted(len(plan.grid.cells), 'cell')} of {games}"
    say(f"Playing {size} on {counted(pool.workers, 'worker')}, into {folder}")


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
        name=plan.name,
    )
