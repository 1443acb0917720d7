"""Keeps, for each value of a run's featured axis, its brief and a typical game to read."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

from loky import cpu_count

from balance.core.cells import LENGTHS, WON, Cell, Counts, Legend, count_in
from balance.core.game import Game, Simulator
from balance.core.record import Guide, Header
from balance.core.scorecard import GAMES
from balance.runs import picking, store
from balance.runs.pools.backend import Threads

# Each adds some 50 kB to the page.
_MOST_STORIES = 24
_MOST_WEAKER_GAMES = 1_000


class _Typical(NamedTuple):
    ending: str
    lengths: set[int]
    among: range
    own_answers: dict[str, int]


def save_guides(
    game: Game[Any], writer: store.Writer, header: Header, cells: Sequence[Cell], workers: int
) -> None:
    """On threads, since a brief may take some thousands of games."""
    featured = _featured(cells, header.legend)
    is_ranked = len(featured) > 1 and not header.experiment

    def guide(number: int, typical: _Typical | None) -> Guide:
        cell = cells[number]
        simulator, seed = game.simulator(cell.setup), cell.seed(header.seed)
        weaker = simulator.weaker() if is_ranked else {}
        played = {bot: _lead_counts(each, cell, seed, header.games) for bot, each in weaker.items()}
        if typical is None:
            return Guide(number, simulator.brief(), 0, [], played)
        again = simulator.following(typical.own_answers)
        found = picking.first_game(again, seed, typical.among, typical.ending, typical.lengths)
        return Guide(number, simulator.brief(), found, again.replay(seed, found), played)

    tasks = (
        partial(guide, number, _typical(writer, number) if place < _MOST_STORIES else None)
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


def _typical(writer: store.Writer, cell: int) -> _Typical | None:
    """A game that ended the commonest way, and had that ending's median length."""
    counts = writer.counts(cell)
    endings = [table for table in counts if table.startswith(LENGTHS)]
    if not endings:
        return None
    ending = max(endings, key=partial(count_in, counts)).removeprefix(LENGTHS)
    if ending == picking.WIN and WON in counts:
        # That would mean player 1's wins.
        ending = picking.ANY
    wanted = picking.wanted_lengths(picking.lengths_by_ending(counts)[ending], picking.TYPICAL)
    among = picking.block_with(writer.blocks(cell), ending, wanted)
    return _Typical(ending, wanted, among, writer.own_answers(cell, among))
