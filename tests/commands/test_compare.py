"""What a comparison plays, when it holds its strategies, and when it searches."""

from pathlib import Path

import pytest

import balance
from balance.commands.runs import findings_of
from balance.inputs.errors import InputError
from tests.resident_evil.setups import stored_cells

EXAMPLES = Path(__file__).parents[2] / "sims" / "house-rules"
BOW, HARPOON, DOCKS = (str(EXAMPLES / f"{n}.toml") for n in ("cheaper-bow", "harpoon", "docks"))


def planned(**options):
    return balance.compare(dry_run=True, **options)


@pytest.mark.parametrize(
    ("options", "budgets", "words"),
    [
        ({"inventory": "standard,custom"}, [0] * 2, "already adapted"),
        ({"scenario": "neophyte,standard-play"}, [0] * 2, "already adapted"),
        ({"difficulty": "normal,hard", "goal": "compete"}, [16_000] * 10, "cover the variation"),
        ({"players": "2,3"}, [16_000] * 10, "all the sides together"),
        ({"players": "2,3", "bot": "expert,casual"}, [16_000] * 20, "all the sides together"),
        ({"players": "3", "bot": "novice,expert"}, [0] * 5 + [32_000] * 5, "of 32,000 games"),
        ({"character": "all", "difficulty": "easy,hard"}, [2_000] * 80, "of 2,000 games"),
        ({"difficulty": "normal,hard", "bot": "novice"}, [0] * 2, "No bot here"),
        ({"difficulty": "normal,hard", "adapt": True}, [20_000] * 10, "cover the variation"),
        ({"bot": "expert,tuned", "budget": 500}, [0] * 5 + [500] * 5, "Each tuned bot"),
        ({"bot": "expert,tuned"}, [0] * 5 + [150_000] * 5, "of 150,000 games"),
        ({"bot": "expert,tuned", "goal": "compete"}, [32_000] * 5 + [150_000] * 5, "Each tuned"),
    ],
)
def test_who_searches(options, budgets, words, usual_budgets):
    plan = planned(**options)
    assert [cell.search_games for cell in plan.grid.cells] == budgets
    assert words in plan.experiment.method


def test_a_bot_that_cannot_adapt_is_refused():
    with pytest.raises(InputError, match="--adapt: random, novice"):
        planned(difficulty="normal,hard", bot="novice", adapt=True)


@pytest.mark.parametrize(
    ("options", "figure", "axes"),
    [
        ({"mode": "story,outbreak"}, "win_rate", ["mode"]),
        ({"mode": "story,versus", "mansion": "majini-rock,the-cult"}, "seat_1_share",
         ["mansion", "mode", "mode"]),
        ({"goal": "compete", "opponent": "same,novice"}, "player_1_share", ["opponent"]),
        ({"mode": "speed", "reaction": "4000,5000"}, "player_1_share", ["reaction"]),
    ],
)  # fmt: skip
def test_the_figure_and_the_axes_that_are_compared(options, figure, axes):
    contrasts = planned(**options).experiment.contrasts
    assert {contrast.figure for contrast in contrasts} == {figure}
    assert [contrast.labels["axis"] for contrast in contrasts] == axes


def test_each_search_finds_its_own_strategy(tmp_path):
    options = {"difficulty": "easy,hard", "adapt": True, "budget": 200, "games": 50}
    found = balance.compare(out=tmp_path, no_report=True, quiet=True, **options)
    strategies = {str(cell.setup.strategies) for cell in stored_cells(found.run)}
    # A search that does no good leaves the shipped model's.
    assert len(strategies) > 4
    assert found.results["difference"][0] < 0


@pytest.mark.parametrize(
    ("options", "pairs", "searches"),
    [
        ({"rules": BOW}, [(BOW, "printed")], 5),
        ({"set": "Red Executioner.health=100"}, [("100", "printed")], 5),
        ({"set": {"Hunting Bow.cost": [60, 80]}},
         [("60", "printed"), ("80", "printed"), ("80", "60")], 5),
        ({"add_pile": "Gatling Gun"}, [("Gatling Gun", "none")], 5),
        ({"add_pile": "Gatling Gun", "difficulty": "normal,hard"},
         [("hard", "normal")] * 2 + [("Gatling Gun", "none")] * 2, 5),
        ({"rules": HARPOON, "add_pile": "Harpoon"}, [(HARPOON, "printed")], 5),
        ({"rules": HARPOON, "add_pile": "Harpoon", "set": "Harpoon.cost=50"},
         [(HARPOON, "printed")] * 2 + [("50", "printed")], 5),
    ],
)  # fmt: skip
def test_the_printed_game_joins_and_a_change_is_adapted_to(options, pairs, searches):
    experiment = planned(**options).experiment
    assert [(c.labels["value"], c.labels["baseline"]) for c in experiment.contrasts] == pairs
    assert experiment.searches == searches


def test_the_printed_game_stays_out_where_it_cannot_play():
    places = {"scenario": "docks", "mansion": "pier", "character": "Ishmael", "inventory": "custom"}
    plan = planned(rules=DOCKS, difficulty="normal,brutal", **places)
    assert any("printed game is not compared" in note for note in plan.grid.notes)
    assert "all the sides together" in plan.experiment.method


def test_the_page_and_the_terminal_use_printed_names(tmp_path):
    found = balance.compare(scenario="neophyte,standard-play", games=20, quiet=True, out=tmp_path)
    assert "Standard Play against Neophyte" in (tmp_path / "report.html").read_text("utf-8")
    assert findings_of(found.run).tables[0].rows[0][0] == "Standard Play against Neophyte"


@pytest.mark.parametrize(("options", "dealt"), [({}, 10), ({"inventory": "custom"}, 8)])
def test_boxes_drop_a_character_only_if_its_own_inventory_is_played(options, dealt):
    plan = planned(boxes="outbreak,alliance", mansion="outbreak", players="2,3", **options)
    assert len(plan.grid.cells[0].setup.roster) == dealt


def test_an_expert_adapts_against_a_tuned_bot_too(usual_budgets):
    plan = planned(difficulty="normal,hard", bot="tuned", opponent="expert", adapt=True)
    assert plan.search_games == 5 * 2 * (150_000 + 20_000)
