"""Bad set-ups are refused, and the package stands apart from the main engine."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import ValidationError

import balance
from balance.inputs.errors import InputError
from balance.resident_evil.content.catalog import load_catalog, speed_cards
from balance.resident_evil.speed.setup import Lists
from balance.resident_evil.speed.simulate import kernel_sources
from balance.resident_evil.speed.state import LEAST_REACTION, MOST_REACTION
from tests.resident_evil.speed.position import prepared

HAWK = "mercenaries/WE-046"
_IMPORTS = """
import sys
import balance.resident_evil.speed.setup
print("numba" in sys.modules)
import balance.resident_evil.speed.simulate
print(*sys.modules)
from balance.compiled.records import RULES
print(*{rule.__code__.co_filename for rule in RULES}, sep="\\n")
"""


def test_it_imports_no_compiler_early_no_main_engine_and_no_rule_outside_its_digest():
    package = Path(balance.__file__).parent
    output = subprocess.check_output(
        [sys.executable, "-c", _IMPORTS], cwd=package.parent, text=True
    )
    numba_loaded, modules, *rule_files = output.splitlines()
    assert numba_loaded == "False"
    assert "resident_evil.speed.rules" in modules
    assert "resident_evil.engine" not in modules
    assert "resident_evil.bots" not in modules
    assert rule_files
    assert set(map(Path, rule_files)) <= {*kernel_sources(), *package.glob("compiled/*.py")}


def test_the_game_uses_fifteen_cards_of_the_mercenaries_box():
    assert [load_catalog().cards[card].box for card in speed_cards()] == ["mercenaries"] * 15


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": ("expret", "novice")}, "Did you mean expert"),
        ({"bots": ("expert",)}, "2 players"),
        ({"reactions": (1000, 1000, 1000)}, "2 players"),
        ({"reactions": (1000, LEAST_REACTION - 1)}, "out of range"),
        ({"reactions": (MOST_REACTION + 1, 1000)}, "out of range"),
    ],
)
def test_bad_players_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        prepared(**options)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (None, "not among the cards"),
        ({"kind": "action"}, "ammo or weapon"),
        ({"damage": "X"}, "cannot have an X"),
        ({"ammo": "X"}, "cannot have an X"),
    ],
)
def test_a_card_that_the_game_cannot_use_is_refused(change, message):
    cards = dict(load_catalog().cards)
    hawk = cards.pop(HAWK)
    if change:
        cards[HAWK] = hawk.model_copy(update=change)
    with pytest.raises(InputError, match=f"{HAWK}.*{message}"):
        prepared(catalog=replace(load_catalog(), cards=cards))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mansion": {"a": 3}}, "equal Mansions"),
        ({"mansion": {"a": 62}}, "1 to 60 cards"),
        ({"inventory": {}}, "1 to 60 cards"),
        ({"inventory": {"b": 0}}, "from 1 to 99"),
        ({"market": {}}, "not permitted"),
    ],
)
def test_bad_lists_are_refused(change, message):
    with pytest.raises(ValidationError, match=message):
        Lists.model_validate({"mansion": {"a": 2}, "inventory": {"b": 1}, **change})
