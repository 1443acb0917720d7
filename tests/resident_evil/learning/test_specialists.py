"""Entries for one Mansion and difficulty: who plays them, and how they are found."""

from dataclasses import replace

import pytest

from balance.resident_evil.bots.policy.book import (
    Key,
    entry_for,
    from_book,
    nearest_in_book,
    whole_book,
)
from balance.resident_evil.learning.search import training
from balance.resident_evil.learning.search.grounds import every_setup
from balance.resident_evil.learning.search.training import Trainer
from balance.runs.pools.backend import Threads
from scripts import book_specialists
from scripts.book_specialists import gain_of, specialist
from tests.resident_evil.setups import CATALOG

BOOK = whole_book()
SPECIALISTS = [key for key in BOOK if key.difficulty]
KEY = next(key for key in SPECIALISTS if key.mansion == "majini-rock" and key.difficulty == "hard")
SETUP = every_setup(KEY)[0]
TABLE = next(key for key in KEY.with_fallbacks[1:] if key in BOOK)


def test_a_specialist_is_played_and_searched_from_in_its_place_with_either_inventory():
    for key in SPECIALISTS[::7]:
        assert f"{key.mansion}, {key.difficulty}, standard" in BOOK[key].trained_on
        assert f", {key.players} player" in BOOK[key].trained_on
        for setup in every_setup(key):
            assert from_book(setup) == nearest_in_book(setup).strategy == BOOK[key]


def test_competing_players_have_no_specialist():
    duel = replace(SETUP, goal="compete", players=SETUP.players[:1] * 2)
    assert entry_for(duel) == Key(KEY.scenario, "story", "compete")


def test_a_difficulty_is_known_by_its_name_or_else_by_the_nearest_numbers():
    def entry_with(**changes):
        return entry_for(replace(SETUP, difficulty=SETUP.difficulty.model_copy(update=changes)))

    assert entry_with(health=20) == entry_with(slug="mine") == KEY
    assert entry_with(slug="mine", health=20) == entry_with(slug="mine", damage=9) == KEY
    assert entry_with(slug="mine", health=1, damage=1, effects=1).difficulty != "hard"
    assert entry_with(slug="mine", must_explore=True).difficulty != "hard"
    assert entry_with(slug="mine", infected_stay=True, falls_are_final=True) == TABLE


@pytest.mark.parametrize("mansion", CATALOG.mansions.values(), ids=lambda mansion: mansion.slug)
def test_a_renamed_mansion_with_a_card_less_is_played_as_its_original(mansion):
    cards = dict(mansion.cards)
    cards[max(cards, key=cards.get)] -= 1
    copy = mansion.model_copy(update={"slug": "mine", "cards": cards})
    setup = replace(SETUP, players=SETUP.players[:1] * 4)
    assert entry_for(replace(setup, mansion=copy)) == entry_for(replace(setup, mansion=mansion))


def test_a_mansion_like_no_printed_one_takes_the_entry_for_any():
    lair = SETUP.mansion.model_copy(update={"slug": "lair", "cards": {SETUP.mansion.boss: 1}})
    assert entry_for(replace(SETUP, mansion=lair)) == TABLE._replace(mansion="")


@pytest.fixture
def starts(monkeypatch, own_strategy_cache):
    """Of the searches, which return them unchanged."""
    seen = []
    monkeypatch.setattr(training, "adapt", lambda _, start, *rest: seen.append(start) or start[0])
    return seen


def test_a_renamed_scenario_starts_from_its_original_s_specialist_and_trains_in_its_place(starts):
    copy = replace(SETUP, scenario=SETUP.scenario.model_copy(update={"slug": "mine"}))
    found = Trainer(1, Threads(1), quiet=True).built_in("expert", copy)
    assert "majini-rock, hard, standard/custom" in found.trained_on
    assert [start.strategy for start in starts] == [BOOK[KEY]]


def test_a_changed_market_starts_from_the_entry_that_the_printed_one_plays(starts):
    card = CATALOG.cards[BOOK[KEY].buy[0].card]
    cards = {**CATALOG.cards, card.id: card.model_copy(update={"cost": card.cost + 10})}
    changed = replace(SETUP, catalog=replace(CATALOG, cards=cards))
    trainer = Trainer(1, Threads(1), quiet=True)
    assert "majini-rock, hard, standard/custom" in trainer.built_in("expert", changed).trained_on
    trainer.built_in("expert", replace(changed, difficulty=CATALOG.difficulties["face-up"]))
    assert [start.strategy for start in starts] == [BOOK[KEY], BOOK[TABLE]]


@pytest.fixture
def outcomes(monkeypatch):
    """Searches that find the strategies numbered 1, 2, 3, whose win rates the test gives.

    The table's entry is number 0. Each pair of rates is for the standard and custom inventories.
    """
    rates = []

    def wins_of(setup, strategy, seed, games, first=0):
        return round(games * rates[strategy.horizon][setup.players[0].inventory == "custom"])

    def evolve(problem, start, *rest):
        return start.strategy.model_copy(update={"horizon": start.strategy.horizon + 1})

    monkeypatch.setattr(book_specialists, "wins_of", wins_of)
    monkeypatch.setattr(book_specialists, "evolve", evolve)
    return rates


@pytest.mark.parametrize(
    ("rates", "kept"),
    [
        pytest.param([(0.95, 0.95)], None, id="not close, so never searched"),
        pytest.param([(0.04, 0.04)], None, id="hardly ever won, so never searched"),
        pytest.param([(0.06, 0.06), (0.08, 0.08)], 1, id="seldom won"),
        pytest.param([(0.5, 0.5), (0.51, 0.51)], None, id="too little gained"),
        pytest.param([(0.5, 0.5), (0.55, 0.4)], None, id="as much lost with the other inventory"),
        pytest.param([(0.5, 0.5), (0.5, 0.56)], 1, id="gained with the other inventory"),
        pytest.param([(0.5, 0.5), (0.52, 0.52)], 1, id="a small gain ends the searches"),
        pytest.param([(0.5, 0.5), (0.6, 0.5), (0.55, 0.5)], 1, id="a worse one is dropped"),
        pytest.param([(0.4, 0.5), (0.5, 0.5), (0.6, 0.5), (0.7, 0.5)], 3, id="three at most"),
    ],
)
def test_a_search_is_kept_only_if_it_clearly_wins_more(outcomes, rates, kept):
    outcomes += rates
    found = specialist(60_000, 1, KEY, {TABLE: BOOK[TABLE].model_copy(update={"horizon": 0})})
    assert (found and found.horizon) == kept


def test_a_smaller_gain_replaces_a_specialist_that_the_book_has(outcomes):
    outcomes += [(0.5, 0.5), (0.51, 0.51)]
    found = specialist(60_000, 1, KEY, {KEY: BOOK[KEY].model_copy(update={"horizon": 0})})
    assert found.horizon == 1
    assert "standard/custom" in found.trained_on


def test_buying_nothing_loses_games():
    sound = BOOK[KEY]
    idle = sound.model_copy(update={"buy": (sound.buy[0].model_copy(update={"copies": 0}),)})
    assert gain_of(idle, sound, KEY, 100, seed=1) < 0 < gain_of(sound, idle, KEY, 100, seed=1)
