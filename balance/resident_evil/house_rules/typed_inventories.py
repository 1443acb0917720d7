"""Inventories that are given by their cards, such as "7 Ammo x10 + 3 Combat Knife"."""

import re
from typing import Any

from balance.inputs import values
from balance.inputs.axes import split
from balance.inputs.errors import InputError, blame
from balance.resident_evil.content import lookup
from balance.resident_evil.content.card_names import CardFinder
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import Inventory
from balance.resident_evil.house_rules.entries import starting_cards

_COUNTED_CARD = re.compile(r"\s*(\d+)x?\s+(\S.*?)\s*")


def inventories_in(value: Any, catalog: Catalog) -> dict[str, Inventory]:
    """Each has its own text for a slug. A user's own inventory keeps its name, whatever that is."""
    names = lookup.inventory_names(catalog)
    typed = [text for text in split(value, names) if not names.matches(text)]
    return {
        text: Inventory(slug=text, cards=_cards(text, catalog))
        for text in map(values.printable, typed)
        if "+" in text or _COUNTED_CARD.fullmatch(text)
    }


def _cards(text: str, catalog: Catalog) -> dict[str, int]:
    counts: dict[str, str] = {}
    with blame(repr(text)):
        for piece in text.split("+"):
            if not (counted := _COUNTED_CARD.fullmatch(piece)):
                raise InputError('give each card a count, as in "7 Ammo x10 + 3 Combat Knife".')
            if counted[2] in counts:
                raise InputError(f"{counted[2]} is there twice. Keep one.")
            counts[counted[2]] = counted[1]
        return starting_cards({}, CardFinder(catalog.cards.values()), counts)
