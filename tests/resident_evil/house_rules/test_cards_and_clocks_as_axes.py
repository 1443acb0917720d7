"""The cards of an inventory or a Mansion, and the clock, can be swept and tuned."""

from collections import Counter

import pytest

import balance
from balance.inputs.errors import InputError
from tests.resident_evil.house_rules.test_house_sweeps import (
    HARPOON,
    ONE_CELL,
    QUICK,
    grid,
    sweep,
)

RICH = '[[inventory]]\nslug = "rich"\ncards = { "Ammo x10" = 5, "Ammo x20" = 2, "Hunting Bow" = 1 }'


def named(cell, counts):
    return {cell.setup.catalog.cards[card].name: copies for card, copies in counts.items()}


def outcomes(run):
    return run.results[["round_limit", "turns", "win_rate", "falls_per_player"]].to_dict("records")


def test_copies_in_an_inventory(write):
    cells = grid(rules=write(RICH), inventory="rich", set="rich.Ammo x20=0,printed,3").cells
    assert [cell.axes["rich.Ammo x20"] for cell in cells] == [0, "printed", 3]
    held = [named(cell, cell.setup.catalog.inventories["rich"].cards) for cell in cells]
    rest = Counter({"Ammo x10": 5, "Hunting Bow": 1})
    assert held == [rest + Counter({"Ammo x20": copies}) for copies in (0, 2, 3)]


def test_a_character_stands_for_its_inventory_only_before_a_card():
    (cell,) = grid(inventory="custom", set=["Hunk.Hunting Bow=2", "Hunk.health=50"]).cells
    catalog, hunk = cell.setup.catalog, "mercenaries/CH-045"
    assert named(cell, catalog.own_inventory(hunk).cards)["Hunting Bow"] == 2
    assert catalog.cards[hunk].health == 50


def test_a_new_card_is_in_play_if_players_start_with_it():
    run = sweep(rules=HARPOON, set="standard.Harpoon=0,1")
    assert list(run.results["house/harpoon_used"].fillna(0) > 0) == [False, True]


def test_copies_in_a_mansion_play_as_the_same_house_rule_does(write):
    rules = write('[[mansion]]\nslug = "majini-rock"\ncards = { "J.J." = 8 }')
    typed = sweep(set="Majini Rock.J.J.=8")
    assert outcomes(typed) == outcomes(sweep(rules=rules))
    # Six more cards, for two players.
    assert list(typed.results["round_limit"]) == [30 + 3]
    assert grid(set="majini-rock.J.J.=8", rounds=30).cells[0].setup.round_limit == 30


def test_a_typed_inventory_plays_as_the_same_house_rule_does(write):
    typed = sweep(inventory="5 Ammo x10 + 2x ammo x20+1 Hunting Bow", no_report=False)
    assert outcomes(typed) == outcomes(sweep(rules=write(RICH), inventory="rich"))
    assert "Hunting Bow" in "".join(balance.replay(typed.folder, cell=0, number=0))


def test_a_typed_inventory_is_skipped_in_rules_that_lack_its_cards():
    made = grid(rules=["printed", HARPOON], inventory="standard,9 Ammo x10 + 1 Harpoon")
    assert [cell.axes["rules"] for cell in made.cells] == ["printed", HARPOON, HARPOON]
    assert "skipped in printed" in made.notes[0]


def test_several_clocks_are_an_axis_and_one_is_not():
    both = sweep(rounds="40,60")
    assert list(both.results["rounds"]) == [40, 60]
    alone = [sweep(rounds=clock) for clock in (40, 60)]
    assert outcomes(both) == [row for run in alone for row in outcomes(run)]
    assert "rounds" not in alone[0].results


def test_a_mode_with_no_clock_is_played_once():
    cells = grid(mode="story,versus", rounds=[20, 25]).cells
    assert [(c.axes["rounds"], c.round_limit) for c in cells] == [
        (20, 20), (25, 25), ("none", None),
    ]  # fmt: skip


def test_the_clock_that_half_the_games_beat_is_the_median():
    options = ONE_CELL | QUICK | {"difficulty": "easy", "bot": "expert", "games": 400}
    median = balance.sweep(**options).results["median_rounds"][0]
    tuned = balance.tune(**options, rounds="10..30:4", target="win_rate=0.5", budget=200)
    assert abs(tuned.values["rounds"] - median) <= 3


def test_a_file_may_hold_more_than_is_played(write):
    rules = write(f'{RICH}\n[[card]]\nname = "Hunting Bow"\ncost = 80')
    (note,) = grid(rules=rules).notes
    assert "inventory rich occurs in no cell" in note and "--inventory rich" in note


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"set": "standard.Ammo x20=1", "inventory": "custom"}, "--inventory standard"),
        ({"set": "standard.Ammo x20=1", "scenario": "neophyte,first-timer"}, "classic or merc"),
        ({"set": "custom.Ammo x20=1"}, "each character has its own"),
        ({"set": "standard.J.J.=1"}, "of kind infected"),
        ({"set": "standard.Ammo x20=-1"}, "from 0 to"),
        ({"set": "the-cult.J.J.=1"}, "--mansion the-cult"),
        ({"set": "majini-rock.Red Executioner=0"}, "boss"),
        ({"inventory": "7 Amo x10"}, "Did you mean Ammo x10"),
        ({"inventory": "7 Ammo x10 + Hunting Bow"}, "give each card a count"),
        ({"inventory": "7 Ammo x10 + 1 Ammo x10"}, "twice"),
        ({"rounds": "20,201"}, "--rounds: .*1 to 200"),
        ({"rounds": ""}, "--rounds"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        grid(**options)
