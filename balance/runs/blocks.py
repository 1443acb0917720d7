"""Plays cells in blocks of games on a pool of workers."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from balance.core.cells import Cell, Counts, add_counts, count_in
from balance.core.experiment import tables_of
from balance.core.game import Game, Simulator
from balance.core.pool import Pool, Shared, Task, is_abandoned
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
class Span:
    """A cell's games from `first` up to `end`."""

    cell: int
    player: Shared[Player]
    first: int
    end: int


def player_of(
    game: Game[Any],
    cell: Cell,
    seed: int,
    simulator: Simulator | None = None,
    wrap: Callable[[Play], Play] | None = None,
) -> Shared[Player]:
    """`seed` is the run's. `wrap` may add counts of its own."""
    recipe = partial(_player, game, cell, seed, wrap)
    return Shared(recipe(simulator), recipe)


def _player(
    game: Game[Any],
    cell: Cell,
    seed: int,
    wrap: Callable[[Play], Play] | None,
    simulator: Simulator | None = None,
) -> Player:
    play = partial((simulator or game.simulator(cell.setup)).play, cell.seed(seed))
    return Player(wrap(play) if wrap else play)


def blocks(span: Span, elsewhere: int = 0) -> Iterator[Block]:
    """They end on multiples of BLOCK_GAMES, so one that an earlier run cut short is filled up.

    `elsewhere` is the games of the spans before it.
    """
    first = span.first
    while first < span.end:
        past = max(first, min(elsewhere, _MOST_FROM_OTHER_CELLS))
        size = min(_LONGEST_BLOCK, max(BLOCK_GAMES, past // _PARTS_OF_THE_PAST))
        end = min(span.end, (first + size) // BLOCK_GAMES * BLOCK_GAMES)
        yield Block(span.cell, first, end - first)
        first = end


def play_spans(spans: Iterable[Span], save: Callable[[Block, Counts], None], pool: Pool) -> None:
    """Call `save` with each block in order, from this thread.

    `spans` is read only as work is needed.
    """
    with closing(pool.results(_tasks(spans))) as results:
        for block, counts in results:
            save(block, counts)


def _tasks(spans: Iterable[Span]) -> Iterator[Task[tuple[Block, Counts]]]:
    elsewhere = 0
    for span in spans:
        yield from (span.player.task(_play_block, block) for block in blocks(span, elsewhere))
        elsewhere += span.end - span.first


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


def in_batches(play: Play, figures: Sequence[Figure], size: int) -> Play:
    """Also keep the figures' sums for each batch of games, so that two cells can be paired.

    The sums are ordinary counts, labelled by the batch's number, and add up like any others.
    """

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
