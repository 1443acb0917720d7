"""What a command found, in a form that the terminal, the page and the files can all show."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pandas as pd

if TYPE_CHECKING:
    from balance.report.plots import Plot


@dataclass(frozen=True)
class Exhibit:
    """A table of text. The first `labels` columns are words, and the rest numbers."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    labels: int
    key: str = ""


@dataclass(frozen=True)
class Point:
    """One finding, in sentences that each give their figure and its interval."""

    topic: str
    sentences: list[str]
    # What findings are ranked by. It is 0 where nothing was shown to differ.
    size: float = 0.0
    names_cards: bool = False


@dataclass(frozen=True)
class Findings:
    title: str
    # What was played.
    captions: list[str]
    exhibits: list[Exhibit]
    # Sentences that give the answer.
    conclusions: list[str]
    method: str
    # By the names of their CSV files. `--format` prints the first.
    tables: dict[str, pd.DataFrame]
    # Called only for the page, since matplotlib is slow to import.
    plots: Callable[[], Iterator["Plot"]] = field(default=lambda: iter(()))
    # Whether the terminal first prints every cell's figures, as the page always does.
    shows_cells: bool = False
    # What the page says under the conclusions, where the terminal leaves it to the exhibits.
    points: list[Point] = field(default_factory=list)
