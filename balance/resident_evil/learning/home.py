"""The set-up that a scenario was printed for, and those of the main job."""

from dataclasses import replace
from itertools import product

from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.lookup import characters_in, is_plain_story
from balance.resident_evil.content.rulings import Rulings
from balance.resident_evil.content.schema import ModeName, Scenario
from balance.resident_evil.content.setup import (
    FALLBACK_RULEBOOK,
    MERCENARY_CLOCK,
    Goal,
    PlayerSetup,
    Setup,
    default_round_limit,
)
from balance.resident_evil.engine.limits import MAX_ROUNDS


def home_setup(catalog: Catalog, scenario: Scenario, mode: ModeName, goal: Goal) -> Setup:
    """Two players on normal, with the last Mansion and the characters of the scenario's box."""
    mansions = {each.rulebook: each for each in catalog.mansions.values() if each.rulebook}
    rulebook = scenario.rulebook if scenario.rulebook in mansions else FALLBACK_RULEBOOK
    mansion = mansions["outbreak" if mode == "outbreak" else rulebook]
    clocks = {"mercenary": MERCENARY_CLOCK, "versus": MAX_ROUNDS}
    return Setup(
        catalog=catalog,
        mansion=mansion,
        scenario=scenario,
        difficulty=catalog.difficulties["normal"],
        players=(PlayerSetup(inventory="custom" if mode == "mercenary" else "standard"),) * 2,
        roster=characters_in(catalog, rulebook),
        goal=goal,
        round_limit=clocks.get(mode) or default_round_limit(mansion, 2),
        rulings=Rulings(),
        mode=mode,
        skills=scenario.designed_for == "skills",
        partner=scenario.designed_for == "partner" and mode != "versus",
    )


def main_setups(catalog: Catalog) -> list[Setup]:
    """Those of `balance sweep`, as it is by default. The shipped model has adapted to them."""
    scenarios = [s for s in catalog.scenarios.values() if s.rulebook == FALLBACK_RULEBOOK]
    levels = ("easy", "normal", "hard", "professional")
    return [
        replace(
            home_setup(catalog, scenario, "story", "clear"),
            difficulty=catalog.difficulties[level],
            players=(PlayerSetup(inventory=inventory),) * 2,
        )
        for scenario, level, inventory in product(scenarios, levels, ("standard", "custom"))
        if is_plain_story(scenario)
    ]
