"""The set-ups that a scenario's own strategy is trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, product

from balance.names import listed
from balance.resident_evil.bots import TUNED
from balance.resident_evil.bots.strategies.book import ANY_TABLE
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import Mansion, ModeName, Scenario
from balance.resident_evil.content.setup import (
    MERCENARY_CLOCK,
    Goal,
    PlayerSetup,
    Rulings,
    Setup,
    default_round_limit,
)
from balance.resident_evil.engine.limits import MAX_ROUNDS
from balance.resident_evil.places import FALLBACK_RULEBOOK

# (a Mansion of its own box?, difficulty, players, inventory). Under `clear` one strategy has to
# serve every cell of a sweep, so it meets a spread of them. Professional is left out: nearly all
# its games are lost, so they pull a search about and teach it little.
_SPREAD = (
    (True, "normal", 2, "standard"),
    (True, "hard", 4, "standard"),
    (True, "easy", 2, "custom"),
    (True, "normal", 3, "standard"),
    (True, "hard", 2, "standard"),
    (False, "normal", 4, "standard"),
    (True, "normal", 2, "custom"),
    (True, "normal", 1, "standard"),
    (True, "hard", 3, "custom"),
)
_INVENTORIES = ("standard", "custom")
_LEVELS = ("easy", "normal", "hard", "professional")


def _last_mansions(catalog: Catalog) -> dict[str, Mansion]:
    return {mansion.rulebook: mansion for mansion in catalog.mansions.values() if mansion.rulebook}


def _rulebook(catalog: Catalog, scenario: Scenario) -> str:
    return scenario.rulebook if scenario.rulebook in _last_mansions(catalog) else FALLBACK_RULEBOOK


def home_setup(catalog: Catalog, scenario: Scenario, mode: ModeName, goal: Goal) -> Setup:
    """Two players on normal, with the Mansion and characters of the scenario's own box."""
    rulebook = _rulebook(catalog, scenario)
    mansion = _last_mansions(catalog)["outbreak" if mode == "outbreak" else rulebook]
    characters = (card for card in catalog.cards.values() if card.kind == "character")
    clocks = {"mercenary": MERCENARY_CLOCK, "versus": MAX_ROUNDS}
    return Setup(
        catalog=catalog,
        mansion=mansion,
        scenario=scenario,
        difficulty=catalog.difficulties["normal"],
        players=(PlayerSetup(inventory="custom" if mode == "mercenary" else "standard"),) * 2,
        roster=tuple(card.id for card in characters if card.box == rulebook),
        goal=goal,
        round_limit=clocks.get(mode) or default_round_limit(mansion, 2),
        rulings=Rulings(),
        mode=mode,
        skills=scenario.designed_for == "skills",
        partner=scenario.designed_for == "partner" and mode != "versus",
    )


def training_setups(home: Setup, table: int = ANY_TABLE) -> list[Setup]:
    """`table` is the number of players in them all."""
    if home.goal != "clear":
        return [home]
    own, away = cycle(_own_mansions(home)), _borrowing_mansion(home)
    least = 2 if home.skills else 1
    return [
        _moved(home, next(own) if at_home else away, level, table or max(least, players), inventory)
        for at_home, level, players, inventory in _SPREAD
    ]


def every_setup(home: Setup, players: int) -> list[Setup]:
    """Of one size of table, in the Mansions where the scenario is likely to be played."""
    mansions = {m.slug: m for m in (*_own_mansions(home), _borrowing_mansion(home))}
    return [
        _moved(home, mansion, level, players, inventory)
        for inventory, level, mansion in product(_INVENTORIES, _LEVELS, mansions.values())
    ]


def _own_mansions(home: Setup) -> list[Mansion]:
    mansions = reversed(home.catalog.mansions.values())
    return [mansion for mansion in mansions if mansion.rulebook == home.mansion.rulebook]


def _borrowing_mansion(home: Setup) -> Mansion:
    """Outbreak prints no Story scenario, so its Mansion borrows them."""
    return _last_mansions(home.catalog)["outbreak"]


def _moved(home: Setup, mansion: Mansion, difficulty: str, players: int, inventory: str) -> Setup:
    return replace(
        home,
        mansion=mansion,
        difficulty=home.catalog.difficulties[difficulty],
        players=(PlayerSetup(inventory=inventory),) * players,
        round_limit=default_round_limit(mansion, players),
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
