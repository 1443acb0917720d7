"""Which differences a run is meant to measure. It is plain data, and is stored with the run."""

from dataclasses import dataclass, field
from typing import Any

from balance.core.scorecard import Figure

# The axis that tells apart the cells of one variant.
SEARCH = "search"


@dataclass(frozen=True)
class Contrast:
    """One variant's figure minus another's. Variants count from 0."""

    variant: int
    baseline: int
    # A column of the results.
    figure: str
    # The columns that start its row of the differences.
    labels: dict[str, str] = field(default_factory=dict)
    # The baseline's column where that is another, as for a share against a fair one.
    against: str = ""
    # A fixed number that stands in for the baseline's figure.
    target: float | None = None
    # Each side adds up this many variants in a row.
    pooled: int = 1

    @property
    def sides(self) -> tuple[tuple[int, str], tuple[int, str]]:
        return (self.variant, self.figure), (self.baseline, self.against or self.figure)


@dataclass(frozen=True)
class Experiment:
    # The command that planned it.
    command: str
    contrasts: list[Contrast]
    margin: float
    # Each variant is this many cells in a row, one for each search.
    searches: int
    # The games in each of the sums that are paired.
    batch: int
    # How the strategies were settled, and so what the intervals cover.
    method: str
    # Whatever else the command needs to read its run, as JSON data.
    details: dict[str, Any] = field(default_factory=dict)

    def cells_of(self, variant: int, pooled: int = 1) -> range:
        return range(variant * self.searches, (variant + pooled) * self.searches)

    def cells_in(self, contrast: Contrast) -> list[int]:
        return [cell for side, _ in contrast.sides for cell in self.cells_of(side, contrast.pooled)]

    @property
    def columns(self) -> set[str]:
        return {column for contrast in self.contrasts for _, column in contrast.sides}


def tables_of(column: str) -> tuple[str, str]:
    """Where a figure's totals are counted, and what they are over."""
    return f"batch/{column}/total", f"batch/{column}/over"


# Each divides a block. Larger ones cost fewer calls to the engine.
_SIZES = (20, 10, 4, 2, 1)
_ENOUGH_BATCHES = 100


def batch_size(games: int) -> int:
    return next((size for size in _SIZES if games >= size * _ENOUGH_BATCHES), 1)


def can_be_paired(figure: Figure) -> bool:
    return figure.kind not in ("count", "median")
