"""Rules and strategies given as dicts, and what a run says of the user's own things."""

import shlex

import numpy as np
import pytest

import balance
from balance.inputs.errors import InputError

ONE_CELL = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
QUICK = ONE_CELL | {"games": 40, "workers": 1, "quiet": True, "no_report": True}
CHEAP_BOW = {"card": [{"name": "Hunting Bow", "cost": np.int64(20)}]}
ARCHER = {"buy": [{"card": "Hunting Bow", "copies": 3}, "Ammo x20"]}


def test_a_dict_plays_as_its_file_does_and_its_command_repeats_it(tmp_path):
    (rules := tmp_path / "rules.toml").write_text('[[card]]\nname = "Hunting Bow"\ncost = 20')
    (bot := tmp_path / "bot.toml").write_text(
        'buy = [{card = "Hunting Bow", copies = 3}, "Ammo x20"]'
    )
    filed = balance.sweep(rules=rules, bot=bot, out=tmp_path / "a", **QUICK).results
    run = balance.sweep(rules=CHEAP_BOW, bot=ARCHER, out=tmp_path / "b", **QUICK)
    assert run.results.drop(columns=["rules", "bot"]).equals(filed.drop(columns=["rules", "bot"]))
    words = shlex.split(run.record.header.command)[2:]
    typed = {flag[2:]: value for flag, value in zip(words[::2], words[1::2], strict=True)}
    assert balance.sweep(**QUICK | typed, out=tmp_path / "c").results.equals(run.results)


def test_dicts_mix_with_names_wherever_a_file_could_stand():
    plan = balance.compare(rules=CHEAP_BOW, bot=["novice", ARCHER], dry_run=True, **ONE_CELL)
    assert len({(cell.axes["rules"], cell.axes["bot"]) for cell in plan.grid.cells}) == 4
    for options in ({"opponent": ARCHER}, {"seat": [{}, {"bot": ARCHER}]}):
        (cell,) = balance.sweep(dry_run=True, **ONE_CELL, **options).grid.cells
        assert [len(each.buy) for each in cell.setup.strategy_files.values()] == [2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": {"card": [{"name": "Hunting Bow", "cots": 1}]}}, "--rules: .*Did you mean cost"),
        ({"rules": {"card": [{"name": "Hunting Bow", "cost": None}]}}, "--rules: .*key cost"),
        ({"rules": {(1, 2): 3}}, "--rules: this dict won't do"),
        ({"rules": "{card"}, "--rules: this is not valid JSON"),
        ({"bot": {"buy": ["Hunting Bo"]}}, "--bot: buy line 1"),
    ],
)
def test_a_fault_in_one_is_named(options, words):
    with pytest.raises(InputError, match=words):
        balance.sweep(dry_run=True, **options)


@pytest.mark.parametrize(
    ("axis", "rules"),
    [
        ("inventory", {"inventory": [{"slug": "Mine", "cards": {"Ammo x10": 9}}]}),
        ("difficulty", {"difficulty": [{"slug": "other"}, {"slug": "Mine"}]}),
        ("character", {"card": [{"name": "Mine", "kind": "character", "health": 9}]}),
        ("mansion", {"mansion": [{"slug": "Mine", "boss": "J.J.", "cards": {"J.J.": 1}}]}),
        ("scenario", {"scenario": [{"slug": "Mine", "basics": "classic", "piles": ["Melee"]}]}),
    ],
)
def test_an_error_offers_the_users_own_names(axis, rules):
    with pytest.raises(InputError, match=r"Choose from .*[Mm]ine"):
        balance.sweep(dry_run=True, rules=rules, **{axis: "qqqq"})


@pytest.mark.parametrize(("cost", "warned"), [(9000, True), (20, False)])
def test_a_run_says_when_a_changed_card_was_never_bought(tmp_path, cost, warned):
    run = balance.sweep(set={"Hunting Bow.cost": cost}, bot=ARCHER, out=tmp_path, **QUICK)
    assert any("Hunting Bow was never bought" in text for text in run.warnings) == warned


@pytest.mark.parametrize(
    ("effect", "decorations", "uses"),
    [
        ("when game_starts:\n    max_health(5)\n    heal(5)", 0, lambda story: 1),
        ("when turn_starts: gold(10)", 999, lambda story: 0),
        ("always: damage(5)", 999, lambda story: 0),
        ("always: damage(5)", 0, lambda story: story.count("\n  holds ")),
    ],
)
def test_a_character_is_used_when_its_ability_is(tmp_path, effect, decorations, uses):
    levels = [{"decorations": decorations, "effect": effect}]
    rules = {"card": [{"name": "Mine", "kind": "character", "health": 90, "levels": levels}]}
    options = QUICK | {"games": 1, "players": 1, "bot": "novice", "character": "Mine"}
    run = balance.sweep(rules=rules, out=tmp_path, **options)
    assert run.tables["changes"]["used"][0] == uses("\n".join(balance.replay(run.folder)))
