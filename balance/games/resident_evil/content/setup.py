"""One fully specified game set-up: what a cell of a sweep plays."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from balance.games.resident_evil.content.catalog import Catalog
from balance.games.resident_evil.content.schema import (
    Difficulty,
    Entry,
    Mansion,
    ModeName,
    Scenario,
)

Goal = Literal["clear", "compete"]
Teams = Literal["free-for-all", "2v2", "1v3"]

MERCENARY_CLOCK = 15
_ROUNDS_TO_BUILD_A_DECK = 15
_BOSS_MODES = ("story", "outbreak")


def aim_of(mode: str, goal: str, players: int) -> str:
    """What the bots play for. A lone player has nobody to compete with."""
    return "clear" if players == 1 and mode in _BOSS_MODES else goal


class Rulings(Entry):
    """The disputed rules that may move results. docs/reference/rulings.md gives the reasons."""

    extra_explores: Literal["added", "declared"] = Field(
        default="added",
        description="Extra Explores are added after a reveal, or declared first.",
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
    open_combo: Literal["scored", "lost"] = Field(
        default="scored", description="What becomes of a combo that is open when time runs out."
    )
    combo_bonus: Literal["counted", "uncounted"] = Field(
        default="counted", description="Whether a Combo Bonus raises its combo's multiplier."
    )
    team_turns: Literal["all-members", "one-member"] = Field(
        default="all-members",
        description="Whether all of a team's members play in each round, or one, in rotation.",
    )
    weskers_secret: Literal["stay", "buried"] = Field(
        default="stay",
        description="Whether the cards seen with Wesker's Secret stay on top of the Mansion or go "
        "under it, when no Antivirus is shown.",
    )
    character_deal: Literal["choice", "even"] = Field(
        default="choice",
        description="Whether players keep one of two characters and choose their Main Character, "
        "or take what is dealt.",
    )


@dataclass(frozen=True)
class PlayerSetup:
    bot: str = "expert"
    # A card id, or None to be dealt one from the roster.
    character: str | None = None
    # "standard", "custom", or the slug of an inventory.
    inventory: str = "standard"
    # The id of a card that joins that inventory.
    gift: str | None = None


# By card id: how well a character does as the Main Character, and as the Partner.
Ratings = Mapping[str, Sequence[int]]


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
    mode: ModeName = "story"
    teams: Teams = "free-for-all"
    skills: bool = False
    partner: bool = False
    # By player: what they choose their characters by. With none, all take what is dealt.
    ratings: tuple[Ratings, ...] = ()

    @property
    def has_boss(self) -> bool:
        return self.mode in _BOSS_MODES

    @property
    def is_to_clear(self) -> bool:
        return aim_of(self.mode, self.goal, len(self.players)) == "clear"

    @property
    def tracks_infection(self) -> bool:
        return self.mode == "outbreak" or (self.mode == "mercenary" and self.mansion.infectious)

    @property
    def settings(self) -> frozenset[str]:
        """The words that a card's text can test, of those that are true here."""
        words = {
            f"{self.mode}_mode": True,
            "with_partners": self.partner,
            "with_skills": self.skills,
            "with_infection": self.tracks_infection,
            "secret_buries": self.rulings.weskers_secret == "buried",
        }
        return frozenset(word for word, true in words.items() if true)

    @property
    def mansion_cards(self) -> Counter[str]:
        return mansion_deck(self.mansion, self.mode, self.partner)

    def team_of(self, player: int) -> int:
        return team_of(player, self.teams)


def team_of(player: int, teams: str) -> int:
    """Both from 0. In 1v3 the first player is alone."""
    return {"2v2": player % 2, "1v3": min(player, 1)}.get(teams, player)


def mansion_deck(mansion: Mansion, mode: str, partner: bool) -> Counter[str]:
    """The Mansion's cards, as a mode and Partners change them."""
    cards = Counter({} if mode == "versus" else mansion.cards)
    if mode == "mercenary":
        return cards - Counter(mansion.mercenary_remove) + Counter(mansion.mercenary_add)
    return cards + Counter(mansion.partner_add) if partner and mode == "story" else cards


def default_round_limit(mansion: Mansion, players: int) -> int:
    """Time to build a deck, plus one pass through the Mansion."""
    return _ROUNDS_TO_BUILD_A_DECK + math.ceil(sum(mansion.cards.values()) / players)


FALLBACK_RULEBOOK = "mercenaries"
