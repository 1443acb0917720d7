"""Writes a set-up into the kernel's tables. Every number comes from the catalog."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from balance.games.resident_evil.content.catalog import Catalog
from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.speed.lists import Lists
from balance.games.resident_evil.speed.setup import BOTS, SpeedSetup
from balance.games.resident_evil.speed.state import Resource, Tables
from balance.inputs.errors import InputError


@dataclass(frozen=True)
class Decks:
    """Every copy of every card, at the index by which the kernel knows it."""

    infected: list[Card]
    resources: list[Card]


def gather_decks(catalog: Catalog, lists: Lists) -> Decks:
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
