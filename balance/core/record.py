"""A run as it was stored."""

import pickle
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from balance.core.cells import Cell, Counts, Legend, count_in
from balance.core.experiment import Experiment
from balance.core.scorecard import GAMES

# Formats 1 to 3 were never released.
FORMAT_VERSION = 4
# Games are played and stored in multiples of this.
BLOCK_GAMES = 500
# With --precision, no interval is trusted on fewer.
LEAST_GAMES_FOR_PRECISION = 2_000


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
    downloads: list[Download] = field(default_factory=list)


@dataclass(frozen=True)
class Guide:
    cell: int
    brief: Brief
    # A typical game, and its narration if that was kept.
    number: int
    story: list[str]
    # By bot: some games of the same set-up, played less well.
    weaker: dict[str, Counts] = field(default_factory=dict)


@dataclass(frozen=True)
class Header:
    """What holds for the whole run."""

    game: str
    engine_digest: str
    version: str
    started: str
    games: int
    seed: int
    format: str
    command: str
    study: str
    notes: list[str]
    legend: Legend
    # With this, `games` is the most that a cell may play.
    precision: float | None = None
    experiment: Experiment | None = None
    # Of the command that made it.
    name: str = "sweep"
    # Not if a Python function played in it.
    resumable: bool = True


class PackedCounts(Sequence[Counts]):
    """By cell. They take a thirtieth of the memory, and changing what is read changes nothing."""

    def __init__(self, counts: Iterable[Counts]) -> None:
        self._packed = [zlib.compress(pickle.dumps(each), 1) for each in counts]

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, cell: Any) -> Any:
        return pickle.loads(zlib.decompress(self._packed[cell]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


@dataclass(frozen=True)
class Record:
    """A run as it was stored, with each cell's blocks added up."""

    header: Header
    cells: list[Cell]
    counts: Sequence[Counts]
    names: dict[str, str]
    # Each distinct part of the cells' annotations, with the first cell that has it.
    annotations: list[tuple[int, Annotations]] = field(default_factory=list)
    guides: list[Guide] = field(default_factory=list)

    @property
    def games_played(self) -> list[int]:
        return [count_in(counts, GAMES) for counts in self.counts]
