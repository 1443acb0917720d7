"""What a game offers to a study."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from balance.core.pool import Pool
from balance.core.scorecard import Scorecard
from balance.inputs.options import Options

# table -> label -> count. Counts of different games add up; what is missing is 0.
Counts = dict[str, dict[str, int]]

# An axis's value in a cell that it does not apply to.
NONE = "none"


@dataclass(frozen=True)
class Cell:
    """One point of the grid. It is plain data, so a run can store it whole."""

    axes: dict[str, str | int]
    scorecard: Scorecard
    # The clock, if there is one.
    round_limit: int | None = None
    # Whatever else `Game.prepare` needs.
    setup: dict[str, Any] = field(default_factory=dict)
    # Columns of text for its row of the results, such as what its bots were trained on.
    facts: dict[str, str] = field(default_factory=dict)
    # Cells of one stream play matched games. Those of different streams are independent.
    stream: str = ""
    # If not 0, its bots first adapt to it, in a search of this many games.
    search_games: int = 0

    def seed(self, run_seed: int) -> int:
        if not self.stream:
            return run_seed
        digest = hashlib.sha256(f"{run_seed}/{self.stream}".encode()).digest()
        return int.from_bytes(digest[:8]) >> 1


@dataclass(frozen=True)
class Axis:
    """How a report words and orders one axis. One whose values are numbers is ordered by them."""

    # What it is called, if not by its name.
    noun: str = ""
    # A value in a sentence, after "with": "{} difficulty". By default the noun comes first.
    phrase: str = ""
    # Values in their order. The report says what each step from one to the next changes.
    steps: tuple[str, ...] = ()
    # The value that stands for the rest, where one cell is described.
    usual: str = ""
    # value -> its name on the page. The terminal shows values as they are typed.
    titles: dict[str, str] = field(default_factory=dict)
    # A value that every other is measured from, in all the figures of the first panel.
    baseline: str = ""
    # The axes for each of whose values that is told, not averaged over them.
    within: tuple[str, ...] = ()


@dataclass(frozen=True)
class Legend:
    """How a run's axes are shown to people."""

    # Readable names for axis values that are ids.
    labels: dict[str, str] = field(default_factory=dict)
    # axis -> the value that a caption need not mention.
    unremarkable: dict[str, str] = field(default_factory=dict)
    # What holds for every cell, such as the roster.
    facts: dict[str, str] = field(default_factory=dict)
    # numeric axis -> its unit
    units: dict[str, str] = field(default_factory=dict)
    # Axes whose values ask different questions, and so are never averaged together.
    apart: list[str] = field(default_factory=list)
    credits: str = ""
    axes: dict[str, Axis] = field(default_factory=dict)
    # The axis whose values each get a guide: what players choose for an evening's game.
    featured: str = ""

    def axis(self, name: str) -> Axis:
        return self.axes.get(name) or Axis()


@dataclass(frozen=True)
class Download:
    # Its heading on the page.
    kind: str
    filename: str
    text: str


@dataclass(frozen=True)
class Annotations:
    """What a report says of a cell in words."""

    # card id -> its numbers and effect
    texts: dict[str, str] = field(default_factory=dict)
    # The axis of each disputed rule that bears on the cell -> what is in doubt.
    doubts: dict[str, str] = field(default_factory=dict)
    downloads: list[Download] = field(default_factory=list)


@dataclass(frozen=True)
class Brief:
    """What someone who would play a cell's set-up wants to know."""

    # heading -> a few words, such as the boxes needed
    facts: dict[str, str] = field(default_factory=dict)
    # bot -> its strategy, in lines that a person could follow
    strategies: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Guide:
    cell: int
    brief: Brief
    # A typical game, and its narration if that was kept.
    number: int
    story: list[str]


@dataclass(frozen=True)
class Grid:
    cells: list[Cell]
    legend: Legend = field(default_factory=Legend)
    # What was left out or assumed, and why.
    notes: list[str] = field(default_factory=list)


class Game(Protocol):
    """It must pickle, since workers in other processes prepare and play its cells."""

    name: str
    # The options that `grid` reads.
    options: tuple[str, ...]

    def grid(self, options: Options) -> Grid:
        """Validate the options and lay out the cells, without loading the engine."""

    def games_per_second(self, cell: Cell) -> tuple[int, int]:
        """A slow and a fast rate for one core, for estimates only."""

    def games_to_train(self, cell: Cell) -> int:
        """For estimates only."""

    def train(self, grid: Grid, seed: int, pool: Pool, quiet: bool) -> Grid:
        """The grid with its bots' strategies settled, which may take searches on the engine."""

    def prepare(self, cell: Cell) -> Any:
        """What `play`, `replay` and `describe` take. May raise InputError; compiles nothing."""

    def describe(self, prepared: Any) -> dict[str, Any]:
        """The content and strategies in play, as JSON data. "names" maps card ids to names."""

    def annotate(self, cell: Cell, prepared: Any) -> Annotations:
        """Asked of every cell. What cells share is stored once."""

    def brief(self, cell: Cell, prepared: Any) -> Brief:
        """Asked of one cell for each value of the legend's featured axis."""

    def engine_digest(self, cells: Sequence[Cell]) -> str:
        """Of the code that plays these cells."""

    def load_engine(self, cells: Sequence[Cell], on_compile: Callable[[], None]) -> None:
        """Load what these cells need, and no more."""

    def play(self, prepared: Any, seed: int, first: int, count: int) -> Counts:
        """Play games `first` to `first + count - 1`. Called from many threads at once."""

    def replay(self, prepared: Any, seed: int, number: int) -> list[str]: ...


class Coach(Game, Protocol):
    """A game whose cells can be compared."""

    # Options that would give something to compare, for a message.
    example_comparison: str

    def coach(self, cells: Sequence[Cell], options: Options, adapt: bool) -> tuple[list[Cell], str]:
        """The cells, with `search_games` on those that adapt, and a sentence that says how.

        It reads the option `budget`.
        """


def one_for_each_value(cells: Sequence[Cell]) -> Iterator[int]:
    """The numbers of a few cells that between them have every value of every axis."""
    seen: set[tuple[str, str | int]] = set()
    for number, cell in enumerate(cells):
        if not seen.issuperset(cell.axes.items()):
            seen.update(cell.axes.items())
            yield number


def caveats_of(cells: Sequence[Cell]) -> list[str]:
    return [text for text in dict.fromkeys(cell.scorecard.caveat for cell in cells) if text]


def count_in(counts: Counts, name: str, row: str = "") -> int:
    """`name` is as in a scorecard, and `row` is the label that * stands for."""
    table, _, label = name.partition(":")
    found = counts.get(table, {})
    return found.get(row if label == "*" else label, 0) if label else sum(found.values())


def add_counts(total: Counts, more: Counts) -> None:
    for name, table in more.items():
        sums = total.setdefault(name, {})
        for label, count in table.items():
            sums[label] = sums.get(label, 0) + count
