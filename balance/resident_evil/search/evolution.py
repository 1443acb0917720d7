"""An evolution strategy: try small changes to a leader, and move it the way that did better.

Every change is tried both ways on the same deals, so most luck cancels out. Where bots compete, the
rival is drawn from a pool of past leaders and gets the opposite change, which doubles its effect.
"""

import math
from collections.abc import Callable

import numpy as np

from balance.resident_evil.bots import EXPERT
from balance.resident_evil.bots.strategies.book import Precedent
from balance.resident_evil.bots.strategies.strategy import Strategy, load_strategy
from balance.resident_evil.search.arena import Arena, Ground, Problem, Trial, span_of
from balance.resident_evil.search.genome import Genes, Genome
from balance.resident_evil.search.playoffs import FIRST_GAME, best_of
from balance.study.pools.base import Pool

_CHANGES = 24  # in a generation
_GAMES = 4  # of a trial
GENERATION_GAMES = 2 * _CHANGES * _GAMES
_POOL = 12
# How far luck alone would carry a gene over a whole search, in spreads.
_STRIDE = 2.2
# A short search takes no larger steps than these, or luck would undo a good start.
_STEP_FROM_A_GUESS, _STEP_FROM_A_PRECEDENT = 0.3, 0.14
_FIRST_SPREAD, _LAST_SPREAD = 0.9, 0.55
# The part of the way back to its start that a gene which changes nothing is pulled.
_PULL = 0.5
_AVERAGED = 0.4
# A long search with a fixed yardstick gives this part of its games to choosing its result.
_PLAYOFF, _LEAST_FOR_A_PLAYOFF, _STRETCHES = 0.15, 30_000, 6

OnProgress = Callable[[int], None]


class Search:
    def __init__(
        self, problem: Problem, seed: int, pool: Pool, base: Strategy | None = None
    ) -> None:
        """`base` gives the settings that have no gene."""
        self.arena = arena = Arena(problem, seed, pool)
        self._chance = np.random.default_rng(seed)
        self._played = 0
        prepared = arena.grounds[0].prepared
        self.genome = Genome.of(
            prepared, base or load_strategy(EXPERT), span_of(prepared.setup), arena.barred
        )

    def improve(
        self, start: Genes, is_guess: bool, games: int, on_progress: OnProgress = lambda _: None
    ) -> Genes:
        """Returns the average of the last leaders, which is steadier than the very last."""
        return _average_of_last(self.climb(start, is_guess, games, on_progress))

    def climb(
        self, start: Genes, is_guess: bool, games: int, on_progress: OnProgress
    ) -> list[Genes]:
        """Returns each generation's leader."""
        generations = max(1, games // GENERATION_GAMES)
        longest = _STEP_FROM_A_GUESS if is_guess else _STEP_FROM_A_PRECEDENT
        step = min(longest, _STRIDE / math.sqrt(generations))
        leaders = [start]
        for generation in range(generations):
            ground = self.arena.grounds[generation % len(self.arena.grounds)]
            narrowing = (_LAST_SPREAD / _FIRST_SPREAD) ** (generation / generations)
            spread = self.genome.spread * _FIRST_SPREAD * narrowing
            leader = leaders[-1] + step * spread * self._direction(ground, leaders, spread)
            leader += _PULL / generations * (start - leader)
            leaders.append(self.genome.within_reach(leader))
            on_progress((generation + 1) * GENERATION_GAMES)
        return leaders[1:]

    def _direction(self, ground: Ground, leaders: list[Genes], spread: Genes) -> Genes:
        """Scaled so that, where only luck is at work, each gene moves by about 1."""
        changes = self._chance.standard_normal((_CHANGES, len(spread)))
        trials = self._twins(ground, leaders, changes * spread)
        scores = np.array(self.arena.scores(ground, trials))
        edges = scores[0::2] - scores[1::2]
        size = math.sqrt(math.fsum(edges * edges))
        direction: Genes = (edges[:, None] * changes).sum(axis=0) / (size or 1)
        return direction

    def _twins(self, ground: Ground, leaders: list[Genes], changes: Genes) -> list[Trial]:
        ages = self._chance.integers(min(_POOL, len(leaders)), size=len(changes))
        pasts = np.repeat([leaders[-1 - age] for age in ages], 2, axis=0)
        both_ways = np.stack([changes, -changes], axis=1).reshape(2 * len(changes), -1)
        styles = rivals = self.genome.styles(leaders[-1] + both_ways, ground.faces)
        if ground.has_rivals:
            rivals = self.genome.styles(pasts - both_ways, ground.faces)
        first, self._played = self._played, self._played + _GAMES * len(changes)
        return [
            Trial(style, rival, first + number // 2 * _GAMES, _GAMES)
            for number, (style, rival) in enumerate(zip(styles, rivals, strict=True))
        ]


def evolve(
    problem: Problem,
    start: Precedent | None,
    games: int,
    seed: int,
    pool: Pool,
    on_progress: OnProgress = lambda _: None,
) -> Strategy:
    """The same seed gives the same strategy, on any pool."""
    base = start.strategy.model_copy(update={"trained_on": ""}) if start else None
    search = Search(problem, seed, pool, base)
    genome = search.genome
    genes = genome.encode(start) if start else genome.first_guess()
    if games < _LEAST_FOR_A_PLAYOFF or search.arena.grounds[0].has_rivals:
        return genome.strategy(search.improve(genes, start is None, games, on_progress))
    playoff = round(_PLAYOFF * games)
    leaders = search.climb(genes, start is None, games - playoff, on_progress)
    # Changes are judged in bulk, so a leader's own rounding of them can be an unlucky one.
    stretches = np.array_split(np.array(leaders[len(leaders) // 4 :]), _STRETCHES)
    finalists = [_average_of_last(leaders), genes, *(part.mean(axis=0) for part in stretches)]
    return best_of(search.arena, list(map(genome.strategy, finalists)), playoff, FIRST_GAME // 2)


def _average_of_last(leaders: list[Genes]) -> Genes:
    average: Genes = np.mean(leaders[-math.ceil(_AVERAGED * len(leaders)) :], axis=0)
    return average
