"""Fits the book's entries for `clear` to each size of table."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial

from balance.resident_evil.bots.strategies.book import ODD_MANSION, Key, Precedent, market_of
from balance.resident_evil.bots.strategies.strategy import Strategy
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.lookup import is_plain_story
from balance.resident_evil.modes import MODES
from balance.resident_evil.places import FALLBACK_RULEBOOK
from balance.resident_evil.search.arena import Problem
from balance.resident_evil.search.evolution import evolve
from balance.resident_evil.search.grounds import every_setup, home_of, in_words
from balance.resident_evil.simulate import play, prepare
from balance.study.pools.threads import Threads

# Outbreak Mode, Partners and Skills play several times as slowly, and are in no default sweep.
_PART_FOR_SLOW_GAMES = 0.3
# A set-up that is nearly always won, or lost, pulls a search about and teaches it little.
_LEAST_DOUBT, _FEWEST_SETUPS, _SCOUTING_GAMES = 0.12, 2, 60
# Far from the seeds that users give to `evolve`, and from those of the first stage.
_SEED = 2**61


def tables_of(key: Key) -> Iterator[Key]:
    home = home_of(key)
    # Outbreak prints no Story scenario, so its Mansion borrows these.
    is_borrowed = is_plain_story(home.scenario) and home.scenario.rulebook == FALLBACK_RULEBOOK
    for players in MODES[key.mode].players:
        for mansion in ("", ODD_MANSION) if is_borrowed else ("",):
            yield key._replace(players=players, mansion=mansion)


def fitted_to_tables(
    book: Mapping[Key, Strategy], games: int, pool: Executor
) -> dict[Key, Strategy]:
    """Each table starts from the nearest that `book` has. Entries for `compete` are kept."""
    starts = {
        table: book[_nearest(table, book)]
        for general in dict.fromkeys(key.general for key in book)
        for table in (tables_of(general) if general.goal == "clear" else [general])
    }
    fitting = {key: start for key, start in starts.items() if key.goal == "clear"}
    seeds = range(_SEED, _SEED + len(fitting))
    found = pool.map(partial(fit_to_table, games), seeds, fitting, fitting.values())
    return starts | dict(zip(fitting, found, strict=True))


def _nearest(table: Key, keys: Iterable[Key]) -> Key:
    def distance(key: Key) -> tuple[int, bool]:
        return abs(key.players - table.players), key.mansion != table.mansion

    return min((key for key in keys if key.general == table.general), key=distance)


def fit_to_table(games: int, seed: int, key: Key, start: Strategy) -> Strategy:
    home = home_of(key)
    games = games if is_plain_story(home.scenario) else round(_PART_FOR_SLOW_GAMES * games)
    setups = _in_doubt(every_setup(key), start, seed)
    precedent = Precedent(start, market_of(home.catalog, home.scenario).keys())
    strategy = evolve(Problem(setups), precedent, games, seed, Threads(1))
    print(f"{games:,} games: {key.heading}", file=sys.stderr)
    return strategy.model_copy(update={"trained_on": f"book: {in_words(setups)}"})


def _in_doubt(setups: list[Setup], strategy: Strategy, seed: int) -> list[Setup]:
    def doubt(setup: Setup) -> float:
        prepared = prepare(setup, [strategy] * len(setup.players))
        wins = play(prepared, -seed, 0, _SCOUTING_GAMES)["ending"]["win"]
        return min(wins, _SCOUTING_GAMES - wins) / _SCOUTING_GAMES

    doubts = list(map(doubt, setups))
    least = min(_LEAST_DOUBT, sorted(doubts)[-_FEWEST_SETUPS])
    return [setup for setup, doubt in zip(setups, doubts, strict=True) if doubt >= least]
