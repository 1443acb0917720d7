"""Rebuilds the expert's strategy book: `make strategies`.

Most cards are sold in many scenarios, so the searches run in legs, and between legs each one meets
the others halfway on every gene that they share. Under `clear` each is then fitted to every
size of table, and last come the specialists. The same code and data give the same book.

Given `tables` or `specialists`, it starts at that stage, from the entries that the book has now.
"""

import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from statistics import fmean
from typing import NamedTuple, cast

import numpy as np

from balance.resident_evil.bots.policy.book import Key, book_path, market_of, whole_book
from balance.resident_evil.bots.policy.files import spellings_in, strategy_toml
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.content.setup import Goal
from balance.resident_evil.learning.search.arena import Problem
from balance.resident_evil.learning.search.evolution import Search
from balance.resident_evil.learning.search.genome import CARD_GENES
from balance.resident_evil.learning.search.grounds import home_of, in_words, training_setups
from balance.resident_evil.simulator.kernel import kernel
from balance.runs.pools.backend import Threads
from balance.whole_file import write_whole
from scripts.book_fitting import Book, fitted_to_tables
from scripts.book_specialists import with_specialists

# The games of each search. One for `clear` has to serve many set-ups, so it needs more.
BUDGETS = {"clear": 90_000, "compete": 60_000, "table": 100_000, "specialist": 60_000}
# The part of them that each leg takes.
_LEGS = {"clear": (0.03, 0.03, 0.05, 0.89), "compete": (0.1, 0.1, 0.15, 0.65)}
_LAST_LEG = 3

# Far from the seeds that users give to `evolve`.
_SEED = 2**62
_HEADER = (
    "# The expert's book, made by `make strategies`.\n"
    "# [scenario.mode.goal.players.mansion.difficulty]\n"
)

NamedGenes = Mapping[str, float]


class Outcome(NamedTuple):
    strategy: Strategy
    genes: NamedGenes


def keys_to_write() -> list[Key]:
    """Each scenario in the mode that it was printed for, with each goal of that mode."""
    return [
        Key(scenario.slug, scenario.mode, cast(Goal, goal))
        for scenario in load_catalog().scenarios.values()
        for goal in MODES[scenario.mode].goals
    ]


def run_leg(is_last: bool, games: int, seed: int, key: Key, known: NamedGenes) -> Outcome:
    setups = training_setups(home_of(key), key)
    search = Search(Problem(setups), seed, Threads(1))
    genome = search.genome
    guess = dict(zip(genome.names, genome.first_guess().tolist(), strict=True))
    start = np.array([known.get(name, guess[name]) for name in guess])
    genes = search.improve(start, not is_last, games)
    print(f"{games:,} games: {key.heading}", file=sys.stderr)
    trained_on = f"book: {in_words(setups)}"
    strategy = genome.strategy(genes).model_copy(update={"trained_on": trained_on})
    return Outcome(strategy, dict(zip(guess, genes.tolist(), strict=True)))


def pooled(found: Mapping[Key, NamedGenes]) -> dict[Key, NamedGenes]:
    """Each gene moved toward its mean in the same mode and goal, and in the same scenario."""

    def circles(key: Key, gene: str) -> list[tuple[str, ...]]:
        family = (gene, key.mode, key.goal)
        # What a card is worth hardly depends on the goal; how much to risk does.
        return [family, (gene, key.scenario) if gene.startswith(CARD_GENES) else family]

    values = defaultdict(list)
    for key, genes in found.items():
        for gene, value in genes.items():
            for circle in set(circles(key, gene)):
                values[circle].append(value)
    return {
        key: {
            gene: fmean([value, *(fmean(values[circle]) for circle in circles(key, gene))])
            for gene, value in genes.items()
        }
        for key, genes in found.items()
    }


def make_book(keys: list[Key], budgets: Mapping[str, int], pool: Executor) -> str:
    known: Mapping[Key, NamedGenes] = {key: {} for key in keys}
    for leg in range(_LAST_LEG + 1):
        games = [round(_LEGS[key.goal][leg] * budgets[key.goal]) for key in keys]
        seeds = [_SEED + leg * len(keys) + number for number in range(len(keys))]
        outcomes = list(
            pool.map(partial(run_leg, leg == _LAST_LEG), games, seeds, keys, known.values())
        )
        known = pooled({key: outcome.genes for key, outcome in zip(keys, outcomes, strict=True)})
    found = {key: outcome.strategy for key, outcome in zip(keys, outcomes, strict=True)}
    return _from_tables(found, budgets, pool)


def _from_tables(book: Book, budgets: Mapping[str, int], pool: Executor) -> str:
    return _from_specialists(fitted_to_tables(book, budgets["table"], pool), budgets, pool)


def _from_specialists(book: Book, budgets: Mapping[str, int], pool: Executor) -> str:
    return book_text(with_specialists(book, budgets["specialist"], pool))


def book_text(strategies: Book) -> str:
    return "\n".join([_HEADER, *(_entry(key, strategy) for key, strategy in strategies.items())])


def _entry(key: Key, strategy: Strategy) -> str:
    catalog = load_catalog()
    market = market_of(catalog, catalog.scenarios[key.scenario])
    return f"[{key.heading}]\n{strategy_toml(strategy, spellings_in(market))}"


def main() -> None:
    stages = {"tables": _from_tables, "specialists": _from_specialists}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("stage", nargs="?", choices=stages)
    stage = parser.parse_args().stage
    kernel().load()
    with ProcessPoolExecutor() as pool:
        if stage:
            text = stages[stage](whole_book(), BUDGETS, pool)
        else:
            text = make_book(keys_to_write(), BUDGETS, pool)
    write_whole(book_path(), text.encode(), overwrite=True)


if __name__ == "__main__":
    main()
