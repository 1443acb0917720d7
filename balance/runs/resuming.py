"""Resumes a stored run, provided that its games would come out the same."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.core.cells import Cell, one_for_each_value
from balance.core.game import Game, Simulator
from balance.core.record import Header
from balance.inputs.errors import InputError, blame
from balance.inputs.options import flag
from balance.inputs.shell import command_of, words_of
from balance.runs import store
from balance.runs.execution import load_engine, play_what_is_missing
from balance.runs.folder import locked
from balance.runs.options import INCIDENTAL, RunOptions
from balance.runs.pools.backend import read_backend
from balance.runs.progress import counted, say

_MAY_CHANGE = ("games", *(name for name in INCIDENTAL if name != "out"))
_THEN = "\nbalance sweep --resume RUN_DIR"


def resume(game: Game[Any], folder: Path, options: RunOptions) -> None:
    """Finish a run, or extend it to more games."""
    _refuse_changes(options)
    backend = read_backend(options)
    store.check_is_a_run(folder)
    with locked(folder):
        with store.reading(folder) as run:
            if not run.header.resumable:
                raise InputError(
                    f"{folder} was played by a bot of your own, and a run cannot keep a Python "
                    "function. Play it again from Python."
                )
            header, cells = _extended(run.header, options), checked_cells(game, run)
            played = [run.games_played(number) for number in range(len(cells))]
            # Cells are played in order, and the rest share the content of these few.
            begun = cells[: sum(map(bool, played))]
            for number in {*one_for_each_value(begun), *range(len(begun))[-1:]}:
                checked_simulator(game, run, number, cells[number])
        load_engine(game, cells)
        with backend.opened() as pool:
            if not options.quiet:
                say(f"Resuming {folder}, which holds {counted(sum(played), 'game')}.")
            play_what_is_missing(game, folder, header, cells, pool, options.quiet)


def _refuse_changes(options: RunOptions) -> None:
    for name in options.names():
        if name not in (*_MAY_CHANGE, "resume") and getattr(options, name) is not False:
            extra = "the study file" if options.study else flag(name)
            raise InputError(
                f"--resume plays the run as it was set up, so remove {extra}. It takes only "
                f"{', '.join(map(flag, _MAY_CHANGE))}."
            )


def checked_cells(game: Game[Any], run: store.Reader) -> list[Cell]:
    """Another version's set-ups may have another shape, so the digest is checked first."""
    if run.header.engine_digest != game.engine_digest():
        raise InputError(f"{run.folder} was played by another version of the engine. {_fix(run)}")
    return run.cells(game.setup_type)


def checked_simulator(game: Game[Any], run: store.Reader, number: int, cell: Cell) -> Simulator:
    with blame(str(run.folder)):
        simulator = game.simulator(cell.setup)
    digests = {part: store.digest(value) for part, value in simulator.content().items()}
    if not digests.items() <= run.content_digests(number).items():
        raise InputError(
            f"the cards, set-ups or strategies have changed since {run.folder}. {_fix(run)}"
        )
    return simulator


def _fix(run: store.Reader) -> str:
    return f"`balance report` still reads it. To go further, play it again: {run.header.command}"


def _extended(header: Header, options: RunOptions) -> Header:
    if "format" in options:
        header = replace(header, format=options.format)
    if "games" not in options:
        return header
    # In an experiment that adapts, the searches share the games.
    searches = header.experiment.searches if header.experiment else 1
    games = math.ceil(options.games / searches)
    if games < header.games:
        raise InputError(
            f"--games: this run is of {header.games * searches:,}, and can only grow. "
            "Give more, or remove the option."
        )
    if header.experiment:
        # Its batches, and any search for what to play, were sized by its first --games.
        command = f"{header.command.partition(_THEN)[0]}{_THEN} --games {options.games}"
    else:
        command = _with_games(header.command, options.games)
    return replace(header, games=games, command=command)


def _with_games(command: str, games: int) -> str:
    words = words_of(command)
    at = words.index("--games") if "--games" in words else len(words)
    return command_of([*words[:at], "--games", str(games), *words[at + 2 :]])
