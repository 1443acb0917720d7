"""Keeps, for each value of a run's featured axis, its brief and a typical game to read."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from loky import cpu_count

from balance.core.cells import Cell, Counts, Legend, count_in
from balance.core.game import Game, Simulator
from balance.core.record import Guide, Header
from balance.core.scorecard import GAMES
from balance.runs import store
from balance.runs.pools.backend import Threads

# Each adds some 50 kB to the page.
_MOST_STORIES = 24
_CANDIDATES = 20
_MOST_WEAKER_GAMES = 1_000


def save_guides(
    game: Game[Any], writer: store.Writer, header: Header, cells: Sequence[Cell], workers: int
) -> None:
    """On threads, since a brief may take some thousands of games."""
    featured = _featured(cells, header.legend)
    is_ranked = len(featured) > 1 and not header.experiment

    def guide(number: int, counts: Counts | None) -> Guide:
        cell = cells[number]
        simulator, seed = game.simulator(cell.setup), cell.seed(header.seed)
        weaker = simulator.weaker() if is_ranked else {}
        played = {bot: _lead_counts(each, cell, seed, header.games) for bot, each in weaker.items()}
        if counts is None:
            return Guide(number, simulator.brief(), 0, [], played)
        typical = _typical(simulator, cell, seed, counts)
        return Guide(number, simulator.brief(), typical, simulator.replay(seed, typical), played)

    tasks = (
        partial(guide, number, writer.counts(number) if place < _MOST_STORIES else None)
        for place, number in enumerate(featured)
    )
    for found in Threads(min(workers, cpu_count())).results(tasks):
        writer.save_content(found.cell, {"guide": asdict(found)})


def _lead_counts(simulator: Simulator, cell: Cell, seed: int, games: int) -> Counts:
    counts = simulator.play(seed, 0, min(games, _MOST_WEAKER_GAMES))
    tables = {name.partition(":")[0] for name in (GAMES, *cell.scorecard.lead.total)}
    return {table: dict(counts[table]) for table in sorted(tables)}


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
