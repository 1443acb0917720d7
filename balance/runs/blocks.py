"""Plays cells in blocks of games on a pool of workers."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from balance.core.experiment import tables_of
from balance.core.game import Cell, Counts, Game, add_counts, count_in
from balance.core.pool import Pool, Rig, Task, is_abandoned
from balance.core.record import BLOCK_GAMES
from balance.core.scorecard import Figure
from balance.runs.pools.logs import LOG

# A block grows to a hundredth of the games before it, which spares a cluster's scheduler and keeps
# the store small.
_PARTS_OF_THE_PAST, _LONGEST_BLOCK = 100, 100_000
# Other cells' games count only so far, since they may have been far quicker to play.
_MOST_FROM_OTHER_CELLS = 250_000
# Compiled code cannot be interrupted, and set-ups differ a hundredfold in speed. So a block is
# played in slices: a cell's first is short, and the rest take about this long.
_FIRST_SLICE_GAMES = 20
_SLICE_SECONDS = 0.4

# Given the first game and how many, it plays them.
Play = Callable[[int, int], Counts]


@dataclass(frozen=True)
class Block:
    cell: int
    first: int
    count: int


@dataclass
class Player:
    """Plays one cell. Threads share it, and any of them may set the size of its slices."""

    play: Play
    slice_games: int = _FIRST_SLICE_GAMES


@dataclass(frozen=True)
class Stint:
    """A cell's games from `first` up to `end`."""

    cell: int
    play: Rig[Player]
    first: int
    end: int


def player_of(
    game: Game, cell: Cell, seed: int, prepared: Any, wrap: Callable[[Play], Play] | None = None
) -> Rig[Player]:
    """`seed` is the run's. `wrap` may add counts of its own."""
    recipe = partial(_player, game, cell, seed, wrap)
    return Rig(recipe(prepared), recipe)


def _player(
    game: Game, cell: Cell, seed: int, wrap: Callable[[Play], Play] | None, prepared: Any = None
) -> Player:
    play = partial(game.play, game.prepare(cell) if prepared is None else prepared, cell.seed(seed))
    return Player(wrap(play) if wrap else play)


def blocks(stint: Stint, elsewhere: int = 0) -> Iterator[Block]:
    """They end on multiples of BLOCK_GAMES, so one that an earlier run cut short is filled up.

    `elsewhere` is the games of the stints before it.
    """
    first = stint.first
    while first < stint.end:
        past = max(first, min(elsewhere, _MOST_FROM_OTHER_CELLS))
        size = min(_LONGEST_BLOCK, max(BLOCK_GAMES, past // _PARTS_OF_THE_PAST))
        end = min(stint.end, (first + size) // BLOCK_GAMES * BLOCK_GAMES)
        yield Block(stint.cell, first, end - first)
        first = end


def play_stints(stints: Iterable[Stint], save: Callable[[Block, Counts], None], pool: Pool) -> None:
    """Call `save` with each block in order, from this thread.

    `stints` is read only as work is needed.
    """
    with closing(pool.results(_tasks(stints))) as results:
        for block, counts in results:
            save(block, counts)


def _tasks(stints: Iterable[Stint]) -> Iterator[Task[tuple[Block, Counts]]]:
    elsewhere = 0
    for stint in stints:
        yield from (stint.play.task(_play_block, block) for block in blocks(stint, elsewhere))
        elsewhere += stint.end - stint.first


def _play_block(player: Player, block: Block) -> tuple[Block, Counts]:
    """The counts add up to the same however the block is sliced."""
    counts: Counts = {}
    started = time.perf_counter()
    played = 0
    while played < block.count:
        if is_abandoned():
            raise CancelledError
        size = min(player.slice_games, block.count - played)
        add_counts(counts, player.play(block.first + played, size))
        played += size
        seconds = max(time.perf_counter() - started, 1e-6)
        player.slice_games = 1 + int(played * _SLICE_SECONDS / seconds)
    last = block.first + block.count - 1
    LOG.info("played games %d to %d of cell %d in %.2f s", block.first, last, block.cell, seconds)
    return block, counts


# Each divides a block. Larger ones cost fewer calls to the engine.
_SIZES = (20, 10, 4, 2, 1)
_ENOUGH_BATCHES = 100


def batch_size(games: int) -> int:
    return next((size for size in _SIZES if games >= size * _ENOUGH_BATCHES), 1)


def can_be_paired(figure: Figure) -> bool:
    return figure.kind not in ("count", "median")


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
