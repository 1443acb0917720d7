"""The names by which users may call scenarios, Mansions and inventories."""

from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.schema import Card, Mansion, Scenario

STANDARD = "standard"
CUSTOM = "custom"
DEALT = "dealt"
# The opponents play whatever player 1 does.
SAME = "same"


def characters(catalog: Catalog) -> list[Card]:
    return [card for card in catalog.cards.values() if card.kind == "character"]


def characters_in(catalog: Catalog, *boxes: str) -> tuple[str, ...]:
    return tuple(card.id for card in characters(catalog) if card.box in boxes)


def is_plain_story(scenario: Scenario) -> bool:
    return scenario.mode == "story" and scenario.designed_for is None


def scenario_names(catalog: Catalog) -> Names:
    spellings = {s.slug: (s.name, *s.aliases) for s in catalog.scenarios.values()}
    return Names("scenario", spellings, _own(catalog, "scenarios"))


def difficulty_names(catalog: Catalog) -> Names:
    return Names(
        "difficulty", dict.fromkeys(catalog.difficulties, ()), _own(catalog, "difficulties")
    )


def _own(catalog: Catalog, part: str) -> list[str]:
    return [slug for slug in getattr(catalog, part) if slug not in getattr(load_catalog(), part)]


def mansion_names(catalog: Catalog) -> Names:
    spellings = {m.slug: (m.name,) for m in catalog.mansions.values()}
    return Names("Mansion", spellings, _own(catalog, "mansions"))


def inventory_names(catalog: Catalog) -> Names:
    """A character's own inventory also answers to the character's name or id."""
    spellings: dict[str, tuple[str, ...]] = {STANDARD: (), CUSTOM: ()}
    for inventory in catalog.inventories.values():
        owner = catalog.cards.get(inventory.character or "")
        spellings[inventory.slug] = (owner.name, owner.id) if owner else ()
    return Names("inventory", spellings, _own(catalog, "inventories"))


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
