"""Plays a grid in fixed blocks of games on a pool of threads."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

from balance.study.game import Counts, add_counts

BLOCK_GAMES = 500
# Compiled code cannot be interrupted, and set-ups differ a hundredfold in speed. So a block is
# played in slices: a short one, then as many games as take about this long.
_FIRST_SLICE_GAMES = 20
_SLICE_SECONDS = 0.15
# Enough queued work to keep the threads busy while the next cell is prepared.
_BLOCKS_PER_WORKER = 4

# Given the first game and how many, it plays them.
Play = Callable[[int, int], Counts]


@dataclass(frozen=True)
class Block:
    cell: int
    first: int
    count: int


@dataclass(frozen=True)
class Stint:
    """A cell's games from `first`, which starts a block, up to `end`."""

    cell: int
    play: Play
    first: int
    end: int


def blocks(cell: int, end: int, start: int = 0) -> Iterator[Block]:
    for first in range(start, end, BLOCK_GAMES):
        yield Block(cell, first, min(BLOCK_GAMES, end - first))


def play_stints(
    stints: Iterable[Stint], save: Callable[[Block, Counts], None], workers: int
) -> None:
    """Call `save` with each block in order, from this thread.

    `stints` is read only as work is needed. If anything stops the run, the blocks that had
    finished are saved first, and one of them may be saved twice.
    """
    pending: deque[tuple[Block, Future[Counts]]] = deque()

    def save_oldest() -> None:
        block, future = pending[0]
        save(block, future.result())
        pending.popleft()

    pool, stop = ThreadPoolExecutor(workers), Event()
    try:
        for stint in stints:
            for block in blocks(stint.cell, stint.end, stint.first):
                future = pool.submit(_play_block, stint.play, block, stop)
                pending.append((block, future))
                if len(pending) >= _BLOCKS_PER_WORKER * workers:
                    save_oldest()
        while pending:
            save_oldest()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        while pending and _succeeded(pending[0][1]):
            save_oldest()


def _play_block(play: Play, block: Block, stop: Event) -> Counts:
    """The counts add up to the same however the block is sliced."""
    counts: Counts = {}
    started = time.perf_counter()
    played, size = 0, _FIRST_SLICE_GAMES
    while played < block.count:
        if stop.is_set():
            raise CancelledError
        size = min(size, block.count - played)
        add_counts(counts, play(block.first + played, size))
        played += size
        size = 1 + int(played * _SLICE_SECONDS / max(time.perf_counter() - started, 1e-6))
    return counts


def _succeeded(future: Future[Counts]) -> bool:
    return not future.cancelled() and future.exception() is None
