"""The set-ups that the shipped model is trained on: printed ones, and ones changed at random."""

import random
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.lookup import characters_in, is_plain_story
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.content.random_markets import random_market
from balance.resident_evil.content.schema import BOXES, Card, Scenario
from balance.resident_evil.content.setup import PlayerSetup, Setup, default_round_limit
from balance.resident_evil.learning.home import home_setup, main_setups

T = TypeVar("T")

# Higher numbers are kept for the benchmark of unseen set-ups.
_LAST_RANDOM_MARKET = 899
_DIFFICULTIES = {
    "easy": 8, "normal": 46, "hard": 30, "professional": 10, "outbreak-hard": 8,
    "outbreak-professional": 8, "face-up": 2,
}  # fmt: skip
_ROSTERS = ("premiere", "alliance", "outbreak", "nightmare", "mercenaries")


def _one_of(luck: random.Random, weights: Mapping[T, float]) -> T:
    return luck.choices(list(weights), list(weights.values()))[0]


def training_setup(seed: int, number: int) -> Setup:
    luck, catalog = random.Random(f"{seed}/{number}"), load_catalog()
    if luck.random() < 0.15:
        # Users change the main job most. If its neighbours were played worse than it, then every
        # change would seem to make the game harder.
        return _with_changed_cards(luck, luck.choice(main_setups(catalog)))
    scenario = _scenario(luck, catalog)
    mode: Any = scenario.mode
    if luck.random() < 0.15:
        mode = _one_of(luck, {"story": 4, "outbreak": 2, "mercenary": 3, "versus": 1})
    goal: Any = "clear" if MODES[mode].has_boss and luck.random() < 0.65 else "compete"
    setup = _at_another_table(luck, home_setup(catalog, scenario, mode, goal))
    return _with_changed_cards(luck, setup) if luck.random() < 0.45 else setup


def _scenario(luck: random.Random, catalog: Catalog) -> Scenario:
    printed = list(catalog.scenarios.values())
    # Most runs are of the last box's Story scenarios, since they are the default.
    usual = [s for s in printed if s.rulebook == "mercenaries" and is_plain_story(s)]
    drawn = [random_market(luck.randint(1, _LAST_RANDOM_MARKET), BOXES)]
    return luck.choice(luck.choices([printed, usual, drawn], [65, 12, 23])[0])


def _at_another_table(luck: random.Random, home: Setup) -> Setup:
    catalog, mode = home.catalog, MODES[home.mode]
    count = _one_of(luck, {1: 12 * home.is_to_clear, 2: 56, 3: 16, 4: 16})
    mansion = home.mansion
    if home.mode != "outbreak" and luck.random() < 0.45:
        mansion = luck.choice(list(catalog.mansions.values()))
    allowed = {d: w for d, w in _DIFFICULTIES.items() if home.mode in catalog.difficulties[d].modes}
    allowed["normal"] *= 1 if home.is_to_clear else 4
    inventory = (
        home.players[0].inventory if luck.random() < 0.2 else luck.choice(["standard", "custom"])
    )
    box = luck.choice(
        [mansion.rulebook, mansion.rulebook, home.mansion.rulebook, luck.choice(_ROSTERS)]
    )
    roster = characters_in(catalog, box)
    if luck.random() < 0.1:
        everyone = [card for box in BOXES for card in characters_in(catalog, box)]
        roster = tuple(luck.sample(everyone, 10))
    if inventory == "custom":
        own = tuple(card for card in roster if catalog.own_inventory(card))
        roster = own if len(own) >= 2 * count else roster
    clock = default_round_limit(mansion, count) if mode.has_boss else home.round_limit
    if home.mode != "versus" and luck.random() < 0.3:
        clock = round(clock * luck.uniform(0.7, 1.25))
    in_teams = home.mode == "mercenary" and count == 4
    return replace(
        home,
        mansion=mansion,
        difficulty=catalog.difficulties[_one_of(luck, allowed)],
        players=(PlayerSetup(inventory=inventory),) * count,
        roster=roster,
        round_limit=clock,
        teams=luck.choice(["free-for-all", "2v2", "1v3"]) if in_teams else "free-for-all",
        skills=count > 1 and luck.random() < (0.8 if home.skills else 0.06),
        partner=mode.allows_partner and luck.random() < (0.8 if home.partner else 0.1),
    )


def _with_changed_cards(luck: random.Random, setup: Setup) -> Setup:
    catalog = setup.catalog
    on_sale = [card for pile in catalog.piles(setup.scenario) for card in pile]
    others = random_market(luck.randint(1, _LAST_RANDOM_MARKET), BOXES).piles
    added = [pile for pile in others if not {*pile} & {*on_sale}]
    added = luck.sample(added, min(len(added), luck.choice([0, 1, 1, 2])))
    changed = {
        key: _changed(luck, catalog.cards[key])
        for key in luck.sample(on_sale, luck.randint(not added, 3))
    }
    # Changed several times over, an added card is as good as a new one.
    for key in (card for pile in added for card in pile):
        changed[key] = _changed(luck, _changed(luck, _changed(luck, catalog.cards[key])))
    return replace(
        setup,
        catalog=replace(catalog, cards=catalog.cards | changed),
        scenario=setup.scenario.model_copy(update={"piles": (*setup.scenario.piles, *added)}),
    )


def _changed(luck: random.Random, card: Card) -> Card:
    def near(number: int, step: int) -> int:
        return max(0, step * round(number * luck.uniform(0.4, 1.7) / step + luck.uniform(-1, 1)))

    changes: dict[str, Any] = {"cost": near(card.cost, 10)}
    if card.kind == "weapon" and "X" not in (card.ammo, card.damage) and luck.random() < 0.5:
        field = luck.choice(["ammo", "damage"])
        changes = {field: near(getattr(card, field), 10 if field == "ammo" else 5)}
    elif card.kind == "action" and luck.random() < 0.5:
        icon = luck.choice(["gold", "ammo", "cards", "actions", "buys", "explores"])
        more = near(getattr(card.icons, icon) or 0, 10 if icon in ("gold", "ammo") else 1)
        changes = {"icons": card.icons.model_copy(update={icon: more})}
    return card.model_copy(update=changes)
