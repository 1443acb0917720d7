"""Gives each player of a set-up a strategy, searching where the book has none."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from balance.compiled.cache import cache_path, read_cached, write_cached
from balance.compiled.kernel import digest_of
from balance.resident_evil.bots import BRIEF_BUDGET, EXPERT, TUNED
from balance.resident_evil.bots.strategies.book import (
    Key,
    Precedent,
    from_book,
    nearest_in_book,
)
from balance.resident_evil.bots.strategies.strategy import Strategy, load_strategy
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.search.arena import Problem
from balance.resident_evil.search.evolution import evolve
from balance.resident_evil.search.grounds import in_words, training_setups
from balance.resident_evil.simulate import describe, engine_digest, prepare
from balance.study.progress import progress, say

# The expert is the same bot in every sweep, so its searches don't follow the sweep's seed.
_BRIEF_SEED = 0


@dataclass
class Trainer:
    seed: int
    workers: int
    quiet: bool
    # What the expert found where the book has nothing, by the set-up and the catalog's id.
    # Each catalog is kept, so that no other can take its id.
    briefed: dict[tuple[Key, int], tuple[Catalog, Strategy]] = field(default_factory=dict)

    def strategies(self, setup: Setup, own: Mapping[str, Strategy], budget: int) -> list[Strategy]:
        """`own` has the users' strategies, by the names of their files."""
        return self._searching(TUNED, "tuned search", setup, own, budget, self.seed)

    def adapted(
        self, setup: Setup, own: Mapping[str, Strategy], budget: int, seed: int
    ) -> list[Strategy]:
        """The experts search too, unless a tuned bot is there to be measured against them."""
        bot = TUNED if any(player.bot == TUNED for player in setup.players) else EXPERT
        return self._searching(bot, "adapting search", setup, own, budget, seed)

    def _searching(
        self, bot: str, kind: str, setup: Setup, own: Mapping[str, Strategy], games: int, seed: int
    ) -> list[Strategy]:
        """The players with `bot` share the result of one search from the book."""
        fixed = {
            number: own.get(player.bot) or self.built_in(player.bot, setup)
            for number, player in enumerate(setup.players)
            if player.bot != bot
        }
        if len(fixed) == len(setup.players):
            return list(fixed.values())
        found = self._search(Problem([setup], fixed), kind, nearest_in_book(setup), games, seed)
        return [fixed.get(number, found) for number in range(len(setup.players))]

    def built_in(self, bot: str, setup: Setup) -> Strategy:
        if bot != EXPERT:
            return load_strategy(bot)
        return from_book(setup) or self._brief(setup)

    def _brief(self, setup: Setup) -> Strategy:
        key = Key(setup.scenario.slug, setup.mode, setup.goal), id(setup.catalog)
        if key not in self.briefed:
            setups = training_setups(setup.catalog, setup.scenario, setup.mode, setup.goal)
            start = nearest_in_book(setup)
            found = self._search(Problem(setups), "brief search", start, BRIEF_BUDGET, _BRIEF_SEED)
            self.briefed[key] = setup.catalog, found
        return self.briefed[key][1]

    def _search(
        self, problem: Problem, kind: str, start: Precedent, games: int, seed: int
    ) -> Strategy:
        path = cache_path(_fingerprint(problem, start, games, seed), "strategy")
        if (saved := read_cached(path)) is not None:
            return Strategy.model_validate_json(saved)
        trained_on = f"{kind} of {games:,} games: {in_words(problem.setups)}"
        if not self.quiet:
            say(f"Evolving a strategy for {problem.setups[0].scenario.slug}; {trained_on}.")
        with progress(games, self.quiet) as show:
            found = evolve(problem, start, games, seed, self.workers, show)
        strategy = found.model_copy(update={"trained_on": trained_on})
        write_cached(path, strategy.model_dump_json().encode())
        return strategy


def _fingerprint(problem: Problem, start: Precedent, games: int, seed: int) -> bytes:
    """All that a search's result depends on."""
    fixed = {player: strategy.model_dump() for player, strategy in problem.fixed.items()}
    code = engine_digest(), digest_of(Path(__file__).parent.glob("*.py"))
    inputs = [code, fixed, start.strategy.model_dump(), sorted(start.market), games, seed]
    return json.dumps([*inputs, *map(_content, problem.setups)], sort_keys=True).encode()


def _content(setup: Setup) -> Sequence[object]:
    blank = [load_strategy(EXPERT)] * len(setup.players)
    seats = [(player.character, player.inventory) for player in setup.players]
    rules = setup.mode, setup.goal, setup.teams, setup.skills, setup.partner, setup.round_limit
    return [describe(prepare(setup, blank)), seats, setup.roster, setup.rotate_seats, rules]
