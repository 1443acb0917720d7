"""The shipped data is whole, consistent, and fits the engine."""

import tomllib
from collections import Counter
from dataclasses import replace

import pytest

from balance.inputs.files import data_folder
from balance.resident_evil.content.lookup import build_mansion
from balance.resident_evil.content.setup import PlayerSetup
from balance.resident_evil.engine.vocabulary import Place
from balance.resident_evil.simulator.kernel import Task, kernel
from tests.resident_evil.setups import CATALOG, CHARACTERS, make_setup, prepare

CARDS = CATALOG.cards
RESOURCES = {"action", "weapon", "ammo", "item"}


def on_sale(scenario):
    return [card for pile in CATALOG.piles(scenario) for card in pile]


@pytest.mark.parametrize(
    ("table", "loaded", "expected"),
    [
        ("card", CARDS, 313),
        ("scenario", CATALOG.scenarios, 72),
        ("mansion", CATALOG.mansions, 7),
        ("inventory", CATALOG.inventories, 58),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_everything_is_there_once(table, loaded, expected):
    paths = [*data_folder().glob("*.toml"), *data_folder().glob("cards/*.toml")]
    written = sum(len(tomllib.loads(path.read_text("utf-8")).get(table, [])) for path in paths)
    assert written == len(loaded) == expected


def test_each_character_has_one_inventory_of_ten_resources():
    inventories = CATALOG.inventories.values()
    assert sorted(inventory.character for inventory in inventories) == sorted(CHARACTERS)
    for inventory in inventories:
        assert sum(inventory.cards.values()) == 10, inventory.slug
        assert {CARDS[card].kind for card in inventory.cards} <= RESOURCES, inventory.slug


def test_a_market_sells_resources_each_from_one_pile():
    for scenario in CATALOG.scenarios.values():
        cards = on_sale(scenario)
        assert len(cards) == len(set(cards)), scenario.slug
        assert {CARDS[card].kind for card in cards} <= RESOURCES, scenario.slug
        assert not any(CARDS[card].mansion_only for card in cards), scenario.slug


def test_a_mansion_holds_its_one_boss_and_no_more_copies_than_the_box():
    for mansion in CATALOG.mansions.values():
        bosses = {card: copies for card, copies in mansion.cards.items() if CARDS[card].boss}
        assert bosses == {mansion.boss: 1}, mansion.slug
        assert all(n <= CARDS[card].copies for card, n in mansion.cards.items()), mansion.slug


def test_rulebooks_and_fetched_cards_exist():
    boxes = {card.box for card in CARDS.values()}
    for entry in [*CATALOG.scenarios.values(), *CATALOG.mansions.values()]:
        assert entry.rulebook in boxes, entry.slug
    assert {brought for card in CARDS.values() for brought in card.brings} <= CARDS.keys()


def test_the_mansions_are_the_sizes_in_the_rulebooks():
    assert {slug: sum(m.cards.values()) for slug, m in CATALOG.mansions.items()} == {
        "premiere": 38, "alliance": 35, "outbreak": 32, "nightmare": 40,
        "the-cult": 26, "tribal-technology": 30, "majini-rock": 30,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("basics", "sizes"),
    [("classic", [28, 15, 15, 6, 10, 12]), ("mercenaries", [28, 15, 15, 5, 10, 10])],
)
def test_the_basic_piles_can_equip_four_players(basics, sizes):
    piles, inventory = CATALOG.basics[basics].piles, CATALOG.basics[basics].inventory
    assert [sum(CARDS[card].copies for card in pile) for pile in piles] == sizes
    assert list(inventory.values()) == [7, 1, 2]
    assert all(4 * copies <= CARDS[card].copies for card, copies in inventory.items())


def test_a_market_has_eighteen_piles_unless_its_rulebook_lists_otherwise():
    piles = {slug: len(CATALOG.piles(scenario)) for slug, scenario in CATALOG.scenarios.items()}
    assert {slug: count for slug, count in piles.items() if count != 18} == {
        "ive-covered-wars": 19, "outbreak": 19,
        "initial-horror": 17, "big-inventory-wins": 17, "every-way-out": 16,
    }  # fmt: skip


def dealt(setup, extras=()):
    prepared = prepare(setup, extras=extras)
    prepared.job.task = Task.DEAL
    kernel()(prepared.job)
    return prepared


@pytest.mark.parametrize(
    "size",
    [lambda s: len(CATALOG.piles(s)), lambda s: sum(CARDS[card].copies for card in on_sale(s))],
    ids=["most piles", "most cards"],
)
def test_every_scenario_fits_the_engine_with_every_mansion(size):
    # Limits are on totals, so the largest market, with all Mansions at once and every card
    # defined, stands for each of the pairs.
    largest = max(CATALOG.scenarios.values(), key=size)
    mansion = build_mansion(CATALOG, "+".join(CATALOG.mansions))
    setup = make_setup(["random"] * 4, "premiere", largest.slug, "hard", "custom", CHARACTERS)
    game = dealt(replace(setup, mansion=mansion), extras=CARDS).job.game
    assert game.tables.design_count == len(CARDS) + 1
    assert game.mansion.count == sum(mansion.cards.values())


@pytest.mark.parametrize(
    ("character", "scenario", "ammo"),
    [
        ("premiere/CH-001", "neophyte", "mercenaries/AM-005"),
        ("mercenaries/CH-044", "first-timer", "premiere/AM-001"),
    ],
)
def test_a_character_from_another_box_starts_with_the_scenarios_ammo(character, scenario, ammo):
    player = PlayerSetup("random", character, "custom")
    prepared = dealt(replace(make_setup(scenario=scenario), players=(player,)))
    game = prepared.job.game
    deck = game.players[0].zones[Place.DECK]
    cards = [prepared.cards[game.cards[card].design - 1] for card in deck.cards[: deck.count]]
    printed = {CARDS[card].name: n for card, n in CATALOG.own_inventory(character).cards.items()}
    assert Counter(card.name for card in cards) == printed
    assert {card.id for card in cards if card.name == "Ammo x10"} == {ammo}
    assert game.piles[0].count == 28 - printed["Ammo x10"]
