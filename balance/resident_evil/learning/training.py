"""Improves a model's weights by practice. It builds the shipped model, and adapts it to a run."""

import io
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from balance.compiled.cache import read_cached, write_cached
from balance.resident_evil.learning.model import Arrays
from balance.resident_evil.learning.optimiser import Optimiser
from balance.resident_evil.learning.practice import Batch, Practice

BATCHES_A_STEP, LARGEST_BATCH = 8, 64
# The set-ups that take turns at any one time. Each holds about a megabyte.
IN_ROTATION = 96

_RATE = 3.3e-3
_SMALLEST_BATCH = 8
_WARMING_STEPS = 10
# Over this last part of the training, the steps shorten almost to nothing.
_SETTLING, _LAST_RATE = 0.55, 0.04
# The bonus for keeping choices open, at the start and at the end.
_ENTROPY = 0.005, 0.001
# The part of the games in which whole plans are tried, until this part of the training is done.
_PLANS, _PLANNING = 0.1, 0.75
_SECONDS_BETWEEN_SAVES = 5


@dataclass(frozen=True)
class Training:
    # Which set-up each batch of games is played in, by the batch's number.
    practice_at: Callable[[int], Practice]
    games: int
    seed: int
    # Where it keeps its place, so that it can go on after a stop and end just the same.
    checkpoint: Path
    # How far each step shrinks the weights, which keeps a long training able to learn.
    decay: float = 0

    def run(self, weights: Arrays, workers: int, on_games: Callable[[int], None]) -> Arrays:
        """`on_games` is told the games played so far. The result does not depend on `workers`."""
        size, steps = batch_size(self.games), batch_count(self.games) // BATCHES_A_STEP
        optimiser, saved_at = self._recalled() or Optimiser.of(weights), time.monotonic()
        with threads(workers) as pool:
            while optimiser.steps < steps:
                step, part = optimiser.steps, optimiser.steps / steps
                numbers = range(step * BATCHES_A_STEP, (step + 1) * BATCHES_A_STEP)
                entropy = _ENTROPY[0] + part * (_ENTROPY[1] - _ENTROPY[0])
                plans = _PLANS * (part < _PLANNING)
                batches = (Batch(self.seed, n * size, size, entropy, plans) for n in numbers)
                practices = map(self.practice_at, numbers)
                found = pool.map(Practice.gradient, practices, repeat(optimiser.weights), batches)
                pace = min(1, (step + 1) / _WARMING_STEPS, _LAST_RATE + (1 - part) / _SETTLING)
                optimiser.step(list(found), _RATE * pace, self.decay)
                on_games(self.games * optimiser.steps // steps)
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    self._save(optimiser)
                    saved_at = time.monotonic()
        self._save(optimiser)
        return optimiser.weights

    def _save(self, optimiser: Optimiser) -> None:
        parts = optimiser.weights, optimiser.means, optimiser.squares
        arrays = {name: np.stack([part[name] for part in parts]) for name in optimiser.weights}
        np.savez(file := io.BytesIO(), steps=optimiser.steps, **arrays)  # type: ignore[arg-type]
        write_cached(self.checkpoint, file.getvalue())

    def _recalled(self) -> Optimiser | None:
        if not (saved := read_cached(self.checkpoint)):
            return None
        arrays = dict(np.load(io.BytesIO(saved)))
        steps = int(arrays.pop("steps"))
        weights, means, squares = ({name: a[n] for name, a in arrays.items()} for n in range(3))
        return Optimiser(weights, means, squares, steps)


def batch_size(games: int) -> int:
    """More games go half to larger batches and half to more steps."""
    return max(_SMALLEST_BATCH, min(LARGEST_BATCH, math.isqrt(games) // 7))


def batch_count(games: int) -> int:
    return BATCHES_A_STEP * max(1, round(games / batch_size(games) / BATCHES_A_STEP))


@contextmanager
def threads(workers: int) -> Iterator[ThreadPoolExecutor]:
    """Learning stays on this machine, since floats may differ between the machines of a cluster.

    The threads of numpy's own would only spin on such small matrices.
    """
    with threadpool_limits(1), ThreadPoolExecutor(workers) as pool:
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
