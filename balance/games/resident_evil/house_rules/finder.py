"""Finds the cards that house rules name, and checks that each suits its place."""

from collections.abc import Collection, Iterable
from typing import Any

from balance.games.resident_evil.content.lookup import card_spellings
from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.house_rules import values
from balance.inputs.errors import InputError
from balance.inputs.names import fold, listed, unknown

DECK_KINDS = ("action", "weapon", "ammo", "item")
MANSION_KINDS = ("infected", "event", "token", "bonus", "item")


class CardFinder:
    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = {card.id: card for card in cards}
        self._index: dict[str, list[str]] = {}
        for key, others in card_spellings(self.cards.values()).items():
            for spelling in dict.fromkeys(map(fold, (key, *others))):
                self._index.setdefault(spelling, []).append(key)

    def matches(self, name: str) -> list[str]:
        return [name] if name in self.cards else self._index.get(fold(name), [])

    def unknown(self, name: str) -> InputError:
        names = (card.name for card in self.cards.values())
        return unknown("card", name, self.cards if "/" in name else names)

    def find(self, value: Any, kinds: Collection[str] = (), near: Collection[str] = ()) -> str:
        """Of the cards that share a name, one that is `near` is meant."""
        name = values.name(value)
        if not (named := self.matches(name)):
            raise self.unknown(name)
        found = [key for key in named if not kinds or self.cards[key].kind in kinds]
        if not found:
            raise InputError(
                f"{name!r} is of kind {self.cards[named[0]].kind}. "
                f"Give a card of kind {listed(list(kinds), 'or')}."
            )
        found = [key for key in found if key in near] or found
        if len(found) > 1:
            raise InputError(f"{name!r} is ambiguous. Give one of the ids {', '.join(found)}.")
        return found[0]

    def for_a_deck(self, value: Any, near: Collection[str] = ()) -> str:
        card = self.cards[self.find(value, DECK_KINDS, near)]
        if card.mansion_only:
            raise InputError(f"{card.name!r} is only found in the Mansion. Give another card.")
        return card.id
