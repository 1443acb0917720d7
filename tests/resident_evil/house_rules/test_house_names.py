"""Different names are different things, and a new name changes no game."""

from pathlib import Path

import pytest

import balance
from balance.inputs.errors import InputError
from balance.resident_evil.bots.policy.files import for_market, spellings_in
from balance.resident_evil.bots.policy.strategy import BuyLine, Strategy
from balance.resident_evil.house_rules.files import read_rules
from balance.resident_evil.house_rules.overlay import applied
from balance.resident_evil.learning.practice import Practice, Problem
from tests.resident_evil.setups import CATALOG, make_setup

BOW, HAWK = (
    next(card.id for card in CATALOG.cards.values() if card.name == name)
    for name in ("Hunting Bow", "Custom Lightning Hawk")
)
NEOPHYTE = CATALOG.scenarios["neophyte"]
ONE_CELL = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
QUICK = {"games": 100, "quiet": True, "no_report": True, "workers": 1}


def weapons(*names):
    return "".join(f'[[card]]\nname = "{name}"\nkind = "weapon"\ndamage = 40\n' for name in names)


def renaming(names):
    return "".join(f'[[card]]\nid = "{key}"\nname = "{name}"\n' for key, name in names.items())


def cells(**options):
    return balance.sweep(dry_run=True, **ONE_CELL | options).grid.cells


@pytest.mark.parametrize("suffix", ["toml", "csv"])
def test_names_that_differ_by_a_sign_or_a_mark_are_new_cards(write, suffix):
    names = ["Hunting Bow+", "Hunting Bow++", "Hunting Bow-", "Time Bonus -1", "ガン", "カン"]
    sheet = "name,kind\n" + "".join(f"{name},weapon\n" for name in names)
    path = write(weapons(*names) if suffix == "toml" else sheet, f"new.{suffix}")
    cards = read_rules(Path(path), CATALOG)["card"]
    assert [card["name"] for card in cards.values()] == names
    assert cards.keys().isdisjoint(CATALOG.cards)


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (weapons("Hunting Bow!"), "a.toml", "too like 'Hunting Bow'"),
        ("name,kind\nHünting Bow,weapon", "a.csv", "too like 'Hunting Bow'"),
        (weapons("Får", "Far"), "a.toml", "rename one"),
        ('[[difficulty]]\nslug = "hard!"\nhealth = 30', "a.toml", "too like 'hard'"),
        ('[[scenario]]\nname = "Neophyte*"\nbasics = "classic"\npiles = []', "a.toml", "too like"),
    ],
)
def test_a_new_name_that_look_up_could_not_tell_apart_is_refused(write, text, name, message):
    with pytest.raises(InputError, match=message):
        read_rules(Path(write(text, name)), CATALOG)


@pytest.mark.parametrize(
    ("option", "added", "gone"),
    [
        ({"add_pile": "hunting bow+"}, {"hunting-bow-plus"}, set()),
        ({"add_pile": "Hunting Bow++Net"}, {"hunting-bow-plus", "net"}, set()),
        ({"add_pile": "Net+Hunting Bow+"}, {"hunting-bow-plus", "net"}, set()),
        ({"swap_pile": "Hunting Bow=Hunting Bow+"}, {"hunting-bow-plus"}, {BOW}),
        (
            {"swap_pile": "Hunting Bow=Hunting Bow++Custom Lightning Hawk=Net"},
            {"hunting-bow-plus", "net"},
            {BOW, HAWK},
        ),
    ],
)
def test_a_plus_in_a_name_is_told_from_one_that_joins_piles(write, option, added, gone):
    rules = write(weapons("Hunting Bow+", *["Net"] * ("net" in added)))
    (cell,) = cells(rules=rules, **option)
    setup = cell.setup.resolved()
    expected = CATALOG.market(NEOPHYTE).keys() - gone | {f"house/{key}" for key in added}
    assert setup.catalog.market(setup.scenario).keys() == expected


def test_set_ups_with_a_plus_are_new_and_can_be_named(write):
    rules = write("""
        scenario = [{ name = "Neophyte+", basics = "mercenaries", piles = ["Hunting Bow"] }]
        mansion = [{ name = "Premiere+", boss = "Crocodile", cards = { Crocodile = 9 } }]
        inventory = [{ slug = "standard+", cards = { "Ammo x30" = 9 } }]
        difficulty = [{ slug = "hard+", health = 50 }]
    """)
    names = {"scenario": "Neophyte+", "inventory": "standard+", "difficulty": "hard+"}
    alone, joined = cells(rules=rules, mansion="Premiere+,Premiere++premiere", **names)
    assert [key for part in alone.setup.house_rules.values() for key in part] == [
        "neophyte-plus", "premiere-plus", "standard-plus", "hard-plus",
    ]  # fmt: skip
    assert alone.axes["mansion"] == "premiere-plus"
    assert joined.axes["mansion"] == "premiere-plus+premiere"


@pytest.mark.parametrize("bot", ["random", "novice", "expert", "tuned", "buyer.toml"])
def test_renaming_changes_no_game(write, bot):
    write('buy = ["Longbow", { card = "Custom Lightning Hawk", copies = 2 }]', "buyer.toml")
    rules = write(renaming({BOW: "Longbow", HAWK: "Aardvark"}))
    budget = {"budget": 1000} if bot == "tuned" else {}
    run = balance.sweep(rules=f"printed,{rules}", bot=bot, **ONE_CELL | QUICK | budget)
    printed, renamed = (row for _, row in run.results.select_dtypes("number").iterrows())
    assert printed.drop("cell").equals(renamed.drop("cell"))


def test_a_comparison_does_not_adapt_to_a_new_name(write):
    plan = balance.compare(rules=write(renaming({BOW: "Longbow"})), dry_run=True, **ONE_CELL)
    assert [cell.search_games for cell in plan.grid.cells] == [0, 0]


def test_a_set_up_is_as_printed_when_its_effects_follow_a_new_name():
    scenario = next(
        scenario
        for scenario in CATALOG.scenarios.values()
        for card in CATALOG.market(scenario).values()
        if '"Ammo x10"' in card.effect
    )
    ammo = [key for key, each in CATALOG.cards.items() if each.name == "Ammo x10"]
    quoting = [each for each in CATALOG.cards.values() if '"Ammo x10"' in each.effect]
    overlay = {key: {"name": "Shells"} for key in ammo}
    overlay |= {each.id: {"effect": each.effect.replace("Ammo x10", "Shells")} for each in quoting}
    roster = ("premiere/CH-003", "premiere/CH-006")
    printed, renamed = (
        Practice(
            Problem(make_setup(scenario=scenario.slug, roster=roster, catalog=catalog))
        ).digest()
        for catalog in (CATALOG, applied(CATALOG, {"card": overlay}))
    )
    assert printed == renamed


def test_a_strategy_buys_the_same_cards_when_two_swap_names():
    swap = {BOW: {"name": "Custom Lightning Hawk"}, HAWK: {"name": "Hunting Bow"}}
    market = applied(CATALOG, {"card": swap}).market(NEOPHYTE)
    for name in ("Hunting Bow", spellings_in(market)[BOW]):
        strategy, _ = for_market(Strategy(buy=(BuyLine(card=name),)), market)
        assert [wish.card for wish in strategy.buy] == [BOW]
