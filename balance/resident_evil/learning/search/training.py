"""Gives each player of a set-up a strategy, searching where the book has none."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from balance.compiled.cache import cache_path, read_cached, write_cached
from balance.compiled.kernel import digest_of
from balance.core.pool import Pool
from balance.resident_evil.bots.defaults import BRIEF_BUDGET, EXPERT, TUNED
from balance.resident_evil.bots.policy.book import (
    Key,
    Precedent,
    from_book,
    games_to_meet,
    market_as_played,
    market_of,
    nearest_in_book,
    training_place,
)
from balance.resident_evil.bots.policy.strategy import Strategy, load_strategy
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.learning.search.arena import Problem
from balance.resident_evil.learning.search.auditions import adapt, newcomers_to
from balance.resident_evil.learning.search.evolution import OnProgress
from balance.resident_evil.learning.search.grounds import home_setup, in_words, training_setups
from balance.resident_evil.simulator.kernel import engine_digest
from balance.resident_evil.simulator.simulate import describe, prepare
from balance.runs.progress import progress, say

# The expert is the same bot in every sweep, so its searches don't follow the sweep's seed.
_BRIEF_SEED = 0


@dataclass
class Trainer:
    seed: int
    pool: Pool
    quiet: bool
    # What the expert found where the book has nothing, by the set-up and its market's piles.
    briefed: dict[tuple[Key, tuple[object, ...]], Strategy] = field(default_factory=dict)

    def strategies(self, setup: Setup, own: Mapping[str, Strategy], budget: int) -> list[Strategy]:
        """`own` has the users' strategies, by the names of their files."""
        fixed = self.settled(setup, own, TUNED)
        return self._searching("tuned search", self.precedent, setup, fixed, budget, self.seed)

    def adapted(
        self, setup: Setup, own: Mapping[str, Strategy], budget: int, seed: int
    ) -> list[Strategy]:
        """The experts search too, unless a tuned bot is there to be measured against them."""
        bot = TUNED if any(player.bot == TUNED for player in setup.players) else EXPERT
        fixed = self.settled(setup, own, bot)
        # From the book: one brief search's luck would be shared by all, and so go unmeasured.
        return self._searching("adapting search", nearest_in_book, setup, fixed, budget, seed)

    def _searching(
        self,
        kind: str,
        start_for: Callable[[Setup], Precedent],
        setup: Setup,
        fixed: dict[int, Strategy],
        games: int,
        seed: int,
    ) -> list[Strategy]:
        """The players who are not fixed share the result of one search."""
        if len(fixed) == len(setup.players):
            return list(fixed.values())
        found = self._search(Problem([setup], fixed), kind, start_for(setup), games, seed)
        return [fixed.get(number, found) for number in range(len(setup.players))]

    def settled(self, setup: Setup, own: Mapping[str, Strategy], bot: str) -> dict[int, Strategy]:
        """By player, the strategies of all but those with `bot`, who are to search."""
        return {
            number: own.get(player.bot) or self.built_in(player.bot, setup)
            for number, player in enumerate(setup.players)
            if player.bot != bot
        }

    def built_in(self, bot: str, setup: Setup) -> Strategy:
        if bot != EXPERT:
            return load_strategy(bot)
        return from_book(setup) or self._brief(setup)

    def precedent(self, setup: Setup) -> Precedent:
        """The expert's own strategy, for a search to start from."""
        market = market_of(setup.catalog, setup.scenario)
        return Precedent(self.built_in(EXPERT, setup), market.keys())

    def _brief(self, setup: Setup) -> Strategy:
        catalog, scenario = setup.catalog, setup.scenario
        market = (*market_as_played(catalog, scenario).values(), catalog.piles(scenario))
        table = training_place(setup)
        key = table, market
        if key not in self.briefed:
            home = home_setup(_market_alone(setup), scenario, setup.mode, table.goal)
            setups = training_setups(home, table)
            start = nearest_in_book(setups[0], specialists=bool(table.difficulty))
            games = BRIEF_BUDGET + games_to_meet(setup)
            found = self._search(Problem(setups), "brief search", start, games, _BRIEF_SEED)
            self.briefed[key] = found
        return self.briefed[key]

    def _search(
        self, problem: Problem, kind: str, start: Precedent, games: int, seed: int
    ) -> Strategy:
        lesson = Lesson(problem, kind, start, newcomers_to(start, problem.setups[0]), games, seed)
        if (saved := lesson.recall()) is not None:
            return saved
        if not self.quiet:
            say(f"Evolving a strategy for {problem.setups[0].scenario.slug}; {lesson.in_words}.")
        with progress(games, self.quiet) as show:
            return lesson.learn(self.pool, show)


def _market_alone(setup: Setup) -> Catalog:
    """The printed game with this market, so that cells which share one share its strategy."""
    printed, house = load_catalog(), setup.catalog
    cards = house.cards | printed.cards | market_as_played(house, setup.scenario)
    return replace(printed, cards=cards, basics=house.basics, scenarios=house.scenarios)


@dataclass(frozen=True)
class Lesson:
    """One search from a precedent. Its result is cached by all that it depends on."""

    problem: Problem
    kind: str
    start: Precedent
    # The ids of the cards that the precedent has not judged as they now are.
    newcomers: Sequence[str]
    games: int
    seed: int

    @property
    def in_words(self) -> str:
        return f"{self.kind} of {self.games:,} games: {in_words(self.problem.setups)}"

    def recall(self) -> Strategy | None:
        saved = read_cached(self._path)
        return None if saved is None else Strategy.model_validate_json(saved)

    def learn(self, pool: Pool, on_progress: OnProgress) -> Strategy:
        found = adapt(
            self.problem, self.start, self.newcomers, self.games, self.seed, pool, on_progress
        )
        strategy = found.model_copy(update={"trained_on": self.in_words})
        write_cached(self._path, strategy.model_dump_json().encode())
        return strategy

    @cached_property
    def _path(self) -> Path:
        problem, start = self.problem, self.start
        fixed = {player: strategy.model_dump() for player, strategy in problem.fixed.items()}
        code = engine_digest(), digest_of(Path(__file__).parent.rglob("*.py"))
        cards = sorted(start.market), sorted(problem.barred), self.newcomers
        inputs = [code, fixed, start.strategy.model_dump(), cards, self.games, self.seed]
        key = json.dumps([*inputs, *map(_content, problem.setups)], sort_keys=True)
        return cache_path(key.encode(), "strategy")


def _content(setup: Setup) -> Sequence[object]:
    blank = [load_strategy(EXPERT)] * len(setup.players)
    seats = [(player.character, player.inventory, player.gift) for player in setup.players]
    rules = setup.mode, setup.goal, setup.teams, setup.skills, setup.partner, setup.round_limit
    return [describe(prepare(setup, blank)), seats, setup.roster, setup.rotate_seats, rules]
