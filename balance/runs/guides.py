"""Keeps, for each value of a run's featured axis, its brief and a typical game to read."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from balance.core.cells import Cell, Counts, Legend, count_in
from balance.core.game import Game, Simulator
from balance.core.record import Guide, Header
from balance.core.scorecard import GAMES
from balance.runs import store

# Each adds some 50 kB to the page.
_MOST_STORIES = 24
_CANDIDATES = 20


def save_guides(
    game: Game[Any], writer: store.Writer, header: Header, cells: Sequence[Cell]
) -> None:
    for place, number in enumerate(_featured(cells, header.legend)):
        cell = cells[number]
        simulator, seed = game.simulator(cell.setup), cell.seed(header.seed)
        typical, story = 0, []
        if place < _MOST_STORIES:
            typical = _typical(simulator, cell, seed, writer.counts(number))
            story = simulator.replay(seed, typical)
        guide = Guide(number, simulator.brief(), typical, story)
        writer.save_content(number, {"guide": asdict(guide)})


def _featured(cells: Sequence[Cell], legend: Legend) -> list[int]:
    """For each question and featured value, the first of the cells with the most usual values."""
    groups: dict[tuple[Any, ...], list[int]] = {}
    for number, cell in enumerate(cells):
        key = tuple(cell.axes.get(axis) for axis in (*legend.apart, legend.featured))
        groups.setdefault(key, []).append(number)

    def usualness(number: int) -> int:
        return sum(str(v) == legend.axis(a).usual for a, v in cells[number].axes.items())

    return [max(numbers, key=usualness) for numbers in groups.values()]


def _typical(simulator: Simulator, cell: Cell, seed: int, counts: Counts) -> int:
    """Of the first few games, one that ended the commonest way, nearest its median length."""
    tables = next((f.total for f in cell.scorecard.figures if f.kind == "median"), ())
    if not any(count_in(counts, table) for table in tables):
        return 0
    commonest = max(tables, key=lambda table: count_in(counts, table))
    middle = _median(counts[commonest])
    misses: dict[int, int] = {}
    for number in range(min(_CANDIDATES, count_in(counts, GAMES))):
        for length in _lengths(simulator.play(seed, number, 1).get(commonest, {})):
            misses[number] = abs(length - middle)
        if misses.get(number) == 0:
            break
    return min(misses, key=misses.__getitem__, default=0)


def _lengths(histogram: dict[str, int]) -> Iterator[int]:
    return (int(length) for length, games in histogram.items() if games)


def _median(histogram: dict[str, int]) -> int:
    half, seen = sum(histogram.values()) / 2, 0
    for length in sorted(_lengths(histogram)):
        seen += histogram[str(length)]
        if seen >= half:
            break
    return length
