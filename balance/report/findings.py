"""What a command found, in a form that the terminal, the page and the files can all show."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class TextTable:
    """A table to be read. The first `label_columns` hold words, and the rest numbers."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    label_columns: int
    # What its headings and verdicts mean.
    key: str = ""


@dataclass(frozen=True)
class Tile:
    """One figure, shown large."""

    title: str
    value: str
    plus_minus: str


@dataclass(frozen=True)
class Tiles:
    """A row of tiles, and the note under it."""

    tiles: list[Tile]
    note: str


@dataclass(frozen=True)
class Statement:
    """One finding, in sentences that each give their figure and its interval."""

    topic: str
    sentences: list[str]
    # The page lists the largest first. It is 0 where nothing was shown to differ.
    size: float = 0.0
    # Whether the page links the names in it to the cards.
    names_cards: bool = False


@dataclass(frozen=True)
class Summary:
    """A list of statements at the top of the page, with whatever goes before and after it."""

    statements: list[Statement]
    heading: str = ""
    caption: str = ""
    opening: str = ""
    tiles: Tiles | None = None


@dataclass(frozen=True)
class Plot:
    """A chart to be saved as `name`.png, and shown on the page."""

    name: str
    title: str
    axes: "Axes"
    # What was played. Plots get passed around alone, so each carries its own.
    caption: str
    # The heading that it goes under on the page, if any.
    topic: str = ""


@dataclass(frozen=True)
class Findings:
    """Each command's findings.py makes one of these from a stored run."""

    # By file name, without .csv. `--format` prints the first.
    csv_files: dict[str, pd.DataFrame]
    # Without one, the page is headed by the question that the cells ask.
    title: str = ""
    # What was played.
    captions: Sequence[str] = ()
    # With any of these, the page folds the cells' own figures away behind them.
    tables: Sequence[TextTable] = ()
    # Sentences that give the answer.
    conclusions: Sequence[str] = ()
    # How the answer was measured.
    method: str = ""
    # Whether the terminal first prints every cell's figures, as the page always does.
    prints_cells: bool = False

    # Only the page has the rest. The two functions can be slow, so nothing else calls them.
    summaries: Callable[[], Iterable[Summary]] = tuple
    plots: Callable[[], Iterable[Plot]] = tuple
    # How to read the summaries.
    footnote: str = ""
