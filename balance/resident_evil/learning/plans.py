"""Races whole plans, which small steps would miss: to do without a card, or to open with it.

Each heat plays the plans on the same shuffles as the bot as it stands, and the best third go on
(successive halving).
"""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np

from balance.resident_evil.learning.model import Arrays
from balance.resident_evil.learning.practice import Batch, BuyingPlan, Practice

# Added to the score of buying a card: (at once, for each copy that the deck has).
_CHANGES = (-16, 0), (7, -2)
_RACES, _HEATS = 3, 3
_GOING_ON = 1 / 3
# The part of a search's games that each race takes. The next is run only if it finds a gain.
_PART = 1 / 8
# Races are not saved as they go, so they are kept short.
_MOST_GAMES = 25_000
# With fewer games than this, a heat would tell nothing.
_LEAST_GAMES = 10
# The standard errors by which a change must gain in the last heat.
_CLEAR_GAIN = 2


@dataclass(frozen=True)
class _Change:
    # As `Practice.on_sale` has it, so that it holds wherever that card is sold.
    card: str
    scores: tuple[int, int]
    # The numbers of the practices that sell it.
    sold_in: tuple[int, ...]


@dataclass
class Races:
    """For set-ups with much the same market, which get the same plan."""

    practices: Sequence[Practice]
    weights: Arrays
    # Its games are those of the whole search.
    batch: Batch
    pool: Executor
    on_games: Callable[[int], None]
    # By the whole search.
    played: int

    def best_plan(self) -> BuyingPlan:
        plan: BuyingPlan = {}
        for _ in range(_RACES):
            if not (winners := self._winners(plan)):
                break
            plan |= {change.card: change.scores for change in winners}
        return plan

    def _winners(self, plan: BuyingPlan) -> list[_Change]:
        """At most one for a set-up, since two changes may spoil one another."""
        field, gains = self._changes(plan), dict[_Change, Any]()
        games = int(min(_MOST_GAMES, _PART * self.batch.games) / _HEATS)
        for heat in range(_HEATS):
            if heat:
                field = field[: max(2, round(_GOING_ON * len(field)))]
            if not field or games // (len(field) + 1) < _LEAST_GAMES:
                return []
            last = self._gains(plan, field, games // (len(field) + 1))
            gains = {each: np.append(gains.get(each, []), last[each]) for each in field}
            field = [change for change in field if gains[change].any()]
            field.sort(key=lambda change: -t_score(gains[change]))
        winners: list[_Change] = []
        for change in field:
            apart = not any({*change.sold_in} & {*other.sold_in} for other in winners)
            if apart and t_score(last[change]) > _CLEAR_GAIN:
                winners.append(change)
        return winners

    def _changes(self, plan: BuyingPlan) -> list[_Change]:
        count, sellers = len(self.practices), dict[str, list[int]]()
        for number in random.Random(self.batch.seed + self.played).sample(range(count), count):
            for card in dict.fromkeys(self.practices[number].on_sale.values()):
                sellers.setdefault(card, []).append(number)
        cards = sorted(sellers.keys() - plan.keys())
        return [
            _Change(card, scores, tuple(sellers[card])) for card in cards for scores in _CHANGES
        ]

    def _gains(self, plan: BuyingPlan, field: list[_Change], games: int) -> dict[_Change, Any]:
        """In each of about that many fresh games, which a change shares among its set-ups."""
        places = {change: change.sold_in[: games // _LEAST_GAMES] for change in field}
        trials = [(c, number, games // len(places[c])) for c in field for number in places[c]]
        longest = {number: size for _, number, size in sorted(trials, key=lambda trial: trial[2])}
        practices = {number: self.practices[number].with_plan(plan) for number in longest}
        standing = {number: each.strategy(self.weights) for number, each in practices.items()}
        first = self.batch.first + self.played * len(self.practices)

        def rewards(trial: tuple[_Change | None, int, int]) -> Any:
            change, number, size = trial
            practice, strategy = practices[number], standing[number]
            if change:
                changed = practice.with_plan(plan | {change.card: change.scores})
                strategy = changed.strategy(self.weights)
            batch = Batch(self.batch.seed, first + number * games, size)
            return practice.rewards(strategy, standing[number], batch)

        unchanged = [(None, number, size) for number, size in longest.items()]
        usual = dict(zip(longest, self.pool.map(rewards, unchanged), strict=True))
        self.played += sum(longest.values())
        gains = {change: np.zeros(0) for change in field}
        for (change, number, size), got in zip(trials, self.pool.map(rewards, trials), strict=True):
            gains[change] = np.append(gains[change], got - usual[number][:size])
            self.played += size
            self.on_games(self.played)
        return gains


def t_score(gains: Any) -> float:
    """The standard errors by which their mean is above 0."""
    return float(gains.sum() / max(1e-9, np.sqrt(len(gains)) * gains.std()))
