"""A set-up's cards as players see them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from balance.resident_evil.content import schema
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.state import Zone
from balance.resident_evil.simulator.simulate import Prepared
from balance.resident_evil.text.reference import card_text


@dataclass(frozen=True, repr=False, eq=False)
class Card:
    """With house rules and the difficulty applied. An X counts as 0. It equals its name."""

    name: str
    kind: str
    cost: int
    ammo: int
    damage: int
    health: int
    decorations: int
    boss: bool
    icons: schema.Icons
    text: str

    def __repr__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        return self.name == getattr(other, "name", other)

    def __hash__(self) -> int:
        return hash(self.name)


class Cards:
    """Looks up the copies in a game. One serves all the games of a set-up."""

    def __init__(self, prepared: Prepared) -> None:
        self.prepared = prepared

    @cached_property
    def by_design(self) -> dict[int, Card]:
        designs, cards = self.prepared.job.game.tables.designs, self.prepared.cards
        namesakes = Counter(card.name for card in cards)
        on_sale = Counter(card.name for n, card in enumerate(cards, 1) if designs[n].in_market)
        found = {}
        for number, card in enumerate(cards, start=1):
            design = designs[number]
            health, damage = int(design.health), int(design.damage)
            if card.kind == "infected":
                card = card.model_copy(update={"health": health, "damage": damage})
            # Of those that share a name, the one on sale keeps it plain.
            is_plain = (on_sale if design.in_market else namesakes)[card.name] == 1
            found[number] = Card(
                name=card.name if is_plain else f"{card.name} ({card.id})",
                kind=card.kind,
                cost=card.cost,
                ammo=int(design.ammo),
                damage=damage,
                health=health,
                decorations=card.decorations,
                boss=bool(design.boss),
                icons=card.icons,
                text=card_text(card),
            )
        return found

    def of(self, game: Game, card: int) -> Card:
        return self.by_design[game.cards[card].design]

    def by_copy(self, game: Game) -> list[Card]:
        """For reading many. The blank at 0 stands for no card."""
        instances: Any = game.cards
        designs = instances["design"][: game.card_count].tolist()
        return [self.by_design[design or 1] for design in designs]


def copies_in(zone: Zone) -> list[int]:
    """The top is last."""
    copies: Any = zone.cards
    listed: list[int] = copies[: zone.count].tolist()
    return listed
