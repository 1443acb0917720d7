"""Which card a name means, even after house rules have renamed some.

A card answers to its present name and to its printed one, unless another card has taken that:
see `names_of`. Where printed cards swap names, an option is refused as ambiguous, a strategy file
means the printed name, and an effect that house rules wrote means the present one.
"""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable
from typing import Any

from balance.inputs import values
from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.names import fold, listed, unknown
from balance.resident_evil.content.catalog import Catalog, as_printed
from balance.resident_evil.content.schema import DECK_KINDS, HOUSE, Card


def names_of(card: Card, taken: Container[str] = ()) -> list[str]:
    """`taken` holds the names, folded, that have passed to other cards."""
    printed = as_printed(card).name
    return [card.name] if printed == card.name or fold(printed) in taken else [card.name, printed]


def names_of_new_cards(cards: Iterable[Card]) -> set[str]:
    return {fold(card.name) for card in cards if card.box == HOUSE}


def names_from_house_rules(cards: Collection[Card]) -> set[str]:
    """Folded, of the new cards and the renamed ones."""
    renamed = {fold(c.name) for c in cards if fold(c.name) != fold(as_printed(c).name)}
    return renamed | names_of_new_cards(cards)


def spellings_of(card: Card, taken: Container[str] = ()) -> tuple[str, ...]:
    """Its names, its number, and its names with its box."""
    names = names_of(card, taken)
    return *names, card.id.partition("/")[2], *(f"{name} ({card.box})" for name in names)


def card_spellings(cards: Iterable[Card]) -> dict[str, tuple[str, ...]]:
    cards = list(cards)
    taken = names_of_new_cards(cards)
    return {card.id: spellings_of(card, taken) for card in cards}


def printed_first_finder(cards: Collection[Card]) -> Callable[[str], list[str]]:
    """Gives the ids that a name means, so that no renaming changes what a strategy buys."""
    printed = Names("card", {card.id: [as_printed(card).name] for card in cards})
    spellings, taken = Names("card", card_spellings(cards)), names_of_new_cards(cards)

    def find(name: str) -> list[str]:
        if fold(name) in taken:
            return spellings.matches(name)
        return printed.matches(name) or spellings.matches(name)

    return find


def card_labels(catalog: Catalog, ids: Iterable[str]) -> dict[str, str]:
    """Each card's name, with its box where two of them share a name."""
    cards = [catalog.cards[card] for card in dict.fromkeys(ids)]
    uses = Counter(card.name for card in cards)
    return {c.id: c.name if uses[c.name] == 1 else f"{c.name} ({c.box})" for c in cards}


class CardFinder:
    """Finds the card that a user names, and checks that it is of a kind that suits its place."""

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
        """The card's id. Of the cards that share a name, one whose id is in `near` is meant."""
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
