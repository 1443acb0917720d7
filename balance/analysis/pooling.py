"""Adds up the searches of each variant, since readers ask about set-ups and not about searches."""

from dataclasses import replace

from balance.study.experiment import SEARCH
from balance.study.game import Counts, add_counts
from balance.study.store import Record


def pooled(record: Record, searches: int) -> Record:
    """A variant's counts go to its first cell, so that cells keep their numbers."""
    counts: list[Counts] = [{} for _ in record.cells]
    for number, own in enumerate(record.counts):
        add_counts(counts[number - number % searches], own)
    cells = [
        replace(cell, axes={axis: value for axis, value in cell.axes.items() if axis != SEARCH})
        for cell in record.cells
    ]
    return replace(record, cells=cells, counts=counts)
