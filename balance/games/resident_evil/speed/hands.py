"""Adds up cards in a hand. A set of cards is a mask of their places in it."""

from balance.compiled.masks import has, without_lowest
from balance.compiled.records import rule
from balance.games.resident_evil.speed.state import Game, Player, Resource


@rule
def held(game: Game, player: Player, place: int) -> Resource:
    return game.tables.resources[player.hand.cards[place]]


@rule
def whole_hand(player: Player) -> int:
    return (1 << player.hand.count) - 1


@rule
def weapons_in_hand(game: Game, player: Player) -> int:
    weapons = 0
    for place in range(player.hand.count):
        if held(game, player, place).is_weapon:
            weapons |= 1 << place
    return weapons


@rule
def next_subset(subset: int, cards: int) -> int:
    """Steps through the subsets of `cards`, earliest places first, from 0 and back to 0."""
    return (subset - cards) & cards


@rule
def damage_of(game: Game, player: Player, cards: int) -> int:
    damage = 0
    for place in range(player.hand.count):
        if has(cards, place):
            damage += held(game, player, place).damage
    return damage


@rule
def spare_ammo(game: Game, player: Player, cards: int) -> int:
    """What is over once the weapons among `cards` are paid for; negative if they cannot be."""
    ammo = player.reload_ammo
    for place in range(player.hand.count):
        if has(cards, place):
            card = held(game, player, place)
            ammo += card.ammo - card.cost
    return ammo


@rule
def can_pay_for(game: Game, player: Player, weapons: int) -> bool:
    ammunition = whole_hand(player) & ~weapons_in_hand(game, player)
    return spare_ammo(game, player, weapons | ammunition) >= 0


@rule
def size_of(cards: int) -> int:
    size = 0
    while cards != 0:
        cards = without_lowest(cards)
        size += 1
    return size
