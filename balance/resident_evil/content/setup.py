"""One fully specified game set-up: what a cell of a sweep plays."""

import math
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import Difficulty, Entry, Mansion, Scenario

Goal = Literal["clear", "compete"]

_ROUNDS_TO_BUILD_A_DECK = 15


class Rulings(Entry):
    """The disputed rules that may move results. docs/rulings.md gives the reasons."""

    extra_explores: Literal["declared", "added"] = Field(
        default="declared",
        description="Extra Explores are declared first, or added after a reveal.",
    )
    empty_pile: Literal["uncounted", "counted"] = Field(
        default="uncounted", description="Whether Giant Majini counts an empty pile as a pile."
    )
    last_survivor: Literal["wins", "plays-on"] = Field(
        default="wins", description="Whether the last player left wins at once."
    )
    tie_break: Literal["least-damage", "most-health"] = Field(
        default="least-damage", description="Who wins among players tied on decorations."
    )
    night: Literal["off", "on"] = Field(
        default="off", description="Whether it is night, for the Night Scope Rocket Launcher."
    )


@dataclass(frozen=True)
class PlayerSetup:
    bot: str = "expert"
    # A card id, or None to be dealt one from the roster.
    character: str | None = None
    # "standard", "custom", or the slug of an inventory.
    inventory: str = "standard"


@dataclass(frozen=True)
class Setup:
    catalog: Catalog
    mansion: Mansion
    scenario: Scenario
    difficulty: Difficulty
    players: tuple[PlayerSetup, ...]
    # The ids of the characters that may be dealt.
    roster: tuple[str, ...]
    goal: Goal
    round_limit: int
    rulings: Rulings
    # In game i, player k takes seat (k + i) mod players. Otherwise player k keeps seat k.
    rotate_seats: bool = True


def default_round_limit(mansion: Mansion, players: int) -> int:
    """Time to build a deck, plus one pass through the Mansion."""
    return _ROUNDS_TO_BUILD_A_DECK + math.ceil(sum(mansion.cards.values()) / players)
