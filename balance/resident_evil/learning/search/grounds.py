"""The set-ups that a scenario's own strategy is trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, product
from typing import cast

from balance.inputs.names import listed
from balance.resident_evil.bots.defaults import TUNED
from balance.resident_evil.bots.policy.book import Key
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.rulings import Rulings
from balance.resident_evil.content.schema import Mansion, ModeName, Scenario
from balance.resident_evil.content.setup import (
    FALLBACK_RULEBOOK,
    MERCENARY_CLOCK,
    Goal,
    PlayerSetup,
    Setup,
    default_round_limit,
)
from balance.resident_evil.engine.limits import MAX_ROUNDS

# (difficulty, players, inventory). Under `clear` one strategy has to serve many cells, so it meets
# a spread of them. Professional is left out: nearly all its games are lost, so they pull a
# search about and teach it little.
_SPREAD = (
    ("normal", 2, "standard"),
    ("hard", 4, "standard"),
    ("easy", 2, "custom"),
    ("normal", 3, "standard"),
    ("hard", 2, "standard"),
    ("normal", 4, "standard"),
    ("normal", 2, "custom"),
    ("normal", 1, "standard"),
    ("hard", 3, "custom"),
)
_INVENTORIES = ("standard", "custom")
LEVELS = ("easy", "normal", "hard", "professional")


def _last_mansions(catalog: Catalog) -> dict[str, Mansion]:
    return {mansion.rulebook: mansion for mansion in catalog.mansions.values() if mansion.rulebook}


def _rulebook(catalog: Catalog, scenario: Scenario) -> str:
    return scenario.rulebook if scenario.rulebook in _last_mansions(catalog) else FALLBACK_RULEBOOK


def _roster(catalog: Catalog, box: str) -> tuple[str, ...]:
    cards = catalog.cards.values()
    return tuple(card.id for card in cards if card.kind == "character" and card.box == box)


def home_setup(catalog: Catalog, scenario: Scenario, mode: ModeName, goal: Goal) -> Setup:
    """Two players on normal, with the Mansion and characters of the scenario's own box."""
    rulebook = _rulebook(catalog, scenario)
    mansion = _last_mansions(catalog)["outbreak" if mode == "outbreak" else rulebook]
    clocks = {"mercenary": MERCENARY_CLOCK, "versus": MAX_ROUNDS}
    return Setup(
        catalog=catalog,
        mansion=mansion,
        scenario=scenario,
        difficulty=catalog.difficulties["normal"],
        players=(PlayerSetup(inventory="custom" if mode == "mercenary" else "standard"),) * 2,
        roster=_roster(catalog, rulebook),
        goal=goal,
        round_limit=clocks.get(mode) or default_round_limit(mansion, 2),
        rulings=Rulings(),
        mode=mode,
        skills=scenario.designed_for == "skills",
        partner=scenario.designed_for == "partner" and mode != "versus",
    )


def home_of(key: Key) -> Setup:
    catalog = load_catalog()
    return home_setup(catalog, catalog.scenarios[key.scenario], cast(ModeName, key.mode), key.goal)


def training_setups(home: Setup, key: Key) -> list[Setup]:
    if home.goal != "clear":
        return [home]
    if key.difficulty:
        return _served(home, key)
    mansions = cycle(_mansions(home, key))
    return [
        _moved(home, next(mansions), level, key.players or players, inventory)
        for level, players, inventory in _SPREAD
    ]


def every_setup(key: Key) -> list[Setup]:
    """That an entry for one size of table is meant for, the standard inventory first."""
    return _served(home_of(key), key)


def _served(home: Setup, key: Key) -> list[Setup]:
    levels = [key.difficulty] if key.difficulty else LEVELS
    return [
        _moved(home, mansion, level, key.players, inventory)
        for inventory, level, mansion in product(_INVENTORIES, levels, _mansions(home, key))
    ]


def _mansions(home: Setup, key: Key) -> list[Mansion]:
    if key.mansion:
        return [home.catalog.mansions[key.mansion]]
    mansions = reversed(home.catalog.mansions.values())
    return [mansion for mansion in mansions if mansion.rulebook == home.mansion.rulebook]


def _moved(home: Setup, mansion: Mansion, difficulty: str, players: int, inventory: str) -> Setup:
    return replace(
        home,
        mansion=mansion,
        # A sweep deals the characters of the Mansion's box.
        roster=_roster(home.catalog, mansion.rulebook),
        difficulty=home.catalog.difficulties[difficulty],
        players=(PlayerSetup(inventory=inventory),) * players,
        round_limit=default_round_limit(mansion, players),
        skills=home.skills and players > 1,
    )


def in_words(setups: Sequence[Setup]) -> str:
    """Where a strategy was trained, apart from its scenario."""
    first = setups[0]
    mansions = list(dict.fromkeys(setup.mansion.slug for setup in setups))
    parts = [
        [] if first.mode == "versus" else mansions,
        [setup.difficulty.slug for setup in setups],
        [player.inventory for setup in setups for player in setup.players],
    ]
    words = ["/".join(dict.fromkeys(part)) for part in parts if part]
    players = "/".join(map(str, sorted({len(setup.players) for setup in setups})))
    words.append(f"{players} player{'' if players == '1' else 's'}")
    words += [first.teams] * (first.teams != "free-for-all")
    words += ["Skills"] * first.skills + ["Partners"] * first.partner
    return ", ".join([f"{first.mode} mode, {first.goal}", *words, *_particulars(first)])


def _particulars(setup: Setup) -> Iterator[str]:
    """What a search for one cell was also fitted to."""
    bots = [player.bot for player in setup.players]
    if TUNED in bots and (others := [bot for bot in dict.fromkeys(bots) if bot != TUNED]):
        yield f"with {listed(others, 'and')}"
    yield from (setup.catalog.cards[p.character].name for p in setup.players if p.character)
    if TUNED in bots and setup.mode != "versus":
        yield f"clock {setup.round_limit}"
    for name, value in setup.rulings.model_dump(exclude_defaults=True).items():
        yield f"{name.replace('_', '-')} {value}"
