"""Looks up the expert's strategies, which `make strategies` writes."""

import tomllib
from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from balance.data_files import data_folder
from balance.resident_evil.bots import EXPERT
from balance.resident_evil.bots.strategies.files import for_market
from balance.resident_evil.bots.strategies.strategy import Strategy, load_strategy
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.schema import Card, Scenario
from balance.resident_evil.content.setup import Setup

ANY_TABLE = 0
# Under `clear` these have entries of their own: their clocks are short, and piles run out.
LARGE_TABLES = (3, 4)


class Key(NamedTuple):
    scenario: str
    mode: str
    goal: str
    players: int = ANY_TABLE

    @property
    def heading(self) -> str:
        return ".".join(str(part) for part in self if part != ANY_TABLE)

    @classmethod
    def of(cls, setup: Setup) -> "Key":
        is_large = setup.goal == "clear" and len(setup.players) in LARGE_TABLES
        players = len(setup.players) if is_large else ANY_TABLE
        return cls(setup.scenario.slug, setup.mode, setup.goal, players)


class Precedent(NamedTuple):
    strategy: Strategy
    # The ids of the cards that it could have bought.
    market: Set[str]


def book_path() -> Path:
    return data_folder() / "strategies" / "book.toml"


@cache
def _entries() -> dict[Key, dict[str, Any]]:
    book = tomllib.loads(book_path().read_text("utf-8"))
    entries = {
        Key(scenario, mode, goal): entry
        for scenario, modes in book.items()
        for mode, goals in modes.items()
        for goal, entry in goals.items()
    }
    return entries | {
        key._replace(players=players): entry.pop(str(players))
        for key, entry in entries.items()
        for players in LARGE_TABLES
        if str(players) in entry
    }


@cache
def _strategy_at(key: Key) -> Strategy:
    return for_market(Strategy.model_validate(_entries()[key]), _printed_market(key))[0]


def market_of(catalog: Catalog, scenario: Scenario) -> dict[str, Card]:
    return {card: catalog.cards[card] for pile in catalog.piles(scenario) for card in pile}


@cache
def _printed_market(key: Key) -> dict[str, Card]:
    catalog = load_catalog()
    return market_of(catalog, catalog.scenarios[key.scenario])


def from_book(setup: Setup) -> Strategy | None:
    """None unless the book has this very market, mode and goal."""
    key = Key.of(setup)
    if key in _entries() and _printed_market(key) == market_of(setup.catalog, setup.scenario):
        return _strategy_at(key)
    return None


def nearest_in_book(setup: Setup) -> Precedent:
    """The buy list of the most similar market, with risks that were found for this mode."""
    market, own = market_of(setup.catalog, setup.scenario).keys(), Key.of(setup)

    def likeness(key: Key) -> tuple[float, bool, bool, bool, bool]:
        theirs = _printed_market(key).keys()
        overlap = len(market & theirs) / len(market | theirs)
        same = key.mode == own.mode, key.goal == own.goal, key.players == own.players
        return overlap, *same, key.scenario == own.scenario

    ranked = sorted(_entries(), key=likeness, reverse=True)
    alike = [key for key in ranked if (key.mode, key.goal) == (setup.mode, setup.goal)]
    risk = _strategy_at(alike[0]).risk if alike else load_strategy(EXPERT).risk
    strategy = _strategy_at(ranked[0]).model_copy(update={"risk": risk})
    return Precedent(strategy, _printed_market(ranked[0]).keys())


def built_in(bot: str, setup: Setup) -> Strategy:
    """A built-in bot's strategy, with no search: the expert makes do with its nearest."""
    if bot != EXPERT:
        return load_strategy(bot)
    return from_book(setup) or nearest_in_book(setup).strategy
