"""Whether `characters` finds a character that was made too strong, and `tune` a known number."""

import tempfile
from pathlib import Path

import balance
from benchmarks.figures import Figure

_BRUTE = """
[[card]]
name = "Brute"
kind = "character"
health = 90

[[card.levels]]
decorations = 0
effect = '''
always:
    damage(20)
'''
"""
_NEOPHYTE = {"scenario": "neophyte", "no_report": True, "quiet": True}
_HEALTH = "Red Executioner.health"
# Neophyte's weapons deal tens, so 65 plays as 70 and 100 as 95. These are the nearer to the
# printed 80, which is what `tune` must prefer.
_KNOWN = (70, 95)
_MEASURING_SEED, _TUNING_SEED = 11, 12


def planted_character(scale):
    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "brute.toml")
        rules.write_text(_BRUTE)
        found = balance.characters(
            rules=str(rules),
            roster="mercenaries,house",
            games=max(scale(10_000), 100),
            out=Path(folder, "run"),
            **_NEOPHYTE,
        )
    rows = found.results.set_index("character")
    brute, runner_up = rows.loc["Brute"], rows.drop("Brute").iloc[0]
    yield Figure(
        "a character who deals 20 more damage",
        f"{_interval(brute, 'share')}, {brute['verdict']}",
        "stronger, and clear of all the others",
        bool(brute["verdict"] == "stronger" and brute["share_low"] > runner_up["share_high"]),
        f"next is {runner_up.name}, at {_interval(runner_up, 'share')}",
    )
    yield Figure(
        "what its ability adds",
        f"{_interval(brute, 'ability')}, {brute['ability_verdict']}",
        "different, and more than any other's",
        bool(brute["ability_verdict"] == "different" and rows["ability"].idxmax() == "Brute"),
    )


def known_answer(scale):
    games = max(scale(20_000), 100)
    for known in _KNOWN:
        rate = _win_rate_at(known, games)
        with tempfile.TemporaryDirectory() as out:
            options = {"set": {_HEALTH: "60..120"}, "target": {"win_rate": rate}}
            found = balance.tune(games=games, seed=_TUNING_SEED, out=out, **options, **_NEOPHYTE)
        yield Figure(
            f"the boss's health, tuned to the {rate:.1%} that {known} gives on other seeds",
            f"{found.values[_HEALTH]}, {found.verdict}",
            f"{known}, met",
            found.values[_HEALTH] == known and found.verdict == "met",
            f"{_interval(found.results.iloc[0], 'level')} on {games:,} fresh games",
        )


def _win_rate_at(health, games):
    one_cell = {"difficulty": "normal", "inventory": "standard", "set": {_HEALTH: health}}
    with tempfile.TemporaryDirectory() as out:
        run = balance.sweep(games=games, seed=_MEASURING_SEED, out=out, **one_cell, **_NEOPHYTE)
    return float(run.results["win_rate"][0])


def _interval(row, column):
    return f"{row[column]:.1%} [{row[f'{column}_low']:.1%}, {row[f'{column}_high']:.1%}]"
