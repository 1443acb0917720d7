"""Plays a grid in fixed blocks of games on a pool of threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from balance.study.game import Counts, Game

# Ctrl-C waits for the blocks being played, so the slowest set-up's must stay well under a second.
BLOCK_GAMES = 250
# Enough queued work to keep the threads busy while the next cell is prepared.
_BLOCKS_PER_WORKER = 4


@dataclass(frozen=True)
class Block:
    cell: int
    first: int
    count: int


def blocks(cell: int, games: int) -> Iterator[Block]:
    for first in range(0, games, BLOCK_GAMES):
        yield Block(cell, first, min(BLOCK_GAMES, games - first))


def play_cells(
    game: Game,
    prepared_cells: Iterable[Any],
    save: Callable[[Block, Counts], None],
    *,
    games: int,
    seed: int,
    workers: int,
) -> None:
    """Call `save` with each block in order, from this thread.

    `prepared_cells` is read only as work is needed. If anything stops the run, the blocks that had
    finished are saved first, and one of them may be saved twice.
    """
    pending: deque[tuple[Block, Future[Counts]]] = deque()

    def save_oldest() -> None:
        block, future = pending[0]
        save(block, future.result())
        pending.popleft()

    pool = ThreadPoolExecutor(workers)
    try:
        for cell, prepared in enumerate(prepared_cells):
            for block in blocks(cell, games):
                future = pool.submit(game.play, prepared, seed, block.first, block.count)
                pending.append((block, future))
                if len(pending) >= _BLOCKS_PER_WORKER * workers:
                    save_oldest()
        while pending:
            save_oldest()
    finally:
        pool.shutdown(cancel_futures=True)
        while pending and _succeeded(pending[0][1]):
            save_oldest()


def _succeeded(future: Future[Counts]) -> bool:
    return not future.cancelled() and future.exception() is None
