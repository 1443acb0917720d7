"""The shipped data, and the messages for a user's quest file."""

from itertools import combinations

import pytest

from balance.inputs.errors import InputError
from balance.zombicide.content.catalog import make_setup, rulings, shipped_quests
from balance.zombicide.content.quest import check_quest
from balance.zombicide.engine.vocabulary import Skill, Style
from tests.zombicide.position import TOWN, dealt


def test_the_box_holds_what_is_recorded():
    components = make_setup("the-shepherds").components
    decks = {n: sum(card.copies for card in deck.values()) for n, deck in components.decks.items()}
    assert decks == {"base": 54, "dragon": 8, "spectral": 12, "ratz": 12}
    assert sum(card.count for card in components.equipment.values()) == 69


@pytest.mark.parametrize("group", ["FREE", "DIE", "ROLL"])
def test_a_styles_skill_is_found_by_adding_the_style(group):
    for style in Style:
        assert Skill[f"{group}_MELEE"] + style == Skill[f"{group}_{style.name}"]


@pytest.mark.parametrize("name", rulings())
def test_every_ruling_changes_the_game(name):
    setups = [
        [make_setup(q, chosen_rulings={name: v}) for q in shipped_quests()]
        for v in rulings()[name].values
    ]
    assert setups[0] == [make_setup(quest) for quest in shipped_quests()]
    assert all(one != other for one, other in combinations(setups, 2))


@pytest.mark.parametrize("survivors", [1, 4, 6])
def test_the_starting_cards_are_shared_out_at_least_one_each(survivors):
    team = dealt(make_setup("the-shepherds", survivors=survivors)).game.survivors[:survivors]
    carried = (team["gear"]["slots"] > 0).sum(1)
    assert carried.sum() == 6 and carried.min() >= 1 and len(set(team["identity"])) == survivors


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"strat": "a"}, "key strat: unknown key 'strat'. Did you mean start"),
        ({"start": "s19"}, "key start: unknown zone 's19'. Did you mean"),
        ({"start": 3}, "key start: 3 won't do"),
        ({"map": ["a b", "c d"]}, "key map: it is 2 by 2 cells. Use whole tiles"),
        ({"map": ["a b c", "d e", "f g h"]}, "key map: its rows differ in length"),
        ({"map": ["s1 s1 c", "d e i", "f g h"]}, "key map: the street s1 has several cells"),
        ({"map": ["a b a", "d e i", "f g h"]}, "key map: the cells of a do not all touch"),
        ({"doors": [[[0, 0], [2, 2]]]}, "key doors: [[0, 0], [2, 2]] won't do"),
        ({"doors": [["a", "b"]]}, "key doors: give pairs of cells"),
        ({"doors": [[[0, 0], [0, 1]]]}, "joined already. Remove it"),
        ({"doors": []}, "key objectives: no path leads from s10 to c"),
        (
            {"secrets": []},
            'key secrets: the green doors or spawn zones need a key. Add "green-key"',
        ),
        ({"goals": [["all-objective"]]}, "key goals: unknown feat 'all-objective'. Did you mean"),
        ({"goals": [["book"]]}, "key goals: book needs the key book"),
        ({"spawn_zones": []}, "key spawn_zones: an empty list won't do. The list should have"),
    ],
)
def test_a_bad_quest_names_the_file_the_key_and_the_fix(change, message):
    with pytest.raises(InputError) as error:
        check_quest(TOWN | change, "town.toml")
    assert str(error.value).startswith("town.toml, key ") and message in str(error.value)
