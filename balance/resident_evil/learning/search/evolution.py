"""An evolution strategy: try small changes to a leader, and move it the way that did better.

Every change is tried both ways on the same deals, so most luck cancels out. Where bots compete, the
rival is drawn from a pool of past leaders and gets the opposite change, which doubles its effect.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from balance.core.pool import Pool
from balance.resident_evil.bots.defaults import EXPERT
from balance.resident_evil.bots.policy.book import Precedent
from balance.resident_evil.bots.policy.strategy import Strategy, load_strategy
from balance.resident_evil.learning.search.arena import Arena, Ground, Problem, Trial, span_of
from balance.resident_evil.learning.search.genome import Genes, Genome
from balance.resident_evil.learning.search.leaps import Races, after
from balance.resident_evil.learning.search.playoffs import FIRST_GAME, best_of

GENERATION_GAMES = 192
_POOL = 12
# The part of the way back to its start that a gene which changes nothing is pulled.
_PULL = 0.5
_AVERAGED = 0.4
# A long search with a fixed yardstick gives this part of its games to choosing its result.
_PLAYOFF, _LEAST_FOR_A_PLAYOFF, _STRETCHES = 0.15, 30_000, 6
# The logarithms of the least and the most that a gene's spread is multiplied by.
_NARROWEST, _WIDEST = -1.5, 0.7


class _Pace(NamedTuple):
    """Lengths are in the genome's spreads."""

    first_spread: float
    last_spread: float
    # How far luck alone would carry a gene over a whole search.
    stride: float
    # A short search takes no larger steps than this, or luck would undo a good start.
    longest_step: float
    # Of each change, each way.
    games: int = 4
    # The last step, as a part of the first.
    slowing: float = 1
    # How fast a gene's spread narrows if changing it does harm either way.
    learning: float = 0
    # The logarithm of a first factor on the spread of a card's copies, if it is listed once.
    # A second copy can do more harm than having none, so wide trials would drift to dropping it.
    caution: float = 0
    # The changes that share their deals. Only within those can harm be told from luck.
    sharing: int = 1
    # The part of the search in which leaps are raced. The rest settles the last of them.
    racing: float = 0


_FROM_A_GUESS = _Pace(0.9, 0.55, stride=2.2, longest_step=0.3)
_COMPETING = _FROM_A_GUESS._replace(longest_step=0.14)
# With longer steps, luck carries a good card off the list, from where nothing draws it back.
_CLEARING = _Pace(
    0.5,
    0.18,
    stride=2.5,
    longest_step=0.2,
    games=1,
    slowing=0.35,
    learning=0.4,
    caution=-0.6,
    sharing=24,
    racing=0.62,
)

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
        grounds, generations = self.arena.grounds, max(1, games // GENERATION_GAMES)
        pace = _FROM_A_GUESS if is_guess else _CLEARING if grounds[0].clears else _COMPETING
        step = min(pace.longest_step, pace.stride / math.sqrt(generations))
        pairs = GENERATION_GAMES // (2 * pace.games)
        leaders, widths = [start], pace.caution * self.genome.single_copies(start)
        races = Races(self.genome, int(pace.racing * generations), self._chance)
        for generation in range(generations):
            done = generation / generations
            narrowing = (pace.last_spread / pace.first_spread) ** done
            spread = self.genome.spread * pace.first_spread * narrowing * np.exp(widths)
            changes = self._chance.standard_normal((pairs, len(spread)))
            ground = grounds[generation % len(grounds)]
            centres = races.entries(leaders[-1], pairs)
            trials = self._twins(ground, leaders, centres, changes * spread, pace)
            ahead, behind = np.reshape(self.arena.scores(ground, trials), (pairs, 2)).T

            length = step * pace.slowing ** (done - 0.5) * spread
            leader = leaders[-1] + length * _weighted(changes, ahead - behind)
            leader += _PULL / generations * (start - leader)
            edges = _over_their_deals(ahead + behind, pace.sharing)
            leap = races.winner(edges)
            start = after(leap, start)
            leaders.append(self.genome.within_reach(after(leap, leader)))
            widths += pace.learning / math.sqrt(generations) * _widening(changes, edges)
            widths = widths.clip(_NARROWEST, _WIDEST)
            on_progress((generation + 1) * GENERATION_GAMES)
        return leaders[1:]

    def _twins(
        self, ground: Ground, leaders: list[Genes], centres: Genes, changes: Genes, pace: _Pace
    ) -> list[Trial]:
        ages = self._chance.integers(min(_POOL, len(leaders)), size=len(changes))
        pasts = np.repeat([leaders[-1 - age] for age in ages], 2, axis=0)
        both_ways = np.stack([changes, -changes], axis=1).reshape(2 * len(changes), -1)
        policies = rivals = self.genome.policies(
            centres.repeat(2, axis=0) + both_ways, ground.designs
        )
        if ground.has_rivals:
            rivals = self.genome.policies(pasts - both_ways, ground.designs)
        first, self._played = self._played, self._played + pace.games * len(changes)
        return [
            Trial(style, rival, first + number // (2 * pace.sharing) * pace.games, pace.games)
            for number, (style, rival) in enumerate(zip(policies, rivals, strict=True))
        ]


def _weighted(rows: Genes, edges: Genes) -> Genes:
    """Scaled so that, where only luck is at work, each gene's sum is about 1."""
    size = math.sqrt(math.fsum(edges * edges))
    total: Genes = (edges[:, None] * rows).sum(axis=0) / (size or 1)
    return total


def _over_their_deals(totals: Genes, sharing: int) -> Genes:
    alike = totals.reshape(-1, sharing)
    edges: Genes = (alike - alike.mean(axis=1, keepdims=True)).ravel()
    return edges


def _widening(changes: Genes, edges: Genes) -> Genes:
    """For each gene, whether its large changes scored more, both ways together, than its small."""
    return _weighted((changes * changes - 1) / math.sqrt(2), edges)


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
    finalists = [genes, _average_of_last(leaders), *(part.mean(axis=0) for part in stretches)]
    # The start is first, so that no unlucky heat can put it out.
    ideas = list(map(genome.strategy, finalists))
    found = best_of(search.arena, ideas, playoff, FIRST_GAME // 2, strict=True)
    on_progress(games)
    return found


def _average_of_last(leaders: list[Genes]) -> Genes:
    average: Genes = np.mean(leaders[-math.ceil(_AVERAGED * len(leaders)) :], axis=0)
    return average
