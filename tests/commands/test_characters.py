"""What `balance characters` plays, and that it finds a planted character."""

import re

import pytest

import balance
from balance.inputs.errors import InputError

CHRIS = "mercenaries/CH-047"
BRUTE = """
[[card]]
name = "Brute"
kind = "character"
health = 90
levels = [{ decorations = 0, effect = "always:\\n    damage(20)" }]
"""


def variants_of(**options):
    cells = balance.characters(dry_run=True, **options).grid.cells
    return {cell.axes["variant"]: cell.setup.resolved() for cell in cells[1:]}


def test_each_variant_changes_one_thing_of_one_player():
    found = {
        name: (len(chris.levels), chris.health, *(player.inventory for player in setup.players))
        for name, setup in variants_of(character="Chris Redfield").items()
        for chris in [setup.catalog.cards[CHRIS]]
    }
    assert found == {
        "unchanged": (1, 120, "standard", "standard"),
        "no ability": (0, 120, "standard", "standard"),
        "usual health": (1, 90, "standard", "standard"),
        "own inventory": (1, 120, "custom", "standard"),
    }


def test_where_all_have_their_own_inventories_the_variant_takes_one_away():
    setups = variants_of(character="Hunk", inventory="custom")
    assert list(setups) == ["unchanged", "no ability", "standard inventory"]
    assert [p.inventory for p in setups["standard inventory"].players] == ["standard", "custom"]


def test_the_variants_share_the_effort_of_each_search(usual_budgets):
    plan = balance.characters(dry_run=True)
    variants = len(plan.grid.cells) // plan.experiment.searches
    assert {cell.search_games for cell in plan.grid.cells} == {32_000 // variants}
    assert plan.experiment.searches == 10


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"difficulty": "normal,hard"}, "--difficulty: .* one set-up"),
        ({"set": "Hunk.health=80,90"}, "--set Hunk.health: .* one set-up"),
        ({"mode": "story,versus"}, "--mode: .* one set-up"),
        ({"mode": "speed"}, "no characters"),
        ({"players": 1}, "--players"),
        ({"mode": "mercenary", "teams": "2v2"}, "--teams"),
        ({"goal": "clear"}, "--goal: .* equal terms"),
        ({"character": "Hunkk"}, "Did you mean Hunk"),
        ({"character": "dealt"}, "name a character"),
    ],
)
def test_bad_input(options, words):
    with pytest.raises(InputError, match=words):
        balance.characters(dry_run=True, **options)


def test_a_character_who_deals_20_more_damage_stands_out(tmp_path):
    (rules := tmp_path / "brute.toml").write_text(BRUTE)
    roster, out = "Brute,Hunk,Jill Valentine", tmp_path / "run"
    found = balance.characters(rules=str(rules), roster=roster, games=200, workers=1, out=out)
    brute = found.results.iloc[0]
    assert (brute["character"], brute["verdict"]) == ("Brute", "stronger")
    assert brute["ability_low"] > 0.1 and brute["health"] == brute["inventory"] == 0
    assert found.matrix.loc["Brute", "Hunk"] == pytest.approx(1 - found.matrix.loc["Hunk", "Brute"])
    assert found.matrix.loc["Brute"].min() > 0.6
    assert list(found.first_player["games"]) == [200]
    words = re.sub("</?a[^>]*>", "", (out / "report.html").read_text("utf-8"))
    assert "Stronger than the field: Brute." in words
    assert {"ranking.csv", "ranking.png", "matchups.png"} <= {path.name for path in out.iterdir()}


def test_an_own_inventory_outside_the_boxes_is_left_unmeasured(tmp_path):
    options = {"character": "outbreak/CH-024", "games": 20, "quiet": True, "out": tmp_path}
    assert "own inventory" in variants_of(**options, boxes="mercenaries,outbreak,premiere")
    found = balance.characters(**options, boxes="mercenaries,outbreak")
    assert "own inventory" not in set(found.run.results["variant"])
    assert found.results["inventory"].isna().all()
    assert "outside --boxes: Mark Wilkins." in found.run.record.header.notes[-1]
