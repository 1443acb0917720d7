"""What `balance tune` tries, what it writes, and that it recovers a known answer."""

from pathlib import Path

import pytest

import balance
from balance.commands.tune.options import TuneOptions
from balance.commands.tune.plan import plan_tuning
from balance.inputs.errors import InputError

EXAMPLES = Path(__file__).parents[2] / "sims" / "house-rules"
HEALTH = "Red Executioner.health"
USUAL = {"set": f"{HEALTH}=60..120", "target": "win_rate=0.6"}


@pytest.mark.parametrize(
    ("setting", "start", "values"),
    [
        (f"{HEALTH}=68..90", 80, [68, 70, 75, 80, 85, 90]),
        (f"{HEALTH}=60..110:20", 80, [60, 80, 100, 110]),
        ({HEALTH: [90, 60]}, 80, [60, 90]),
        ("Ammo x10.gold=0..30", 10, [0, 10, 20, 30]),
        ("normal.damage=-10..5", 0, [-10, -5, 0, 5]),
        ("Hunk.level1=1..4", 3, [1, 2, 3, 4]),
    ],
)
def test_ranges_move_in_the_steps_of_the_game(setting, start, values):
    (parameter,) = plan_tuning(TuneOptions.parse(USUAL | {"set": setting})).dials
    assert (parameter.start, parameter.values) == (start, values)


def test_a_single_value_holds_for_the_start_and_every_candidate():
    request = plan_tuning(TuneOptions.parse(USUAL | {"set": [USUAL["set"], "normal.damage=5"]}))
    assert [parameter.axis for parameter in request.dials] == [HEALTH]
    for cell in (request.start, *request.candidates):
        assert cell.setup.house_rules["difficulty"] == {"normal": {"damage": 5}}


@pytest.mark.parametrize(
    ("options", "budget"),
    [
        ({}, 32_000 // 13),
        ({"adapt": True}, 20_000),
        ({"set": "Hunting Bow.cost=60..80", "budget": 500}, 500),
    ],
)
def test_who_adapts(options, budget, usual_budgets):
    plan = balance.tune(dry_run=True, **USUAL | options)
    assert {cell.search_games for cell in plan.grid.cells} == {budget}


def test_a_share_is_competed_for():
    request = plan_tuning(TuneOptions.parse(USUAL | {"target": "share=fair", "character": "Hunk"}))
    assert request.start.axes["goal"] == "compete"
    assert (request.aim.column, request.aim.fair) == ("player_1_share", "fair_share")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"target": None}, "what to reach"),
        ({"target": "0.6"}, "--target: .*FIGURE=VALUE"),
        ({"target": "win_rate=60"}, "from 0 to 1"),
        ({"target": "win_rat=0.6"}, "Did you mean win_rate"),
        ({"target": "win_rate=fair"}, "only a win share"),
        ({"target": "share=fair"}, "--character"),
        ({"target": "mean_rounds=25"}, "--margin"),
        ({"set": f"{HEALTH}=80"}, "a range to search"),
        ({"set": f"{HEALTH}=120..60"}, "lower number first"),
        ({"set": f"{HEALTH}=60..x"}, "whole number"),
        ({"set": f"{HEALTH}=60..120:0"}, "from 1 to"),
        ({"set": f"{HEALTH}=0..9999"}, "the limit is 400"),
        ({"set": [f"{HEALTH}=60..70", f"{HEALTH}=90"]}, "twice"),
        ({"set": "Hunk.health=0..50"}, "at least 1"),
        ({"set": "normal.must_explore=0..1"}, "only a number"),
        ({"set": "hard.health=0..20"}, "--difficulty hard"),
        ({"players": "2,3"}, "--players: .* one set-up"),
        ({"mode": "speed"}, "as printed"),
        ({"budget": 500, "bot": "novice"}, "held fixed"),
        ({"save": EXAMPLES / "docks.toml"}, "already exists"),
        ({"save": "answer.csv"}, "ends in .toml"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, words, monkeypatch):
    monkeypatch.delattr("balance.resident_evil.game.DeckSimulator.load")
    with pytest.raises(InputError, match=words):
        balance.tune(**USUAL | options)


def test_it_recovers_a_known_answer_and_writes_rules_that_play_it(tmp_path):
    quick = {"workers": 1, "quiet": True, "games": 1000}
    one_cell = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}

    def win_rate(out, **options):
        run = balance.sweep(out=tmp_path / out, no_report=True, **quick, **one_cell, **options)
        return run.results["win_rate"][0]

    known = win_rate("known", set={HEALTH: 90})
    options = {"set": {HEALTH: "70..110:20"}, "target": {"win_rate": known}, "margin": 0.08}
    found = balance.tune(seed=2, out=tmp_path / "tuned", **options, **quick)
    assert (found.values, found.verdict) == ({HEALTH: 90}, "met")
    assert win_rate("again", rules=str(found.path)) == known
    assert (found.run.folder / "response.png").exists()
