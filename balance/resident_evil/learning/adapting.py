"""Adapts the shipped model to some set-ups together, in one search."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from balance.compiled.cache import cache_path, read_cached, write_cached
from balance.resident_evil.bots.policy.strategy import LearnedStrategy
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.learning.gradient import gradient_kernel
from balance.resident_evil.learning.home import main_setups
from balance.resident_evil.learning.model import Arrays, model_digest, new_model, shipped_model
from balance.resident_evil.learning.practice import Batch, Practice, Problem, learning_digest
from balance.resident_evil.learning.training import (
    IN_ROTATION,
    Training,
    batch_count,
    threads,
)
from balance.runs.progress import counted

SHIPPED = "the shipped model"

# Each set-up's check has this part of its games, for the start and again for the result.
_CHECK, _LEAST_CHECK = 0.04, 20
# One set-up goes back to the start if it fell by this many standard errors. A stricter test would
# make the cells of a grid differ by luck.
_CLEARLY_WORSE = 2
_STRATEGIES = TypeAdapter(list[LearnedStrategy])


def unadapted(setup: Setup) -> LearnedStrategy:
    return Practice(Problem(setup)).strategy(shipped_model().weights, SHIPPED)


def needs_no_adapting(setup: Setup) -> bool:
    """Whether its games are those of the main job, whatever its cards are called."""
    first = setup.players[0]
    main = _main_job().get((setup.scenario.slug, setup.difficulty.slug, first.inventory))
    if main is None or replace(setup, catalog=main.catalog) != main:
        return False
    return setup == main or Practice(Problem(setup)).digest() == Practice(Problem(main)).digest()


@cache
def _main_job() -> dict[tuple[str, str, str], Setup]:
    setups = main_setups(load_catalog())
    return {(s.scenario.slug, s.difficulty.slug, s.players[0].inventory): s for s in setups}


@dataclass(frozen=True)
class Search:
    problems: Sequence[Problem]
    # For each problem.
    budget: int
    seed: int
    from_scratch: bool = False

    @property
    def games(self) -> int:
        return self.budget * len(self.problems)

    def recall(self) -> list[LearnedStrategy] | None:
        saved = read_cached(self._path)
        return None if saved is None else _STRATEGIES.validate_json(saved)

    def run(self, workers: int, on_games: Callable[[int], None]) -> list[LearnedStrategy]:
        """A strategy for each problem. It is cached by all that it depends on."""
        if found := self.recall():
            return found
        gradient_kernel().load()
        shipped, practice = shipped_model(), self._practice
        names = shipped.card_traits, shipped.setup_traits
        start = (new_model(*names, self.seed) if self.from_scratch else shipped).weights
        order, checkpoint = self._order(), self._path.with_suffix(".training")
        training = Training(lambda n: practice(order(n)), self.games, self.seed, checkpoint)
        found = self._checked(start, training.run(start, workers, on_games), workers)
        write_cached(self._path, _STRATEGIES.dump_json(found))
        training.forget()
        return found

    @cached_property
    def _practice(self) -> Callable[[int], Practice]:
        problems = self.problems
        return lru_cache(IN_ROTATION)(lambda number: Practice(problems[number]))

    def _order(self) -> Callable[[int], int]:
        """The problem of each batch. Those of a large grid come in groups, drawn at random."""
        count, batches = len(self.problems), batch_count(self.games)
        size = math.ceil(count / math.ceil(count / IN_ROTATION))
        shuffled = random.Random(self.seed).sample(range(count), count)

        def problem_of(batch: int) -> int:
            first = batch * count // batches // size * size
            return shuffled[first + batch % min(size, count - first)]

        return problem_of

    def _checked(self, start: Arrays, result: Arrays, workers: int) -> list[LearnedStrategy]:
        """Learning can make things worse, so the result must hold up on fresh games."""
        # The batches may come to a little more than the budget, but not to double.
        batch = Batch(self.seed, 2 * self.games, max(_LEAST_CHECK, round(_CHECK * self.budget)))
        search = f"a search of {counted(self.games, 'game')}"
        if len(self.problems) > 1:
            search += f" over {len(self.problems):,} set-ups"
        origin = "no training" if self.from_scratch else SHIPPED

        def check(number: int) -> tuple[LearnedStrategy, LearnedStrategy, float, float]:
            each = self._practice(number)
            old = each.strategy(start, f"{origin}, which {search} did not improve")
            new = each.strategy(result, f"{origin}, then {search}")
            gains = each.rewards(new, old, batch) - each.rewards(old, old, batch)
            return old, new, gains.mean(), gains.std() / np.sqrt(len(gains))

        with threads(workers) as pool:
            checks = list(pool.map(check, range(len(self.problems))))
        helped = sum(gain for _, _, gain, _ in checks) >= 0
        return [
            new if helped and gain >= -_CLEARLY_WORSE * error else old
            for old, new, gain, error in checks
        ]

    @cached_property
    def _path(self) -> Path:
        problems = [self._practice(number).digest() for number in range(len(self.problems))]
        key = learning_digest(), model_digest(), problems, self.budget, self.seed, self.from_scratch
        return cache_path(repr(key).encode(), "strategies")
