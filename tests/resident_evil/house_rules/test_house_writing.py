import random
import tomllib
from pathlib import Path

import pytest

from balance.resident_evil.house_rules.files import as_toml, overlay_from, read_rules
from tests.resident_evil.house_rules.fuzzing import house_rules
from tests.resident_evil.setups import CATALOG

EXAMPLES = Path(__file__).parents[3] / "sims" / "house-rules"
ODD = {
    "card": [
        {"name": "Hunting Bow", "weapon_type": ""},
        {"id": "mercenaries/CH-047", "name": 'Chris "\\ β 🧟', "levels": []},
        {"name": "Tear Gas", "effect": 'when played:\n\tdraw(1)  # """ \\ \x1b\x7f "'},
    ],
    "mansion": [{"slug": "majini-rock", "cards": {"mercenaries/MA-073": 0}}],
}


def assert_reads_back(overlay):
    again = overlay_from(tomllib.loads(as_toml(overlay, ["two\nlines"])), CATALOG)
    assert again == overlay != {}


@pytest.mark.parametrize("name", ["cheaper-bow", "harpoon", "docks"])
def test_the_examples_read_back_the_same(name):
    assert_reads_back(read_rules(EXAMPLES / f"{name}.toml", CATALOG))


def test_odd_text_and_things_taken_away_read_back_the_same():
    assert_reads_back(overlay_from(ODD, CATALOG))


@pytest.mark.parametrize("seed", range(5))
def test_made_up_rules_read_back_the_same(seed):
    assert_reads_back(overlay_from(house_rules(random.Random(seed)), CATALOG))


def test_a_level_that_a_sheet_took_away_stays_away(write):
    sheet = write("id,level2_decorations,level2_effect\npremiere/CH-001,none,none", "a.csv")
    overlay = read_rules(Path(sheet), CATALOG)
    assert len(overlay["card"]["premiere/CH-001"]["levels"]) == 1
    assert_reads_back(overlay)
