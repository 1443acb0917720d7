"""The commands that play a stored run's games: `replay` and `sweep --resume`."""

from pathlib import Path
from typing import Any

from balance.core.game import Game
from balance.games import load_game
from balance.inputs.values import PathLike
from balance.runs import resuming, store
from balance.runs.options import RunOptions


def replay(run_dir: PathLike, *, cell: int | str = 0, number: int | str = 0) -> list[str]:
    """The story of one game of a run, as lines of text. Cells and games count from 0."""
    folder = store.run_folder(run_dir)
    return resuming.replay(_game_of(folder), folder, cell, number)


def resume(run_dir: PathLike, options: RunOptions) -> Path:
    folder = store.run_folder(run_dir)
    resuming.resume(_game_of(folder), folder, options)
    return folder


def _game_of(folder: Path) -> Game[Any]:
    with store.reading(folder) as run:
        return load_game(run.header.game)
