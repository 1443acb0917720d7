"""Keeps a figure's sums for each small batch of games, so that two cells can be paired.

They are ordinary counts, labelled by the batch's number, and so add up like any others.
"""

from collections.abc import Sequence

from balance.study.game import Counts, add_counts, count_in
from balance.study.runner import Play
from balance.study.scorecard import Figure

# Each divides a block. Larger ones cost fewer calls to the engine.
_SIZES = (20, 10, 4, 2, 1)
_ENOUGH_BATCHES = 100


def batch_size(games: int) -> int:
    return next((size for size in _SIZES if games >= size * _ENOUGH_BATCHES), 1)


def can_be_paired(figure: Figure) -> bool:
    return figure.kind not in ("count", "median")


def tables_of(column: str) -> tuple[str, str]:
    """Where a figure's totals are counted, and what they are over."""
    return f"batch/{column}/total", f"batch/{column}/over"


def in_batches(play: Play, figures: Sequence[Figure], size: int) -> Play:
    def batched(first: int, count: int) -> Counts:
        counts: Counts = {}
        end = first + count
        for start in range(first - first % size, end, size):
            since = max(start, first)
            batch = play(since, min(start + size, end) - since)
            add_counts(counts, batch)
            add_counts(counts, _sums(batch, figures, str(start // size)))
        return counts

    return batched


def _sums(batch: Counts, figures: Sequence[Figure], label: str) -> Counts:
    sums: Counts = {}
    for figure in figures:
        total, over = tables_of(figure.column)
        sums[total] = {label: sum(count_in(batch, name) for name in figure.total)}
        sums[over] = {label: count_in(batch, figure.over)}
    return sums
