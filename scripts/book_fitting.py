"""Fits the book's entries for `clear` to each size of table."""

import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import count

from balance.resident_evil.bots.policy.book import Key, Precedent, mansions_apart, market_of
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.content.lookup import is_plain_story
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.content.setup import FALLBACK_RULEBOOK, Setup
from balance.resident_evil.learning.search.arena import Arena, Problem
from balance.resident_evil.learning.search.evolution import evolve
from balance.resident_evil.learning.search.grounds import every_setup, home_of, in_words
from balance.resident_evil.learning.search.playoffs import FIRST_GAME, best_of
from balance.resident_evil.simulator.simulate import play, prepare
from balance.runs.pools.backend import Threads

# Outbreak Mode, Partners and Skills play several times as slowly, and are in no default sweep.
_PART_FOR_SLOW_GAMES = 0.3
# A plan found for one table is often the best for another, and a search might not reach it again.
_PART_FOR_CHOOSING_A_START = 0.12
_PART_FOR_A_CHECK = 0.06
# A set-up that is nearly always won, or lost, pulls a search about and teaches it little.
_LEAST_DOUBT, _FEWEST_SETUPS, _SCOUTING_GAMES = 0.12, 2, 60
# Far from the seeds that users give to `evolve`, and from those of the first stage.
_SEED, _SEEDS_EACH = 2**61, 1000

Book = Mapping[Key, Strategy]


def tables_of(key: Key) -> Iterator[Key]:
    home = home_of(key)
    # Outbreak prints no Story scenario, so its Mansion borrows these.
    is_borrowed = is_plain_story(home.scenario) and home.scenario.rulebook == FALLBACK_RULEBOOK
    for players in MODES[key.mode].players:
        for mansion in ("", *mansions_apart(players)) if is_borrowed else ("",):
            yield key._replace(players=players, mansion=mansion)


def by_family(fit: Callable[[int, Book], Book], book: Book, seed: int, pool: Executor) -> Book:
    """A family has the entries for one scenario, mode and goal. Each gets a run of seeds."""
    generals = dict.fromkeys(key.general for key in book)
    families = [{key: book[key] for key in book if key.general == one} for one in generals]
    found = pool.map(fit, count(seed, _SEEDS_EACH), families)
    return {key: strategy for family in found for key, strategy in family.items()}


def fitted_to_tables(book: Book, games: int, pool: Executor) -> Book:
    """Entries for `compete` are kept. Specialists are dropped, since their tables' change."""
    tables = {key: strategy for key, strategy in book.items() if not key.difficulty}
    return by_family(partial(_fit_family, games), tables, _SEED, pool)


def _fit_family(games: int, seed: int, family: Book) -> Book:
    """One table after another, so that each can start from what the others have found."""
    general, known = next(iter(family)).general, dict(family)
    if general.goal != "clear":
        return family
    for own_seed, table in enumerate(tables_of(general), seed):
        known[table] = fit_to_table(games, own_seed, table, known)
    return {table: known[table] for table in tables_of(general)}


def fit_to_table(games: int, seed: int, key: Key, family: Book) -> Strategy:
    home = home_of(key)
    games = games if is_plain_story(home.scenario) else round(_PART_FOR_SLOW_GAMES * games)
    starts = _nearest_first(key, family)
    problem = Problem(_in_doubt(every_setup(key), starts[0], seed))
    choosing = round(_PART_FOR_CHOOSING_A_START * games)
    start = best_of(Arena(problem, seed, Threads(1)), starts, choosing, FIRST_GAME)
    precedent = Precedent(start, market_of(home.catalog, home.scenario).keys())
    strategy = evolve(problem, precedent, games, seed, Threads(1))
    print(f"{games:,} games: {key.heading}", file=sys.stderr)
    found = strategy.model_copy(update={"trained_on": f"book: {in_words(problem.setups)}"})
    return winning_most(key, [starts[0], found], round(_PART_FOR_A_CHECK * games), seed)


def winning_most(key: Key, ideas: list[Strategy], games: int, seed: int) -> Strategy:
    """Over all that an entry serves: a search can lose ground on the set-ups that it left out."""
    setups = every_setup(key)
    each = max(1, games // len(setups))
    return max(ideas, key=lambda idea: sum(wins_of(setup, idea, seed, each) for setup in setups))


def wins_of(setup: Setup, strategy: Strategy, seed: int, games: int, first: int = 0) -> int:
    prepared = prepare(setup, [strategy] * len(setup.players))
    return play(prepared, -seed, first, games)["ending"]["win"]


def _nearest_first(table: Key, family: Book) -> list[Strategy]:
    def distance(key: Key) -> tuple[int, bool, bool]:
        return abs(key.players - table.players), key.mansion != table.mansion, bool(key.mansion)

    return [family[key] for key in sorted(family, key=distance)]


def _in_doubt(setups: list[Setup], strategy: Strategy, seed: int) -> list[Setup]:
    def doubt(setup: Setup) -> float:
        wins = wins_of(setup, strategy, seed, _SCOUTING_GAMES)
        return min(wins, _SCOUTING_GAMES - wins) / _SCOUTING_GAMES

    doubts = list(map(doubt, setups))
    least = min(_LEAST_DOUBT, sorted(doubts)[-_FEWEST_SETUPS])
    return [setup for setup, doubt in zip(setups, doubts, strict=True) if doubt >= least]
