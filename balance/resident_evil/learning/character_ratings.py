"""Rates the characters that players choose between, by how each does with the shipped model.

That is its share of wins, or where the aim is to clear the Mansion, how soon the boss falls. The
games have a set-up of their own, the same for every market and Mansion. So two cells of a
comparison choose alike, unless the characters or their inventories differ.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from balance.compiled.cache import cache_path, read_cached, write_cached
from balance.compiled.jobs import run_games
from balance.compiled.sums import Sums
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.cell_setup import CellSetup
from balance.resident_evil.compiler.contents import can_deal_two
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.lookup import is_plain_story
from balance.resident_evil.content.schema import ModeName
from balance.resident_evil.content.setup import FALLBACK_RULEBOOK, Goal, PlayerSetup, Ratings, Setup
from balance.resident_evil.house_rules.overlay import Overlay, catalog_with
from balance.resident_evil.learning.adapting import unadapted
from balance.resident_evil.learning.home import home_setup
from balance.resident_evil.learning.model import model_digest
from balance.resident_evil.learning.practice import learning_digest
from balance.resident_evil.simulator.kernel import kernel
from balance.resident_evil.simulator.simulate import (
    check_formulas,
    describe,
    prepare,
)

# With two players each character is in twice as many, which gives its share to about 3 points.
_GAMES_PER_CHARACTER = 500
# Users' seeds are never negative, so no figure comes from these games.
_SEED = -1


def ratings_for(stored: CellSetup, strategies: Sequence[Strategy]) -> tuple[Ratings, ...]:
    """By player. There are none where nobody has a choice."""
    setup = stored.resolved()
    if not _has_a_choice(setup):
        return ()
    overlay = json.dumps(_of_characters(stored.house_rules, setup))
    goal: Goal = "clear" if setup.is_to_clear else "compete"
    ratings = [
        {}
        if strategy.random
        else _ratings(
            overlay, setup.roster, player.inventory, setup.mode, goal, setup.skills, setup.partner
        )
        for player, strategy in zip(setup.players, strategies, strict=True)
    ]
    return tuple(ratings)


def _has_a_choice(setup: Setup) -> bool:
    unnamed = any(not player.character for player in setup.players)
    offered = can_deal_two(setup) or (setup.partner and unnamed)
    # The games that rate them need two players' characters.
    can_be_rated = len(setup.roster) >= (4 if setup.partner else 2)
    return setup.rulings.character_deal == "choice" and offered and can_be_rated


def _of_characters(overlay: Overlay, setup: Setup) -> Overlay:
    """The changes to characters and inventories, and the new cards and names that those may use."""
    printed, cards = load_catalog().cards, setup.catalog.cards

    def is_whole(key: str) -> bool:
        return key not in printed or cards[key].kind == "character"

    kept = {
        key: fields if is_whole(key) else {"name": fields["name"]}
        for key, fields in overlay.get("card", {}).items()
        if is_whole(key) or "name" in fields
    }
    return {"card": kept, "inventory": overlay.get("inventory", {})}


@lru_cache(maxsize=256)
def _ratings(
    overlay: str,
    roster: tuple[str, ...],
    inventory: str,
    mode: ModeName,
    goal: Goal,
    skills: bool,
    partner: bool,
) -> Ratings:
    catalog = catalog_with(json.loads(overlay))
    plain = [scenario for scenario in catalog.scenarios.values() if is_plain_story(scenario)]
    boxes = catalog.cards[roster[0]].box, FALLBACK_RULEBOOK
    scenario = next(s for box in boxes for s in plain if s.rulebook == box)
    setup = replace(
        home_setup(catalog, scenario, mode, goal),
        players=(PlayerSetup(inventory=inventory),) * 2,
        roster=roster,
        skills=skills,
        partner=partner,
    )
    prepared, games = prepare(setup, [unadapted(setup)] * 2), _GAMES_PER_CHARACTER * len(roster)
    table = roster, inventory, sorted(setup.settings), goal, games
    key = [learning_digest(), model_digest(), describe(prepared), table]
    path = cache_path(json.dumps(key, sort_keys=True).encode(), "ratings")
    if saved := read_cached(path):
        return dict(json.loads(saved))
    job = run_games(kernel(), prepared.job, _SEED, 0, games)
    check_formulas(job.game, prepared.cards)
    tally = job.tally
    parts, sign = (tally.character_shares, tally.partner_shares), 1
    if goal == "clear":
        parts, sign = (tally.character_rounds, tally.partner_rounds), -1
    ratings = {
        card.id: [sign * _mean(part[design]) for part in parts]
        for design, card in enumerate(prepared.cards, start=1)
        if card.id in roster
    }
    write_cached(path, json.dumps(ratings).encode())
    return ratings


def _mean(sums: Sums) -> int:
    """In thousandths, since the engine has only whole numbers."""
    return 1000 * int(sums.total) // max(1, int(sums.count))
