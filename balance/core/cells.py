"""A grid of cells, and the counts that playing a cell gives."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, Self

from typing_extensions import TypeVar

from balance.core.scorecard import Scorecard

# table -> label -> count. Counts of different games add up; what is missing is 0.
Counts = dict[str, dict[str, int]]
# A game's tables of lengths, one for each ending, start with this: "length/wipe".
LENGTHS = "length/"
# Where players compete, these two have the lengths of the games that player 1 won and lost.
WON, LOST = "result/win", "result/loss"
# The answers of users' own bots that differed from the expert's, so that replays need no bot.
# A label starts with the game's number and a slash.
OWN_ANSWERS = "own_answers"
# An axis's value in a cell that it does not apply to.
NONE = "none"


class Setup(Protocol):
    """All that decides how a cell's games go. Each game has its own, as a frozen dataclass."""

    @property
    def games_per_second(self) -> tuple[int, int]:
        """A slow and a fast rate for one core, for estimates of time."""


S = TypeVar("S", bound=Setup, covariant=True, default=Any)


@dataclass(frozen=True)
class Cell(Generic[S]):
    """One point of the grid. It is plain data, so a run can store it whole."""

    # The values that label it in the results. They decide nothing about its games.
    axes: dict[str, str | int]
    scorecard: Scorecard
    setup: S
    # The clock, if there is one.
    round_limit: int | None = None
    # Columns of text for its row of the results, such as what its bots were trained on.
    facts: dict[str, str] = field(default_factory=dict)
    # Cells of one stream play matched games. Those of different streams are independent.
    stream: str = ""
    # If not 0, its bots first adapt to it, in a search of this many games.
    search_games: int = 0

    def labelled(self, axes: Mapping[str, str | int]) -> Self:
        return replace(self, axes={**self.axes, **axes})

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
    # value -> its printed name.
    titles: dict[str, str] = field(default_factory=dict)
    # A value that every other is measured from, in all the figures of the first panel.
    baseline: str = ""
    # The axes for each of whose values that is told, not averaged over them.
    within: tuple[str, ...] = ()


@dataclass(frozen=True)
class Legend:
    """How a run's axes are shown to people.

    Three names mean the same in any game. "players" reads as "2 players", and a caption lists every
    value of "bot" and "opponent".
    """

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

    def noun(self, name: str) -> str:
        """An axis such as "Ammo x30.cost" reads as "cost of Ammo x30"."""
        return self.axis(name).noun or " of ".join(name.rsplit(".", 1)[::-1])


@dataclass(frozen=True)
class Grid(Generic[S]):
    cells: list[Cell[S]]
    legend: Legend = field(default_factory=Legend)
    # What was left out or assumed, and why.
    notes: list[str] = field(default_factory=list)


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
