"""What `balance tune` tries, what it writes, and that it recovers a known answer."""

from dataclasses import replace
from pathlib import Path

import pytest

import balance
from balance.commands.runs import findings_of
from balance.commands.tune.options import TuneOptions
from balance.commands.tune.plan import plan_tuning
from balance.inputs.errors import InputError
from balance.resident_evil.house_rules.overlay import catalog_with
from benchmarks.tables import table

EXAMPLES = Path(__file__).parents[2] / "sims" / "house-rules"
HEALTH = "Red Executioner.health"
USUAL = {"set": f"{HEALTH}=60..120", "target": "win_rate=0.6"}
QUICK = {"workers": 1, "quiet": True, "games": 400}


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
    (parameter,) = plan_tuning(TuneOptions.parse(USUAL | {"set": setting})).parameters
    assert (parameter.start, parameter.values) == (start, values)


def test_a_single_value_holds_for_the_start_and_every_candidate():
    request = plan_tuning(TuneOptions.parse(USUAL | {"set": [USUAL["set"], "normal.damage=5"]}))
    assert [parameter.axis for parameter in request.parameters] == [HEALTH]
    for (cell,) in (request.cells_of((value,)) for value in (60, 80, 120)):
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


@pytest.mark.parametrize(
    ("rounds", "job"), [(["40"], "ranking"), (40, "ranking"), ("20,30", "patch")]
)
def test_one_clock_is_no_number_to_tune(rounds, job):
    assert plan_tuning(TuneOptions.parse({"target": "win_rate=60%", "rounds": rounds})).job == job


def test_a_share_is_competed_for():
    request = plan_tuning(TuneOptions.parse(USUAL | {"target": "share=fair", "character": "Hunk"}))
    ((target,),) = request.goals
    assert request.cells_of(request.start)[0].axes["goal"] == "compete"
    assert (target.column, target.fair) == ("player_1_share", "fair_share")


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
        ({"bot": "novice,expert"}, "--bot: .* one set-up"),
        ({"target": "win_rate=90%,50%"}, "a curve .* only normal.health"),
        ({"target": ["win_rate=90%,50%", "dead=none"]}, "or else one curve"),
        ({"target": ["win_rate=90%", "win_rate=50%"]}, "twice"),
        ({"target": "win_rate=90%,dead=none"}, "to each --target"),
        ({"target": "characters=good"}, "Write characters=fair"),
        ({"target": "characters=fair", "players": 1}, "--players"),
        ({"target": "must-buy=none", "bot": "novice"}, "between experts"),
        ({"target": "dead=none", "scenario": "neophyte,control"}, "--scenario: .* one set-up"),
        ({"target": "mean_rounds=26..24"}, "lower number first"),
        ({"compose": True}, "only piles"),
        ({"set": None, "scenario": "neophyte", "difficulty": "easy"}, "1 set-ups to rank"),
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


def test_a_curve_is_written_as_difficulties_that_give_its_figures(tmp_path):
    setups = {"scenario": "neophyte,control", "bot": "novice", "inventory": "standard"}
    found = balance.tune(target="win_rate=3%,25%", out=tmp_path / "a", **setups, **QUICK)
    assert list(found.results["target"]) == [0.25, 0.03]
    alone = found.by_setup.groupby("setting")["level"].mean()
    assert list(alone) == pytest.approx(list(found.results["level"]))
    assert any("step-1 (" in text for text in findings_of(found.run).conclusions)
    options = setups | {"rules": found.path, "difficulty": "step-1,step-2"}
    again = balance.sweep(out=tmp_path / "b", no_report=True, **options, **QUICK).results
    rates = again.groupby("difficulty")["win_rate"].mean()
    assert list(rates) == pytest.approx(list(found.results["level"]), abs=0.06)


def test_printed_set_ups_are_ranked_within_the_boxes(tmp_path):
    found = balance.tune(
        target="win_rate=100%", boxes="mercenaries", bot="novice", out=tmp_path, **QUICK
    )
    assert (found.values["mansion"], found.values["difficulty"]) == ("the-cult", "easy")
    assert found.verdict == "out of reach" and "--mansion the-cult" in found.path.read_text()
    assert set(found.response["mansion"]) == {"the-cult", "tribal-technology", "majini-rock"}


def test_a_character_with_a_planted_flaw_is_weakened_and_no_other(tmp_path):
    def twin(name, health):
        return {"name": name, "kind": "character", "health": health}

    rules = {"card": [twin("Ann", 60), twin("Bob", 60), twin("Cy", 60), twin("Di", 100)]}
    options = {"rules": rules, "roster": "house", "bot": "novice", "games": 4000}
    found = balance.tune(target="characters=fair", out=tmp_path, **QUICK | options)
    assert found.changes.to_numpy().tolist() == [["Di.health", 100, 60]]
    assert found.verdict != "out of reach" and (tmp_path / "patch-1.png").exists()


def test_a_composed_market_keeps_twelve_piles_from_the_boxes():
    options = {"target": "win_rate=60%", "compose": True, "boxes": "mercenaries"}
    tuning = plan_tuning(TuneOptions.parse(options))
    swapped = (0, *tuning.start[1:-1], 1)
    rules = tuning.rules_of({"answer": swapped})
    piles = catalog_with(rules).scenarios["to-order"].piles
    assert len(piles) == 12 and all(card.startswith("mercenaries/") for p in piles for card in p)
    (cell,) = tuning.cells_of(swapped)
    assert (
        cell.setup.resolved().scenario.piles
        == piles
        != tuning.plan.grid.cells[0].setup.resolved().scenario.piles
    )


def test_a_must_buy_is_measured_by_barring_player_1_alone():
    plan = balance.tune(target="must-buy=none", budget=200, dry_run=True)
    baseline, barred = plan.grid.cells[:2]
    with plan.backend.opened() as pool:
        grid = plan.learner.learn(replace(plan.grid, cells=[baseline, barred]), 1, pool, True)
    card, (mine, theirs) = barred.setup.buy_limits.barred, grid.cells[1].setup.strategies
    assert theirs == grid.cells[0].setup.strategies[0]
    assert card not in table(barred.setup.resolved(), [mine] * 2, 30)["bought"]
