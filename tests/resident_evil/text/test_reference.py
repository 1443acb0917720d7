import pytest

import balance
from balance.resident_evil.content.catalog import load_catalog


def test_every_card_shows_all_of_its_text():
    for card in load_catalog().cards.values():
        shown = balance.show(card.id)
        texts = [card.name, card.effect, *(level.effect for level in card.levels)]
        assert all(line in shown for text in texts for line in text.splitlines())


def test_every_set_up_can_be_shown():
    catalog = load_catalog()
    for slug in (
        *catalog.scenarios,
        *catalog.mansions,
        *catalog.inventories,
        *catalog.difficulties,
    ):
        assert slug in balance.show(slug)


def test_a_card_shows_its_numbers():
    assert "cost 30, +2 actions" in balance.show("coup de grace")


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("versus", "Difficulties: normal"),
        ("Mercenary Mode", "Options: --teams, --skills, --partner"),
        ("speed", "A race in real time; reaction time is a model"),
        ("outbreak-hard", "Also: turn at Infection 8"),
        ("face-up", "Also: a fall is final"),
        ("alliance", "Story Mode with Partners adds:"),
        ("premiere+outbreak", "Mercenary Mode tracks Infection here."),
    ],
)
def test_what_the_modes_change_is_shown(name, line):
    assert line in balance.show(name).splitlines()


def test_an_ambiguous_name_lists_the_ids():
    with pytest.raises(balance.InputError) as refusal:
        balance.show("chris redfield")
    assert str(refusal.value).count("/") == 6
    assert "mercenaries/CH-047" in balance.show("Chris Redfield (mercenaries)")


def test_a_name_of_two_kinds_shows_both():
    shown = balance.show("Nightmare")
    assert "(scenario nightmare)" in shown
    assert "(Mansion nightmare)" in shown


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("scenarios", 72),
        ("Mansion", 7),
        ("characters", 58),
        ("cards", 313),
        ("difficulty", 7),
        ("modes", 5),
        ("skills", 30),
    ],
)
def test_lists_are_complete(kind, rows):
    assert len(balance.list_entries(kind)) == rows


def test_a_scenario_lists_the_boxes_it_needs():
    boxes = balance.list_entries("scenarios").set_index("scenario")["boxes"]
    assert boxes["initial-horror"] == "alliance"
    assert boxes["giveaway"] == "premiere, mercenaries"
