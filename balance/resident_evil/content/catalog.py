"""Everything in `data/`, by id or slug."""

from dataclasses import dataclass
from functools import cache

from balance.inputs.files import data_folder, read_data
from balance.resident_evil.content.schema import (
    BOXES,
    Basics,
    Card,
    DataFile,
    Difficulty,
    Inventory,
    Mansion,
    Scenario,
)


@dataclass(frozen=True)
class Catalog:
    cards: dict[str, Card]
    basics: dict[str, Basics]
    scenarios: dict[str, Scenario]
    mansions: dict[str, Mansion]
    inventories: dict[str, Inventory]
    difficulties: dict[str, Difficulty]
    # Those rules of the modes that are written as effects. Each player has a copy.
    rules: dict[str, Card]

    def piles(self, scenario: Scenario) -> tuple[tuple[str, ...], ...]:
        """The whole market, basics first."""
        return self.basics[scenario.basics].piles + scenario.piles

    def market(self, scenario: Scenario) -> dict[str, Card]:
        """The cards on sale, by id."""
        return {card: self.cards[card] for pile in self.piles(scenario) for card in pile}

    def own_inventory(self, character: str) -> Inventory | None:
        """The last, so that a house rule's takes the place of the printed one."""
        return next(
            (i for i in reversed(self.inventories.values()) if i.character == character), None
        )


def as_printed(card: Card) -> Card:
    """The card before any house rule. A card that house rules added is returned unchanged."""
    return load_catalog().cards.get(card.id, card)


@cache
def load_catalog() -> Catalog:
    folder = data_folder()
    paths = [folder / "cards" / f"{box}.toml" for box in BOXES] + sorted(folder.glob("*.toml"))
    files = [DataFile.model_validate(read_data(path)) for path in paths]
    return Catalog(
        cards={card.id: card for file in files for card in file.card},
        basics={basics.slug: basics for file in files for basics in file.basics},
        scenarios={scenario.slug: scenario for file in files for scenario in file.scenario},
        mansions={mansion.slug: mansion for file in files for mansion in file.mansion},
        inventories={entry.slug: entry for file in files for entry in file.inventory},
        difficulties={entry.slug: entry for file in files for entry in file.difficulty},
        rules={rule.id: rule for file in files for rule in file.rule},
    )


@cache
def speed_lists() -> dict[str, dict[str, int]]:
    """The Speed Mini-Game's "mansion" and "inventory", each as copies by card id."""
    return read_data("speed/game.toml")


def speed_cards() -> list[str]:
    return [*speed_lists()["mansion"], *speed_lists()["inventory"]]
