"""The commands that play a stored run's games: `replay`, `games` and `sweep --resume`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from balance.core.game import Game
from balance.games import load_game
from balance.inputs.values import PathLike
from balance.runs import replaying, resuming, store
from balance.runs.options import RunOptions
from balance.runs.replaying import Number, Which

if TYPE_CHECKING:
    import pandas as pd


def replay(
    run_dir: PathLike,
    *,
    cell: Number = None,
    number: Number = None,
    ending: str | None = None,
    pick: str | None = None,
    explain: bool = False,
    round: Number = None,
) -> list[str]:
    """The story of one game of a run, as lines of text. Cells and games count from 0.

    In place of its `number`, give its `ending`, such as "wipe", "win" or "loss", and `pick` the
    "first", "fastest", "slowest" or "typical" one. `explain` adds what the bots thought.
    """
    with store.reading(store.run_folder(run_dir)) as run:
        which = Which(cell, number, ending, pick)
        found = replaying.find_game(load_game(run.header.game), run, which)
    return replaying.tell(found, explain, round)


def single_games(
    run_dir: PathLike, *, cell: Number = None, games: Number = None, quiet: bool = False
) -> "pd.DataFrame":
    """A row for each game of a run, or for the first `games` of each cell. It plays them again."""
    with store.reading(store.run_folder(run_dir)) as run:
        # It loads pandas, which would delay the refusal of bad input.
        from balance.runs.run import frame_of

        return frame_of(replaying.single_games(load_game(run.header.game), run, cell, games, quiet))


def resume(run_dir: PathLike, options: RunOptions) -> Path:
    folder = store.run_folder(run_dir)
    resuming.resume(_game_of(folder), folder, options)
    return folder


def _game_of(folder: Path) -> Game[Any]:
    with store.reading(folder) as run:
        return load_game(run.header.game)
