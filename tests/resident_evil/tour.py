"""A few set-ups that between them use every value of every axis."""

import random
from dataclasses import replace
from itertools import product

from balance.resident_evil.lookup import build_mansion
from balance.resident_evil.rulings import VALUES
from tests.resident_evil.setups import CATALOG, CHARACTERS, make_setup

MANSIONS = (*CATALOG.mansions, "premiere+alliance", "outbreak+nightmare+majini-rock")
_CATALOG = replace(CATALOG, mansions={slug: build_mansion(CATALOG, slug) for slug in MANSIONS})


def tour(count, bots, seed=0, players=(1, 2, 3, 4)):
    """Each axis is dealt like a deck, so `count` set-ups use `count` of its values, or all."""
    chance = random.Random(seed)
    axes = {
        "scenario": CATALOG.scenarios,
        "mansion": MANSIONS,
        "difficulty": CATALOG.difficulties,
        "inventory": ("standard", "custom"),
        "goal": ("clear", "compete"),
        **{name.replace("-", "_"): values for name, values in VALUES.items()},
    }
    decks = {name: _endless_deck(values, chance) for name, values in axes.items()}
    tables = _endless_deck(product(players, range(len(bots))), chance)
    for _ in range(count):
        size, first_bot = next(tables)
        seated = [bots[(first_bot + seat) % len(bots)] for seat in range(size)]
        point = {name: next(deck) for name, deck in decks.items()}
        yield make_setup(seated, roster=CHARACTERS, catalog=_CATALOG, **point)


def _endless_deck(values, chance):
    values = list(values)
    while True:
        yield from chance.sample(values, len(values))


def label(setup):
    """Enough to build the set-up again."""
    bots = "+".join(player.bot for player in setup.players)
    slugs = [setup.scenario.slug, setup.mansion.slug, setup.difficulty.slug]
    rulings = [f"{name}={value}" for name, value in setup.rulings.model_dump().items()]
    return " ".join([*slugs, setup.players[0].inventory, bots, setup.goal, *rulings])
