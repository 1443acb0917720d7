"""The players and cards of a game, checked and written into the kernel's tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from pydantic import field_validator

from balance.inputs.errors import InputError
from balance.inputs.names import unknown
from balance.resident_evil.content.catalog import Catalog, load_catalog, speed_lists
from balance.resident_evil.content.schema import Card, Copies, Entry
from balance.resident_evil.speed.state import (
    LEAST_REACTION,
    MANSIONS,
    MAX_CARDS,
    MOST_REACTION,
    PLAYERS,
    Bot,
    Resource,
    Tables,
)

BOTS = {bot.name.lower(): bot for bot in Bot}


@dataclass(frozen=True)
class SpeedSetup:
    catalog: Catalog
    bots: tuple[str, ...]
    # Each player's mean time for one move, in milliseconds.
    reactions: tuple[int, ...]
    rotate_seats: bool = True

    def __post_init__(self) -> None:
        if len(self.bots) != PLAYERS or len(self.reactions) != PLAYERS:
            raise InputError(
                f"the Speed Mini-Game is for {PLAYERS} players. Give each a bot and a reaction time"
            )
        for bot in self.bots:
            if bot not in BOTS:
                raise InputError(f"--bot: {unknown('Speed Mini-Game bot', bot, BOTS)}")
        for reaction in self.reactions:
            if not LEAST_REACTION <= reaction <= MOST_REACTION:
                raise InputError(
                    f"a reaction time of {reaction} ms is out of range. "
                    f"Choose from {LEAST_REACTION} to {MOST_REACTION}"
                )


@dataclass(frozen=True)
class SpeedCellSetup:
    """A `SpeedSetup` as a run stores it. The cards are always the printed ones."""

    games_per_second: ClassVar[tuple[int, int]] = (20_000, 80_000)

    bots: tuple[str, ...]
    reactions: tuple[int, ...]
    rotate_seats: bool

    def resolved(self) -> SpeedSetup:
        return SpeedSetup(load_catalog(), self.bots, self.reactions, self.rotate_seats)


class Lists(Entry):
    """The cards that the game uses, from `data/speed/game.toml`: copies by card id."""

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


@dataclass(frozen=True)
class Decks:
    """Every copy of every card, at the index by which the kernel knows it."""

    infected: list[Card]
    resources: list[Card]


def gather_decks(catalog: Catalog) -> Decks:
    lists = load_lists()
    return Decks(
        infected=_copies(catalog, lists.mansion, ("infected",)),
        resources=_copies(catalog, lists.inventory, ("ammo", "weapon")),
    )


def _copies(catalog: Catalog, copies: Mapping[str, int], kinds: Sequence[str]) -> list[Card]:
    for card_id in copies:
        if card_id not in catalog.cards:
            raise InputError(f"the Speed Mini-Game needs {card_id}, which is not among the cards")
        if catalog.cards[card_id].kind not in kinds:
            raise InputError(
                f"the Speed Mini-Game needs the kind of {card_id} to be {' or '.join(kinds)}"
            )
    return [catalog.cards[card_id] for card_id, count in copies.items() for _ in range(count)]


def write_tables(tables: Tables, setup: SpeedSetup, decks: Decks) -> None:
    tables.infected_count = len(decks.infected)
    for index, card in enumerate(decks.infected):
        tables.health[index] = card.health
    tables.resource_count = len(decks.resources)
    for index, card in enumerate(decks.resources):
        _write_resource(tables.resources[index], card)
    for entrant, bot, reaction in zip(tables.entrants, setup.bots, setup.reactions, strict=True):
        entrant.bot, entrant.reaction = BOTS[bot], reaction
    tables.rotate_seats = setup.rotate_seats


def _write_resource(resource: Resource, card: Card) -> None:
    if card.kind == "ammo":
        resource.ammo = card.icons.ammo
    elif isinstance(card.ammo, int) and isinstance(card.damage, int):
        resource.is_weapon, resource.cost, resource.damage = True, card.ammo, card.damage
    else:
        raise InputError(
            f"the Speed Mini-Game ignores effects, so {card.name} ({card.id}) cannot have an X. "
            "Give its ammo and damage as numbers"
        )
