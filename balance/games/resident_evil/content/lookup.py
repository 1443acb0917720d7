"""The names by which users may call the things in the catalog."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterable
from typing import Any

from balance.games.resident_evil.content.catalog import Catalog, as_printed
from balance.games.resident_evil.content.schema import DECK_KINDS, HOUSE, Card, Mansion, Scenario
from balance.inputs import values
from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.names import fold, listed, unknown

STANDARD = "standard"
CUSTOM = "custom"
DEALT = "dealt"
# The opponents play whatever player 1 does.
SAME = "same"

_QUOTED = re.compile(r"""(["'])(.+?)\1""")


def characters(catalog: Catalog) -> list[Card]:
    return [card for card in catalog.cards.values() if card.kind == "character"]


def is_plain_story(scenario: Scenario) -> bool:
    return scenario.mode == "story" and scenario.designed_for is None


def card_spellings(cards: Iterable[Card]) -> dict[str, tuple[str, ...]]:
    cards = list(cards)
    taken = names_of_new_cards(cards)
    return {card.id: spellings_of(card, taken) for card in cards}


def names_of_new_cards(cards: Iterable[Card]) -> set[str]:
    return {fold(card.name) for card in cards if card.box == HOUSE}


def spellings_of(card: Card, taken: Container[str] = ()) -> tuple[str, ...]:
    """A renamed card still answers to its printed name, unless a new card has `taken` that."""
    printed = as_printed(card).name
    names = [card.name] if printed == card.name or fold(printed) in taken else [card.name, printed]
    return *names, card.id.partition("/")[2], *(f"{name} ({card.box})" for name in names)


def under_printed_names(cards: Iterable[Card], catalog: Catalog) -> dict[str, Card]:
    """By id, with all renaming undone, in effects too. Cards that play alike are then equal."""
    was = {
        fold(c.name): old for c in catalog.cards.values() if (old := as_printed(c).name) != c.name
    }

    def undone(card: Card) -> Card:
        effect = _QUOTED.sub(lambda text: f'"{was.get(fold(text[2]), text[2])}"', card.effect)
        return card.model_copy(update={"name": as_printed(card).name, "effect": effect})

    return {card.id: undone(card) if was else card for card in cards}


def scenario_names(catalog: Catalog) -> Names:
    return Names("scenario", {s.slug: (s.name, *s.aliases) for s in catalog.scenarios.values()})


def mansion_names(catalog: Catalog) -> Names:
    return Names("Mansion", {m.slug: (m.name,) for m in catalog.mansions.values()})


def inventory_names(catalog: Catalog) -> Names:
    """A character's own inventory also answers to the character's name or id."""
    spellings: dict[str, tuple[str, ...]] = {STANDARD: (), CUSTOM: ()}
    for inventory in catalog.inventories.values():
        owner = catalog.cards.get(inventory.character or "")
        spellings[inventory.slug] = (owner.name, owner.id) if owner else ()
    return Names("inventory", spellings)


def mansion_slug(catalog: Catalog, name: str) -> str:
    """The slug of a Mansion, or of several joined by +."""
    parts = list(mansion_names(catalog).split(name, "+"))
    if not all(parts):
        raise InputError(f"{name!r} lacks a part. Combine Mansions like premiere+alliance.")
    return "+".join(dict.fromkeys(map(mansion_names(catalog).find, parts)))


def build_mansion(catalog: Catalog, slug: str) -> Mansion:
    parts = [catalog.mansions[mansion_names(catalog).find(part)] for part in slug.split("+")]
    if len(parts) == 1:
        return parts[0]
    return Mansion(
        slug=slug,
        name=" + ".join(part.name or part.slug for part in parts),
        rulebook=parts[0].rulebook,
        boss=tuple(dict.fromkeys(boss for part in parts for boss in part.bosses)),
        cards=_added_up(catalog, [part.cards for part in parts]),
        mercenary_remove=_added_up(catalog, [part.mercenary_remove for part in parts]),
        mercenary_add=_added_up(catalog, [part.mercenary_add for part in parts]),
        partner_add=_added_up(catalog, [part.partner_add for part in parts]),
        infectious=any(part.infectious for part in parts),
    )


def _added_up(catalog: Catalog, lists: list[dict[str, int]]) -> dict[str, int]:
    """Mansions share physical cards, such as the Bonus cards, so the sum may be too many."""
    cards = {}
    for card in dict.fromkeys(card for counts in lists for card in counts):
        wanted = [counts.get(card, 0) for counts in lists]
        cards[card] = min(sum(wanted), max(catalog.cards[card].copies, *wanted))
    return cards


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
