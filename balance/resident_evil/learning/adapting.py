"""Adapts the shipped model to some set-ups together, in one search."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import repeat
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from balance.compiled.cache import cache_path, forget, read_cached, write_cached
from balance.resident_evil.bots.policy.strategy import LearnedStrategy
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.learning.gradient import gradient_kernel
from balance.resident_evil.learning.home import main_setups
from balance.resident_evil.learning.model import Arrays, model_digest, new_model, shipped_model
from balance.resident_evil.learning.plans import Races, t_score
from balance.resident_evil.learning.practice import (
    Batch,
    BuyingPlan,
    Practice,
    Problem,
    learning_digest,
)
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
# For each market so far: its plan, and the games played by then.
_RACED = TypeAdapter(list[tuple[BuyingPlan, int]])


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
        found: list[LearnedStrategy] = []
        for path in self._parts.values():
            if (saved := read_cached(path)) is None:
                return None
            found += _STRATEGIES.validate_json(saved)
        return found

    def run(self, workers: int, on_games: Callable[[int], None]) -> list[LearnedStrategy]:
        """A strategy for each problem. It is cached by all that it depends on."""
        if found := self.recall():
            return found
        gradient_kernel().load()
        shipped = shipped_model()
        names = shipped.card_traits, shipped.setup_traits
        start = (new_model(*names, self.seed) if self.from_scratch else shipped).weights
        kept_plans, checkpoint = map(self._path.with_suffix, (".plans", ".training"))
        plans, raced = self._plans(start, kept_plans, workers, on_games)

        def planned(number: int) -> Practice:
            return self._practice(number).with_plan(plans[number])

        games = self.games - raced
        order = self._order(games)
        training = Training(lambda batch: planned(order(batch)), games, self.seed, checkpoint)
        result = training.run(start, workers, lambda played: on_games(raced + played))
        found = self._checked(planned, start, result, workers)
        for first, path in self._parts.items():
            write_cached(path, _STRATEGIES.dump_json(found[first : first + IN_ROTATION]))
        forget(kept_plans, checkpoint)
        return found

    def _plans(
        self, start: Arrays, path: Path, workers: int, on_games: Callable[[int], None]
    ) -> tuple[dict[int, BuyingPlan], int]:
        """For each problem, and the games that they took. They are kept, in case of a stop."""
        done = _RACED.validate_json(read_cached(path) or "[]")
        played, markets = done[-1][1] if done else 0, self._markets()
        with threads(workers) as pool:
            for market in markets[len(done) :]:
                some = random.Random(self.seed).sample(market, min(len(market), IN_ROTATION))
                practices = [self._practice(number) for number in sorted(some)]
                # After the games of the training and of the check.
                batch = Batch(self.seed, 3 * self.games, self.budget * len(market))
                races = Races(practices, start, batch, pool, on_games, played)
                done.append((races.best_plan(), played := races.played))
                write_cached(path, _RACED.dump_json(done))
        pairs = zip(markets, done, strict=True)
        return {number: plan for market, (plan, _) in pairs for number in market}, played

    def _markets(self) -> list[list[int]]:
        """The problems of one scenario race together, so that none is luckier than the rest."""
        markets = defaultdict[tuple[str, ...], list[int]](list)
        for number, problem in enumerate(self.problems):
            setup = problem.setup
            markets[setup.scenario.slug, setup.mode, setup.goal].append(number)
        return list(markets.values())

    @cached_property
    def _practice(self) -> Callable[[int], Practice]:
        problems = self.problems
        return lru_cache(IN_ROTATION)(lambda number: Practice(problems[number]))

    def _order(self, games: int) -> Callable[[int], int]:
        """The problem of each batch. Those of a large grid come in groups, drawn at random."""
        count, batches = len(self.problems), batch_count(games)
        size = math.ceil(count / math.ceil(count / IN_ROTATION))
        shuffled = random.Random(self.seed).sample(range(count), count)

        def problem_of(batch: int) -> int:
            first = batch * count // batches // size * size
            return shuffled[first + batch % min(size, count - first)]

        return problem_of

    def _checked(
        self, planned: Callable[[int], Practice], start: Arrays, result: Arrays, workers: int
    ) -> list[LearnedStrategy]:
        """Learning can make things worse, so the result must hold up on fresh games."""
        # The batches may come to a little more than the budget, but not to double.
        batch = Batch(self.seed, 2 * self.games, max(_LEAST_CHECK, round(_CHECK * self.budget)))
        search = f"a search of {counted(self.games, 'game')}"
        if len(self.problems) > 1:
            search += f" over {len(self.problems):,} set-ups"
        origin = "no training" if self.from_scratch else SHIPPED

        def check(number: int, trained: bool) -> tuple[LearnedStrategy, float]:
            """The last stage that is not clearly worse than what was kept, and its gain."""
            each = planned(number)
            kept = each.with_plan({}).strategy(start, f"{origin}, which {search} did not improve")
            stages = [(start, f"{origin}, with a plan from {search}")] * bool(each.plan)
            gains = np.zeros(1)
            for weights, name in stages + [(result, f"{origin}, then {search}")] * trained:
                new = each.strategy(weights, name)
                gains = each.rewards(new, kept, batch) - each.rewards(kept, kept, batch)
                kept = kept if t_score(gains) < -_CLEARLY_WORSE else new
            return kept, gains.mean()

        numbers = range(len(self.problems))
        with threads(workers) as pool:
            checks = list(pool.map(check, numbers, repeat(True)))
            if sum(gain for _, gain in checks) < 0:
                checks = list(pool.map(check, numbers, repeat(False)))
        return [kept for kept, _ in checks]

    @property
    def _parts(self) -> dict[int, Path]:
        """By their first problems. One file for a large grid would take thrice its memory."""
        firsts = range(0, len(self.problems), IN_ROTATION)
        return {first: self._path.with_stem(f"{self._path.stem}-{first}") for first in firsts}

    @cached_property
    def _path(self) -> Path:
        problems = [self._practice(number).digest() for number in range(len(self.problems))]
        key = learning_digest(), model_digest(), problems, self._markets(), self.budget, self.seed
        return cache_path(repr((key, self.from_scratch)).encode(), "strategies")
