"""A few set-ups that between them use every value of every axis."""

import random
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from balance.resident_evil.content.lookup import build_mansion
from balance.resident_evil.content.rulings import VALUES
from tests.resident_evil.setups import CATALOG, CHARACTERS, make_setup

MANSIONS = (*CATALOG.mansions, "premiere+alliance", "outbreak+nightmare+majini-rock")
MODES = ("story", "mercenary", "versus", "outbreak")
_CATALOG = replace(CATALOG, mansions={slug: build_mansion(CATALOG, slug) for slug in MANSIONS})


class Way(NamedTuple):
    """A way to play: the axes that restrict one another."""

    mode: str
    teams: str
    skills: bool
    partner: bool
    difficulty: str
    players: int

    @property
    def is_legal(self):
        needs_rivals = self.skills or self.mode in ("mercenary", "versus")
        return (
            self.mode in CATALOG.difficulties[self.difficulty].modes
            and (self.players > 1 or not needs_rivals)
            and not (self.partner and self.mode == "versus")
            and (self.teams == "free-for-all" or (self.mode == "mercenary" and self.players == 4))
        )

    @property
    def is_plain_story(self):
        return self.mode == "story" and not self.skills and not self.partner


_SWITCH = (False, True)
_AXES = (MODES, ("free-for-all", "2v2", "1v3"), _SWITCH, _SWITCH, CATALOG.difficulties, range(1, 5))
WAYS = tuple(way for way in map(Way._make, product(*_AXES)) if way.is_legal)
PLAIN_STORY = tuple(way for way in WAYS if way.is_plain_story)


def tour(count, bots, seed=0, ways=PLAIN_STORY):
    """Each axis is dealt like a deck, so `count` set-ups use `count` of its values, or all."""
    chance = random.Random(seed)
    axes = {
        "scenario": CATALOG.scenarios,
        "mansion": MANSIONS,
        "inventory": ("standard", "custom"),
        "goal": ("clear", "compete"),
        **{name.replace("-", "_"): values for name, values in VALUES.items()},
    }
    decks = {name: _endless_deck(values, chance) for name, values in axes.items()}
    ways, first_bots = _endless_deck(ways, chance), _endless_deck(range(len(bots)), chance)
    for _ in range(count):
        point = {name: next(deck) for name, deck in decks.items()} | next(ways)._asdict()
        if point["mode"] == "mercenary":
            point["inventory"] = "custom"
        first_bot = next(first_bots)
        seated = [bots[(first_bot + seat) % len(bots)] for seat in range(point.pop("players"))]
        yield make_setup(seated, roster=CHARACTERS, catalog=_CATALOG, **point)


def _endless_deck(values, chance):
    values = list(values)
    while True:
        yield from chance.sample(values, len(values))


def way_of(setup):
    difficulty, players = setup.difficulty.slug, len(setup.players)
    return Way(setup.mode, setup.teams, setup.skills, setup.partner, difficulty, players)


def label(setup):
    """Enough to build the set-up again."""
    bots = "+".join(player.bot for player in setup.players)
    mode = [setup.mode, setup.teams, f"skills={setup.skills}", f"partner={setup.partner}"]
    slugs = [setup.scenario.slug, setup.mansion.slug, setup.difficulty.slug]
    rulings = [f"{name}={value}" for name, value in setup.rulings.model_dump().items()]
    return " ".join([*mode, *slugs, setup.players[0].inventory, bots, setup.goal, *rulings])
