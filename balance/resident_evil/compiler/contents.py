"""Which cards a set-up puts on the table."""

from collections import Counter
from collections.abc import Iterable

from balance.resident_evil.compiler.rewriting import for_settings
from balance.resident_evil.content.catalog import as_printed
from balance.resident_evil.content.schema import Card
from balance.resident_evil.content.setup import PlayerSetup, Setup


def dealt_characters(setup: Setup) -> list[str]:
    if all(player.character for player in setup.players) and not setup.partner:
        return []
    chosen = {player.character for player in setup.players}
    return [character for character in dict.fromkeys(setup.roster) if character not in chosen]


def characters_wanted(setup: Setup) -> int:
    """How many must be dealt, Partners included."""
    return sum(setup.partner + (not player.character) for player in setup.players)


def can_deal_two(setup: Setup) -> bool:
    """Whether the roster has two characters for each one that must be dealt."""
    return 0 < 2 * characters_wanted(setup) <= len(dealt_characters(setup))


def starting_cards(setup: Setup, player: PlayerSetup, character: str | None) -> Counter[str]:
    """A character from another box starts with the scenario's own Ammo."""
    catalog = setup.catalog
    basics = catalog.basics[setup.scenario.basics]
    own = catalog.own_inventory(character) if character and player.inventory == "custom" else None
    named = own or catalog.inventories.get(player.inventory)
    on_sale = [catalog.cards[card] for pile in catalog.piles(setup.scenario) for card in pile]
    local_ammo = {as_printed(card).name: card.id for card in on_sale if card.kind == "ammo"}
    cards: Counter[str] = Counter()
    for card, copies in (named.cards if named else basics.inventory).items():
        cards[local_ammo.get(as_printed(catalog.cards[card]).name, card)] += copies
    if player.gift:
        cards[player.gift] += 1
    return cards


def cards_in(setup: Setup, extras: Iterable[str] = ()) -> list[Card]:
    ids = [card for pile in setup.catalog.piles(setup.scenario) for card in pile]
    ids += setup.mansion_cards
    for player in setup.players:
        for character in [player.character] if player.character else dealt_characters(setup):
            ids += [character, *starting_cards(setup, player, character)]
    ids += dealt_characters(setup)
    ids += [card.id for card in mode_cards(setup)]
    ids += [card.id for card in setup.catalog.cards.values() if card.kind == "rule"]
    ids += extras
    ids = list(dict.fromkeys(ids))
    # The list grows as it is read, because what is brought may bring more.
    for card in ids:
        ids += [brought for brought in setup.catalog.cards[card].brings if brought not in ids]
    rules = [r for r in setup.catalog.rules.values() if for_settings(r.effect, setup.settings)]
    return [setup.catalog.cards[card] for card in dict.fromkeys(ids)] + rules


def mode_cards(setup: Setup) -> list[Card]:
    needed = {
        "infection": setup.tracks_infection,
        "infected_character": setup.mode == "outbreak",
        "skill": setup.skills,
    }
    return [card for card in setup.catalog.cards.values() if needed.get(card.kind)]
