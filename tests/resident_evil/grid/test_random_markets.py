"""Markets drawn at random."""

from collections import Counter

import pytest

import balance
from balance.resident_evil.content.boxes import boxes_needed
from balance.resident_evil.content.random_markets import random_market
from balance.resident_evil.content.schema import BOXES
from tests.resident_evil.setups import CATALOG

QUICK = {"difficulty": "normal", "inventory": "standard", "bot": "novice", "games": 20}
QUICK |= {"quiet": True, "no_report": True, "workers": 1}


def cards_of(scenario):
    return [card for pile in CATALOG.piles(scenario) for card in pile]


def scenarios(**options):
    return [
        cell.axes["scenario"] for cell in balance.sweep(**QUICK, **options, dry_run=True).grid.cells
    ]


@pytest.mark.parametrize("boxes", [BOXES, ["premiere"], ["mercenaries"], ["alliance", "nightmare"]])
def test_it_has_eighteen_piles_from_your_boxes_and_no_card_twice(boxes):
    for number in range(1, 30):
        market = random_market(number, boxes)
        assert len(CATALOG.piles(market)) == 18
        assert len(set(cards_of(market))) == len(cards_of(market))
        assert boxes_needed(CATALOG, cards_of(market), boxes) == []


def test_every_card_that_a_scenario_sells_can_be_drawn_and_all_piles_are_as_likely():
    drawn = Counter(pile for n in range(1, 1000) for pile in random_market(n, BOXES).piles)
    basic = {card for basics in CATALOG.basics.values() for pile in basics.piles for card in pile}
    sold = {card for scenario in CATALOG.scenarios.values() for card in cards_of(scenario)}
    assert {card for pile in drawn for card in pile} == sold - basic
    mean = 999 * 12 / len(drawn)
    assert all(abs(count - mean) < 4 * mean**0.5 for count in drawn.values())


def test_it_is_named_alone_by_number_or_by_range():
    assert scenarios(scenario="Random") == [f"random-{n}" for n in range(1, 11)]
    assert scenarios(scenario="neophyte, random 7") == ["neophyte", "random-7"]
    assert scenarios(scenario=["random-19..20"]) == ["random-19", "random-20"]
    assert not any("random" in slug for slug in scenarios(scenario="all"))


@pytest.mark.parametrize("name", ["random-0", "random-1000", "random-9..3"])
def test_a_number_out_of_range_is_refused(name):
    with pytest.raises(balance.InputError, match=r"--scenario: .* numbered from 1 to 999"):
        scenarios(scenario=name)


def test_boxes_with_too_few_piles_are_refused():
    with pytest.raises(balance.InputError, match="needs 12 piles"):
        scenarios(scenario="random", boxes="promo")


def test_a_run_plays_and_replays_the_market_that_show_lists(tmp_path):
    run = balance.sweep(**QUICK, scenario="random-5", add_pile="Hunting Bow", out=tmp_path)
    page = balance.show("random-5")
    bought = set(run.tables["purchases"]["name"]) - {"Hunting Bow"}
    assert bought and all(name in page for name in bought)
    assert balance.replay(run.folder, cell=0, number=0)


def test_a_scenario_of_the_users_own_keeps_the_name(tmp_path):
    rules = tmp_path / "mine.toml"
    rules.write_text(
        '[[scenario]]\nslug = "random"\nbasics = "mercenaries"\npiles = [["Hunting Bow"]]\n'
    )
    assert scenarios(scenario="random", rules=rules) == ["random"]
