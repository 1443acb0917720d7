"""Looks up the expert's strategies, which `make strategies` writes."""

import re
import tomllib
from collections import Counter
from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from balance.inputs.files import data_folder
from balance.resident_evil.bots.defaults import BRIEF_BUDGET, EXPERT
from balance.resident_evil.bots.policy.files import for_market
from balance.resident_evil.bots.policy.strategy import Strategy, load_strategy
from balance.resident_evil.content.card_names import under_printed_names
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.schema import Card, Difficulty, Mansion, Scenario
from balance.resident_evil.content.setup import Goal, Setup

ANY_TABLE = 0
# Story games in the first call for far more risk than in any other. The rest share a box, and
# one entry for them all serves large tables worst.
_OWN_ENTRIES_FROM = {"outbreak": 1, "the-cult": 3, "tribal-technology": 3, "majini-rock": 3}
# A user's Mansion counts as a printed one if they share this part of their cards.
_LEAST_SHARED = 0.75
# Two difficulties are near if these agree, and then by their numbers, with these weights.
_DIFFICULTY_RULES = ("must_explore", "infection_every_turn", "infected_stay", "falls_are_final")
_WEIGHTS = {"health": 1, "damage": 1, "effects": 5, "infection_limit": 1}

_HEADING = re.compile(r"^\[(.+)]$", re.MULTILINE)


class Key(NamedTuple):
    scenario: str
    mode: str
    goal: Goal
    # Only under `clear_plan`, where the clock and the piles make each size of table its own game.
    players: int = ANY_TABLE
    mansion: str = ""
    # Only with a Mansion, in a specialist: an entry that beat its table's in that one place.
    difficulty: str = ""

    @property
    def heading(self) -> str:
        return ".".join(str(part) for part in self if part)

    @property
    def general(self) -> "Key":
        return Key(self.scenario, self.mode, self.goal)

    @property
    def with_fallbacks(self) -> tuple["Key", ...]:
        """Itself, then the key for any difficulty, then the one for any Mansion too."""
        return self, self._replace(difficulty=""), self._replace(mansion="", difficulty="")

    @classmethod
    def of(cls, setup: Setup) -> "Key":
        """The key of its table."""
        if not setup.is_to_clear:
            return cls(setup.scenario.slug, setup.mode, setup.goal)
        players, mansion = len(setup.players), _printed_mansion(setup.mansion)
        is_apart = setup.mode == "story" and mansion in mansions_apart(players)
        return cls(setup.scenario.slug, setup.mode, "clear", players, mansion if is_apart else "")

    @classmethod
    def parse(cls, heading: str) -> "Key":
        scenario, mode, goal, *table = heading.split(".")
        players = int(table[0]) if table else ANY_TABLE
        return cls(scenario, mode, cast(Goal, goal), players, *table[1:])


class Precedent(NamedTuple):
    strategy: Strategy
    # The ids of the cards that it could have bought.
    market: Set[str]


def mansions_apart(players: int) -> list[str]:
    """Those that may have entries of their own, at this size of table."""
    return [mansion for mansion, least in _OWN_ENTRIES_FROM.items() if players >= least]


def _printed_mansion(mansion: Mansion) -> str:
    """So that a copy with a new name and a few changes is played as well as its original."""
    printed, cards = load_catalog().mansions, Counter(mansion.cards)
    if mansion.slug in printed:
        return mansion.slug

    def shared(slug: str) -> float:
        theirs = Counter(printed[slug].cards)
        return (cards & theirs).total() / max(cards.total(), theirs.total())

    nearest = max(printed, key=shared)
    return nearest if shared(nearest) >= _LEAST_SHARED else mansion.slug


def _printed_difficulty(difficulty: Difficulty) -> str:
    """The nearest. A small change would look hard if it cost a set-up its specialist."""
    printed = load_catalog().difficulties
    if difficulty.slug in printed:
        return difficulty.slug

    def distance(slug: str) -> tuple[int, int]:
        ours, theirs = vars(difficulty), vars(printed[slug])
        rules = sum(ours[name] != theirs[name] for name in _DIFFICULTY_RULES)
        return rules, sum(n * abs(ours[name] - theirs[name]) for name, n in _WEIGHTS.items())

    return min(printed, key=distance)


def book_path() -> Path:
    return data_folder() / "strategies" / "book.toml"


@cache
def _entries() -> dict[Key, str]:
    """As text: parsing the whole book would take longer than a small sweep's games."""
    _, *parts = _HEADING.split(book_path().read_text("utf-8"))
    return dict(zip(map(Key.parse, parts[::2]), parts[1::2], strict=True))


@cache
def _strategy_at(key: Key) -> Strategy:
    strategy = Strategy.model_validate(tomllib.loads(_entries()[key]))
    return for_market(strategy, _printed_market(key.scenario))[0]


def whole_book() -> dict[Key, Strategy]:
    return {key: _strategy_at(key) for key in _entries()}


def market_of(catalog: Catalog, scenario: Scenario) -> dict[str, Card]:
    return {card: catalog.cards[card] for pile in catalog.piles(scenario) for card in pile}


def market_as_played(catalog: Catalog, scenario: Scenario) -> dict[str, Card]:
    """For telling whether two markets differ. A new name is no difference."""
    return under_printed_names(market_of(catalog, scenario).values(), catalog)


@cache
def _printed_market(scenario: str) -> dict[str, Card]:
    catalog = load_catalog()
    return market_of(catalog, catalog.scenarios[scenario])


def entry_for(setup: Setup) -> Key:
    """The most particular that the book has. If it has none, the key of the table."""
    keys = _placed(Key.of(setup), setup).with_fallbacks
    return next((key for key in keys if key in _entries()), keys[-1])


def _placed(key: Key, setup: Setup) -> Key:
    mansion, difficulty = _printed_mansion(setup.mansion), _printed_difficulty(setup.difficulty)
    return key._replace(mansion=mansion, difficulty=difficulty)


def from_book(setup: Setup) -> Strategy | None:
    """None unless the book has this very market, mode and goal."""
    key, market = entry_for(setup), market_as_played(setup.catalog, setup.scenario)
    if key in _entries() and _printed_market(key.scenario) == market:
        return _strategy_at(key)
    return None


def _nearest_first(setup: Setup) -> list[Key]:
    """By their markets above all. Specialists are left out."""
    market, own = market_of(setup.catalog, setup.scenario).keys(), Key.of(setup)

    def likeness(key: Key) -> tuple[float, ...]:
        theirs = _printed_market(key.scenario).keys()
        overlap = len(market & theirs) / len(market | theirs)
        same = key.mode == own.mode, key.goal == own.goal, key.players == own.players
        place = key.mansion == own.mansion, not key.mansion
        return overlap, *same, *place, key.scenario == own.scenario

    return sorted((key for key in _entries() if not key.difficulty), key=likeness, reverse=True)


def training_place(setup: Setup) -> Key:
    """For a market that the book lacks. Where the nearest has a specialist, it must keep up."""
    table = Key.of(setup)
    place = _placed(table, setup)
    if place in _entries():
        return place
    nearest = place._replace(scenario=_nearest_first(setup)[0].scenario)
    return place if nearest in _entries() else table


def nearest_in_book(setup: Setup, specialists: bool = True) -> Precedent:
    """The buy list of the most similar market, with risks that were found for this mode."""

    def strategy_for(key: Key) -> Strategy:
        placed = _placed(key, setup)
        return _strategy_at(placed if specialists and placed in _entries() else key)

    ranked, own = _nearest_first(setup), Key.of(setup)
    alike = next((key for key in ranked if (key.mode, key.goal) == (own.mode, own.goal)), None)
    risk = (strategy_for(alike) if alike else load_strategy(EXPERT)).risk
    strategy = strategy_for(ranked[0]).model_copy(update={"risk": risk})
    return Precedent(strategy, _printed_market(ranked[0].scenario).keys())


def games_to_meet(setup: Setup) -> int:
    """What a search from the book needs for a market's unfamiliar cards, besides the first.

    A market drawn at random may share few cards with any in the book.
    """
    market = market_of(setup.catalog, setup.scenario).keys()
    unfamiliar = market - _printed_market(_nearest_first(setup)[0].scenario).keys()
    return BRIEF_BUDGET * max(0, len(unfamiliar) - 1)


def built_in(bot: str, setup: Setup) -> Strategy:
    """A built-in bot's strategy, with no search: the expert makes do with its nearest."""
    if bot != EXPERT:
        return load_strategy(bot)
    return from_book(setup) or nearest_in_book(setup).strategy
