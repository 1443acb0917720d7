"""The book covers the printed game, and the expert makes up for what it lacks."""

import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import reduce
from operator import getitem

import pytest

from balance.resident_evil.bots.policy.book import (
    Key,
    book_path,
    entry_for,
    from_book,
    market_of,
    nearest_in_book,
    whole_book,
)
from balance.resident_evil.learning.search import training
from balance.resident_evil.learning.search.grounds import every_setup
from balance.resident_evil.learning.search.training import Trainer
from balance.runs.pools.backend import Threads
from benchmarks.book import with_a_flaw
from benchmarks.tables import in_own_mode
from scripts.book_fitting import fitted_to_tables, winning_most
from scripts.strategy_book import BUDGETS, keys_to_write, make_book, pooled
from tests.resident_evil.setups import CATALOG, make_setup

NEOPHYTE = in_own_mode("neophyte")
BOW = next(card for card in CATALOG.cards.values() if card.name == "Hunting Bow")


def with_bow_at(cost):
    cards = {**CATALOG.cards, BOW.id: BOW.model_copy(update={"cost": cost})}
    return replace(NEOPHYTE, catalog=replace(CATALOG, cards=cards))


def test_every_scenario_is_there_in_its_own_mode_for_each_goal():
    keys = keys_to_write()
    assert len({key.scenario for key in keys}) == 72
    assert {key.general for key in whole_book()} == set(keys)
    for key in keys:
        strategy = from_book(in_own_mode(key.scenario, key.goal))
        assert strategy.trained_on.startswith(f"book: {key.mode} mode, {key.goal}")


def test_the_book_is_read_as_a_toml_parser_reads_it():
    written = tomllib.loads(book_path().read_text("utf-8"))
    for key, strategy in whole_book().items():
        entry = reduce(getitem, key.heading.split("."), written)
        assert strategy.trained_on == entry["trained_on"]
        # No line was lost to a name that the market lacks.
        assert len(strategy.buy) == len(entry["buy"])


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_each_size_of_table_that_clears_has_its_own_entry(players):
    for key in (key for key in keys_to_write() if key.goal == "clear"):
        setup = in_own_mode(key.scenario, "clear")
        setup = replace(setup, players=setup.players[:1] * players)
        assert f", {players} player" in from_book(setup).trained_on
        assert nearest_in_book(setup).strategy == from_book(setup)


def test_a_lone_player_plays_to_clear_whatever_the_goal():
    compete, clear = (make_setup(["expert"], goal=goal) for goal in ("compete", "clear"))
    assert from_book(compete) == nearest_in_book(compete).strategy == from_book(clear)


def test_a_lone_player_is_not_trained_with_skills():
    setups = {n: every_setup(Key("hand-to-hand", "story", "clear", n)) for n in (1, 2)}
    assert (setups[1][0].skills, setups[2][0].skills) == (False, True)


def test_an_entry_is_trained_with_the_characters_that_a_sweep_of_its_mansion_deals():
    for setup in every_setup(Key("neophyte", "story", "clear", 2, "outbreak")):
        assert {CATALOG.cards[card].box for card in setup.roster} == {"outbreak"}


def test_the_scenarios_that_outbreaks_mansion_borrows_have_entries_for_it():
    def trained_on(scenario, mansion):
        setup = make_setup(scenario=scenario, mansion=mansion, difficulty="face-up")
        return from_book(setup).trained_on

    assert "clear, outbreak," in trained_on("neophyte", "outbreak")
    assert "outbreak" not in trained_on("neophyte", "the-cult")
    assert trained_on("first-timer", "outbreak") == trained_on("first-timer", "premiere")


@pytest.mark.parametrize("mansion", ["the-cult", "tribal-technology", "majini-rock"])
def test_three_or_four_players_have_an_entry_for_each_mansion_of_the_mercenaries_box(mansion):
    for players in (1, 2, 3, 4):
        setup = make_setup(["expert"] * players, mansion, "neophyte")
        key = Key("neophyte", "story", "clear", players, mansion if players > 2 else "")
        # No specialist is trained on a difficulty that the Mercenaries box does not print.
        assert entry_for(replace(setup, difficulty=CATALOG.difficulties["face-up"])) == key


@pytest.mark.parametrize("mansion", CATALOG.mansions)
@pytest.mark.parametrize("scenario", ["neophyte", "first-timer"])
def test_a_tuned_search_starts_from_the_experts_own_entry(scenario, mansion):
    setup = make_setup(["expert"] * 4, mansion, scenario)
    assert nearest_in_book(setup).strategy == from_book(setup)


def test_a_changed_market_is_not_covered_but_starts_from_its_scenario():
    assert from_book(with_bow_at(BOW.cost)) == from_book(NEOPHYTE)
    assert from_book(with_bow_at(80)) is None
    assert nearest_in_book(with_bow_at(80)).strategy == from_book(NEOPHYTE)


def test_another_mode_takes_the_markets_buy_list_and_the_modes_risks():
    setup = replace(NEOPHYTE, mode="versus")
    nearest = nearest_in_book(setup)
    assert nearest.market == market_of(CATALOG, setup.scenario).keys()
    versus = [in_own_mode(key.scenario) for key in keys_to_write() if key.mode == "versus"]
    assert nearest.strategy.risk in [from_book(other).risk for other in versus]


@pytest.fixture
def searches(monkeypatch, own_strategy_cache):
    made, adapt = [], training.adapt
    monkeypatch.setattr(training, "BRIEF_BUDGET", 400)
    monkeypatch.setattr(training, "adapt", lambda *given: made.append(given) or adapt(*given))
    return made


def expert_for(setup, seed=1):
    return Trainer(seed, Threads(2), quiet=True).built_in("expert", setup)


def test_a_brief_search_is_cached_by_content(searches):
    assert expert_for(NEOPHYTE) == from_book(NEOPHYTE)
    assert not searches
    found = expert_for(with_bow_at(80))
    assert found.trained_on.startswith("brief search of 400 games")
    assert expert_for(with_bow_at(80), seed=2) == found
    assert len(searches) == 1
    expert_for(with_bow_at(70))
    assert len(searches) == 2


def test_a_damaged_cache_costs_only_the_search(searches, own_strategy_cache):
    found = expert_for(with_bow_at(80))
    (saved,) = own_strategy_cache.iterdir()
    saved.write_bytes(saved.read_bytes()[:-5])
    assert expert_for(with_bow_at(80)) == found
    assert len(searches) == 2


def test_the_book_is_made_the_same_each_time():
    keys = [Key("first-timer", "story", "clear"), Key("quick-tactics", "mercenary", "compete")]
    budgets = dict.fromkeys(BUDGETS, 400)
    with ThreadPoolExecutor(2) as pool:
        first, second = (make_book(keys, budgets, pool) for _ in range(2))
    assert first == second
    assert tomllib.loads(first)["quick-tactics"]["mercenary"]["compete"]["buy"]
    assert tomllib.loads(first)["first-timer"]["story"]["clear"]["4"]["buy"]


def test_a_refit_starts_each_table_from_the_best_of_its_scenario_and_keeps_the_rest():
    compete = Key("first-timer", "story", "compete")
    tables = [Key("first-timer", "story", "clear", players) for players in (1, 2, 3, 4)]
    book = {key: whole_book()[key] for key in (compete, *tables[1:])}
    for key in tables[1:3]:
        # No search changes `stalls`, so it marks whatever comes of a flawed entry.
        book[key] = with_a_flaw(book[key]).model_copy(update={"stalls": False})
    with ThreadPoolExecutor(2) as pool:
        refitted = fitted_to_tables(book, 2_000, pool)
    assert refitted[compete] == book[compete]
    assert [refitted[key].stalls for key in tables] == [True] * 4


def test_a_refit_that_wins_less_does_not_replace_its_entry():
    key = Key("neophyte", "story", "clear", 3, "majini-rock")
    sound = whole_book()[key]
    # It buys nothing.
    idle = sound.model_copy(update={"buy": (sound.buy[0].model_copy(update={"copies": 0}),)})
    assert winning_most(key, [sound, idle], 160, seed=1) is sound
    assert winning_most(key, [idle, sound], 160, seed=1) is sound


def test_genes_are_pooled_within_a_mode_and_goal_and_cards_within_a_scenario():
    a, b, a_again = (
        Key("a", "story", "clear"),
        Key("b", "story", "clear"),
        Key("a", "story", "compete"),
    )
    genes = pooled({key: {"copies x": n, "haste": n} for key, n in [(a, 0), (b, 6), (a_again, 12)]})
    assert genes[a] == {"copies x": (0 + 3 + 6) / 3, "haste": (0 + 3 + 3) / 3}


def test_a_brief_search_depends_on_the_market_and_on_no_other_house_rule(searches):
    cheap = with_bow_at(80)
    boss = CATALOG.cards[NEOPHYTE.mansion.boss].model_copy(update={"health": 10})
    cards = {**cheap.catalog.cards, boss.id: boss}
    assert expert_for(replace(cheap, catalog=replace(CATALOG, cards=cards))) == expert_for(cheap)
    assert len(searches) == 1
