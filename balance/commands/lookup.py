"""The commands that only look things up: `list`, `show` and `export`."""

from pathlib import Path
from typing import TYPE_CHECKING

from balance.games import DEFAULT_GAME, load_game
from balance.inputs.errors import blame
from balance.inputs.values import PathLike, path_of
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.house_rules.sheets import writing as sheets
from balance.resident_evil.text import reference

if TYPE_CHECKING:
    import pandas as pd


def list_entries(kind: str, *, game: str = DEFAULT_GAME) -> "pd.DataFrame":
    """The scenarios, Mansions, characters or other `kind` of thing that `balance list` prints."""
    with blame("--game"):
        chosen = load_game(game)
    rows = chosen.entries(kind)

    # Neither `show` nor bad input should wait for pandas.
    import pandas as pd

    return pd.DataFrame(rows)


def show(name: str) -> str:
    """A description of one card, mode, scenario, Mansion, inventory or difficulty."""
    return reference.show(load_catalog(), name)


def export(
    path: PathLike, *, boxes: str | list[str] | None = None, kind: str | list[str] | None = None
) -> Path:
    """Write the cards to a new CSV or xlsx file, which `rules` reads back once edited."""
    return sheets.export(path_of(path), boxes, kind)
