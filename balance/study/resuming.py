"""Goes on with a stored run: to finish it, or to extend it to more games."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from balance.errors import InputError
from balance.shell import command_of, words_of
from balance.study import store
from balance.study.folder import locked
from balance.study.game import Game, one_for_each_value
from balance.study.options import Options, flag, from_flags, whole_number, yes_or_no
from balance.study.plan import INCIDENTAL, MOST_GAMES, output_format
from balance.study.pools.backend import read_backend
from balance.study.progress import announce_compile, counted, say
from balance.study.replaying import check_engine, prepare_as_stored
from balance.study.sitting import play_what_is_missing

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


def _extended(header: store.Header, options: Options) -> store.Header:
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
