"""A run as it was stored."""

from dataclasses import dataclass, field

from balance.core.experiment import Experiment
from balance.core.game import (
    Annotations,
    Cell,
    Counts,
    Guide,
    Legend,
    count_in,
)
from balance.core.scorecard import GAMES

# Formats 1 to 3 were never released.
FORMAT_VERSION = 4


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


@dataclass(frozen=True)
class Record:
    """A run as it was stored, with each cell's blocks added up."""

    header: Header
    cells: list[Cell]
    counts: list[Counts]
    names: dict[str, str]
    format_version: int = FORMAT_VERSION
    # Each distinct part of the cells' annotations, with the first cell that has it.
    annotations: list[tuple[int, Annotations]] = field(default_factory=list)
    guides: list[Guide] = field(default_factory=list)

    @property
    def games_played(self) -> list[int]:
        return [count_in(counts, GAMES) for counts in self.counts]


BLOCK_GAMES = 500


# With --precision, --games is the cap.
LEAST_GAMES_FOR_PRECISION, DEFAULT_CAP = 2_000, 1_000_000
