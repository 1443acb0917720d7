"""What a command found, in a form that the terminal, the page and the files can all show."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from balance.core.scorecard import Figure
from balance.stats.intervals import Estimate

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
    """A list of statements, which comes after the answer."""

    statements: list[Statement]
    heading: str = ""


class Dot(NamedTuple):
    """A row of a chart."""

    label: str
    value: float
    low: float
    high: float
    # It follows the value, in brackets.
    note: str = ""
    cell: int | None = None
    # An earlier value, drawn hollow.
    before: float | None = None


@dataclass(frozen=True)
class DotChart:
    """The picture of an answer. The page draws it to fit the screen."""

    title: str
    figure: Figure
    dots: list[Dot]
    # A value to mark with a line, and its name.
    reference: float | None = None
    reference_name: str = ""
    # Values to shade.
    band: tuple[float, float] | None = None
    # Whether the values are differences.
    signed: bool = False
    note: str = ""
    explorer: Callable[[], "Explorer | None"] = lambda: None


class View(NamedTuple):
    """A chart, for one value of each axis that it does not show."""

    where: dict[str, str]
    chart: DotChart


class SetUp(NamedTuple):
    label: str
    # For each of the explorer's figures.
    figures: list[Estimate]
    clock: int | None
    # The leading figure, for each clock from 0.
    by_clock: list[Estimate]


class Explorer(NamedTuple):
    """What a reader can put in a chart's place, and compare."""

    views: list[View]
    figures: list[Figure]
    # By cell.
    setups: dict[int, SetUp]
    margin: float


def dots_of(rows: pd.DataFrame, column: str, notes: str = "") -> list[Dot]:
    """Of those rows that have the figure. Each has a `label`, and `notes` names a column."""
    return [
        Dot(row["label"], *Estimate.from_row(row, column), row[notes] if notes else "")
        for row in rows.dropna(subset=[column]).to_dict("records")
    ]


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
    # The answer, as a player would say it.
    headline: str
    # What was asked.
    title: str
    # The first goes under the headline.
    charts: Sequence[DotChart] = ()
    # What was played.
    captions: Sequence[str] = ()
    # With any of these, the page folds the cells' own figures away behind them.
    tables: Sequence[TextTable] = ()
    # What follows from the headline, in sentences. The terminal ends with both.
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
