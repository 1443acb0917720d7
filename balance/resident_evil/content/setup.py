"""One fully specified game set-up: what a cell of a sweep plays."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.content.rulings import Rulings
from balance.resident_evil.content.schema import Difficulty, Mansion, ModeName, Scenario

Goal = Literal["clear", "compete"]
Teams = Literal["free-for-all", "2v2", "1v3"]

# Where nothing says which rulebook a set-up belongs to.
FALLBACK_RULEBOOK = "mercenaries"
# In rounds.
MERCENARY_CLOCK = 15
_ROUNDS_TO_BUILD_A_DECK = 15


def goal_in_effect(mode: str, goal: str, players: int) -> str:
    """What the bots play for. A lone player has nobody to compete with."""
    return "clear" if players == 1 and MODES[mode].has_boss else goal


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
    # Each player's ratings, to choose characters by. With none, all take what is dealt.
    ratings: tuple[Ratings, ...] = ()

    @property
    def has_boss(self) -> bool:
        return MODES[self.mode].has_boss

    @property
    def is_to_clear(self) -> bool:
        return goal_in_effect(self.mode, self.goal, len(self.players)) == "clear"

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

    def side_of(self, player: int) -> list[int]:
        """Those who win or lose with a player."""
        team = self.team_of(player)
        return [p for p in range(len(self.players)) if self.is_to_clear or self.team_of(p) == team]


def team_of(player: int, teams: str) -> int:
    """Players and teams count from 0. In 1v3 the first player is alone."""
    if teams == "2v2":
        return player % 2
    return min(player, 1) if teams == "1v3" else player


def mansion_deck(mansion: Mansion, mode: str, partner: bool) -> Counter[str]:
    """The Mansion's cards, as a mode and Partners change them."""
    cards = Counter({} if mode == "versus" else mansion.cards)
    if mode == "mercenary":
        return cards - Counter(mansion.mercenary_remove) + Counter(mansion.mercenary_add)
    return cards + Counter(mansion.partner_add) if partner and mode == "story" else cards


def default_round_limit(mansion: Mansion, players: int) -> int:
    """Time to build a deck, plus one pass through the Mansion."""
    return _ROUNDS_TO_BUILD_A_DECK + math.ceil(sum(mansion.cards.values()) / players)
