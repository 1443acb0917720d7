"""Picks the best of a few strategies."""

import math

import numpy as np

from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.learning.search.arena import Arena

# Far past the games that any search reaches.
FIRST_GAME = 2**40


def best_of(
    arena: Arena, ideas: list[Strategy], games: int, first: int, strict: bool = False
) -> Strategy:
    """Successive halving on shared deals.

    The first idea plays any rivals. It stays to the end, so that only a better one can oust it.
    """
    rival, totals = ideas[0], np.zeros(len(ideas))
    left = np.arange(len(ideas))
    heats = math.ceil(math.log2(len(ideas)))
    for _ in range(heats):
        each = max(1, games // (heats * len(left) * len(arena.grounds)))
        for ground in arena.grounds:
            trials = [ground.trial(ideas[idea], rival, first, each) for idea in left]
            trials = [trial._replace(strict=strict) for trial in trials]
            totals[left] += each * np.array(arena.scores(ground, trials))
            first += each
        ranked = left[np.argsort(-totals[left], kind="stable")]
        left = np.union1d([0], ranked[: len(left) // 2])
    return ideas[int(left[np.argmax(totals[left])])]
