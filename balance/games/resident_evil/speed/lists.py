"""Reads which cards the game uses from `data/speed/game.toml`."""

from functools import cache

from pydantic import field_validator

from balance.games.resident_evil.content.catalog import speed_lists
from balance.games.resident_evil.content.schema import Copies, Entry
from balance.games.resident_evil.speed.vocabulary import (
    MANSIONS,
    MAX_CARDS,
)


class Lists(Entry):
    """Copies by card id."""

    mansion: dict[str, Copies]
    inventory: dict[str, Copies]

    @field_validator("mansion", "inventory")
    @classmethod
    def _fits(cls, cards: dict[str, int]) -> dict[str, int]:
        if not 1 <= sum(cards.values()) <= MAX_CARDS:
            raise ValueError(f"must hold 1 to {MAX_CARDS} cards")
        return cards

    @field_validator("mansion")
    @classmethod
    def _splits_evenly(cls, cards: dict[str, int]) -> dict[str, int]:
        if sum(cards.values()) % MANSIONS:
            raise ValueError(f"must split into {MANSIONS} equal Mansions")
        return cards


@cache
def load_lists() -> Lists:
    return Lists.model_validate(speed_lists())
