"""Replays games of a stored run, provided that they would be those very games."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from balance.errors import InputError
from balance.study import store
from balance.study.game import Cell, Game
from balance.study.options import blame, whole_number
from balance.study.progress import announce_compile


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
