"""Resumes or replays a stored run, provided that its games would come out the same."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.core.game import Cell, Game, one_for_each_value
from balance.core.record import Header
from balance.inputs.errors import InputError
from balance.inputs.options import Options, blame, flag, from_flags, whole_number, yes_or_no
from balance.inputs.shell import command_of, words_of
from balance.runs import store
from balance.runs.execution import play_what_is_missing
from balance.runs.folder import locked
from balance.runs.plan import INCIDENTAL, MOST_GAMES, output_format
from balance.runs.pools.backend import read_backend
from balance.runs.progress import announce_compile, counted, say

_ALLOWED = ("games", *(name for name in INCIDENTAL if name != "out"))
_THEN = "\nbalance sweep --resume RUN_DIR"


def resume_options(study: object, flags: Mapping[str, Any]) -> Options:
    given = [name for name, value in flags.items() if value is not None]
    if extra := ["a study file"] * bool(study) + [flag(n) for n in given if n not in _ALLOWED]:
        raise InputError(
            f"--resume plays the run as it was set up, so remove {extra[0]}. It takes only "
            f"{', '.join(map(flag, _ALLOWED))}."
        )
    return Options(from_flags({name: flags[name] for name in given}, _ALLOWED))


def resume(game: Game, folder: Path, options: Options) -> None:
    backend, quiet = read_backend(options), options.read("quiet", yes_or_no, False)
    store.check_is_a_run(folder)
    with locked(folder):
        with store.reading(folder) as run:
            cells, header = run.cells(), _extended(run.header, options)
            played = [run.games_played(number) for number in range(len(cells))]
            check_engine(game, run, cells)
            # Cells are played in order, and the rest share these ones' content.
            begun = cells[: sum(map(bool, played))]
            for number in {*one_for_each_value(begun), *range(len(begun))[-1:]}:
                prepare_as_stored(game, run, number, cells[number])
        game.load_engine(cells, announce_compile)
        with backend.opened() as pool:
            if not quiet:
                say(f"Resuming {folder}, which holds {counted(sum(played), 'game')}.")
            play_what_is_missing(game, folder, header, cells, pool, quiet)


def _extended(header: Header, options: Options) -> Header:
    header = replace(header, format=options.read("format", output_format, header.format))
    if "games" not in options:
        return header
    # In an experiment that adapts, the searches share the games.
    searches = header.experiment.searches if header.experiment else 1
    least = (header.games - 1) * searches + 1
    games = options.read("games", whole_number(1, MOST_GAMES), least)
    if games < least:
        raise InputError(
            f"--games: this run is of {header.games * searches:,}, and can only grow. "
            "Give more, or remove the option."
        )
    if header.name == "tune":
        # Only the confirmation grows. With more games, the search might choose another answer.
        command = f"{header.command.partition(_THEN)[0]}{_THEN} --games {games}"
    else:
        command = _with_games(header.command, games)
    return replace(header, games=math.ceil(games / searches), command=command)


def _with_games(command: str, games: int) -> str:
    words = words_of(command)
    at = words.index("--games") if "--games" in words else len(words)
    return command_of([*words[:at], "--games", str(games), *words[at + 2 :]])


def replay(game: Game, folder: Path, cell: int | str, number: int | str) -> list[str]:
    with store.reading(folder) as run:
        cells = run.cells()
        with blame("--cell"):
            cell = whole_number(0, len(cells) - 1)(cell)
            if not (played := run.games_played(cell)):
                raise InputError(f"the run stopped before cell {cell}. Pick an earlier one.")
        with blame("--number"):
            number = whole_number(0, played - 1)(number)
        check_engine(game, run, cells)
        prepared = prepare_as_stored(game, run, cell, cells[cell])
    game.load_engine([cells[cell]], announce_compile)
    return game.replay(prepared, cells[cell].seed(run.header.seed), number)


def check_engine(game: Game, run: store.Reader, cells: Sequence[Cell]) -> None:
    if run.header.engine_digest != game.engine_digest(cells):
        raise InputError(f"{run.folder} was played by another version of the engine. {_fix(run)}")


def prepare_as_stored(game: Game, run: store.Reader, number: int, cell: Cell) -> Any:
    with blame(str(run.folder)):
        prepared = game.prepare(cell)
    digests = {part: store.digest(value) for part, value in game.describe(prepared).items()}
    if not digests.items() <= run.content_digests(number).items():
        raise InputError(
            f"the cards, set-ups or strategies have changed since {run.folder}. {_fix(run)}"
        )
    return prepared


def _fix(run: store.Reader) -> str:
    return f"`balance report` still reads it. To go further, play it again: {run.header.command}"
