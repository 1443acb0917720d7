"""Finds the book's specialists: entries for one Mansion and difficulty.

A table's entry is a compromise between its set-ups. Where games are close that can cost many
points, so each such set-up gets searches of its own, and keeps what clearly wins more.
"""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import product

from balance.resident_evil.bots.policy.book import Key, Precedent, market_of
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.content.lookup import is_plain_story
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.learning.search.arena import Arena, Problem
from balance.resident_evil.learning.search.evolution import evolve
from balance.resident_evil.learning.search.grounds import LEVELS, every_setup, home_of, in_words
from balance.resident_evil.learning.search.playoffs import FIRST_GAME, best_of
from balance.runs.pools.backend import Threads
from scripts.book_fitting import Book, by_family, tables_of, wins_of

# As parts of one search's games.
_PART_FOR_SCOUTING, _PART_FOR_CHOOSING_A_START, _PART_FOR_A_CHECK = 0.006, 0.07, 0.075
# Win rates. A set-up that is seldom won may only be badly played, so the range reaches low.
_LOWEST_RATE, _HIGHEST_RATE = 0.05, 0.83
_MOST_STARTS = 4
# In win rate: what a search must gain to replace a specialist, to become a new one, and to be
# followed by another search.
_WORTH_REPLACING, _WORTH_KEEPING, _WORTH_GOING_ON = 0.005, 0.015, 0.03
_MOST_SEARCHES = 3
# Far from the seeds that users give to `evolve`, and from those of the earlier stages.
_SEED, _SEEDS_A_PASS = 2**60, 10**6


def with_specialists(book: Book, games: int, pool: Executor) -> Book:
    """Any that the book has are searched on from. Then it has grown, so the seeds are new."""
    return by_family(partial(_specialise, games), book, _SEED + _SEEDS_A_PASS * len(book), pool)


def _specialise(games: int, seed: int, family: Book) -> Book:
    """One place after another, so that each can start from what the others have found."""
    general, known = next(iter(family)).general, dict(family)
    # Outbreak Mode, Partners and Skills play too slowly to be given any.
    if general.goal != "clear" or not is_plain_story(home_of(general).scenario):
        return family
    for number, key in enumerate(_places(general)):
        if strategy := specialist(games, seed + _MOST_SEARCHES * number, key, known):
            known[key] = strategy
    return known


def _places(general: Key) -> Iterator[Key]:
    """The scenario's own Mansions, and any that borrows it."""
    served = ((table, setup) for table in tables_of(general) for setup in every_setup(table))
    tables = dict.fromkeys(table._replace(mansion=setup.mansion.slug) for table, setup in served)
    for table, level in product(tables, LEVELS):
        yield table._replace(difficulty=level)


def specialist(games: int, seed: int, key: Key, family: Book) -> Strategy | None:
    """None where the entry that serves now is about as good, or the games are not close."""
    held = family[next(entry for entry in key.with_fallbacks if entry in family)]
    setups = _mix(key)
    scouting = max(1, round(_PART_FOR_SCOUTING * games))
    if not _LOWEST_RATE <= wins_of(setups[0], held, seed, scouting) / scouting <= _HIGHEST_RATE:
        return None
    problem, market = Problem(setups), market_of(setups[0].catalog, setups[0].scenario).keys()
    starts = [held, *_others_nearest_first(key, family)][:_MOST_STARTS]
    choosing = round(_PART_FOR_CHOOSING_A_START * games)
    best, start = held, best_of(Arena(problem, seed, Threads(1)), starts, choosing, FIRST_GAME)
    for own_seed in range(seed, seed + _MOST_SEARCHES):
        start = evolve(problem, Precedent(start, market), games, own_seed, Threads(1))
        gain = gain_of(start, best, key, max(1, round(_PART_FOR_A_CHECK * games)), own_seed)
        print(f"{games:,} games: {key.heading}, {gain:+.1%}", file=sys.stderr)
        if gain >= (_WORTH_REPLACING if key in family else _WORTH_KEEPING):
            best = start.model_copy(update={"trained_on": f"book: {in_words(setups)}"})
        if gain < _WORTH_GOING_ON:
            break
    return None if best is held else best


def _mix(key: Key) -> list[Setup]:
    """Mostly the usual inventory. A plan that never meets the other can trash it to nothing."""
    standard, custom = every_setup(key)
    return [standard, standard, custom]


def gain_of(new: Strategy, old: Strategy, key: Key, games: int, seed: int) -> float:
    """In win rate, over the mix that it was trained on. Each strategy plays about `games`."""
    setups = _mix(key)
    each = -(-games // len(setups))

    def wins(strategy: Strategy) -> int:
        return sum(wins_of(s, strategy, seed, each, n * each) for n, s in enumerate(setups))

    return (wins(new) - wins(old)) / (each * len(setups))


def _others_nearest_first(place: Key, family: Book) -> list[Strategy]:
    def distance(key: Key) -> tuple[bool, int, bool]:
        apart = abs(key.players - place.players)
        return key.difficulty != place.difficulty, apart, key.mansion != place.mansion

    others = (key for key in family if key.difficulty and key != place)
    return [family[key] for key in sorted(others, key=distance)]
