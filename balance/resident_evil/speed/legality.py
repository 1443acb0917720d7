"""Which moves a player may make. A set of cards is a mask of their places in the hand."""

from balance.compiled.masks import has, lowest, without_lowest
from balance.compiled.records import rule
from balance.resident_evil.speed.state import MANSIONS, Action, Game, Move, Player, Resource, top_of


@rule
def card_at(game: Game, player: Player, place: int) -> Resource:
    return game.tables.resources[player.hand.cards[place]]


@rule
def whole_hand(player: Player) -> int:
    return (1 << player.hand.count) - 1


@rule
def weapons_in_hand(game: Game, player: Player) -> int:
    weapons = 0
    for place in range(player.hand.count):
        if card_at(game, player, place).is_weapon:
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
            damage += card_at(game, player, place).damage
    return damage


@rule
def spare_ammo(game: Game, player: Player, cards: int) -> int:
    """The ammo left once the weapons among `cards` are paid for; negative if they cannot be."""
    ammo = player.reload_ammo
    for place in range(player.hand.count):
        if has(cards, place):
            card = card_at(game, player, place)
            ammo += card.ammo - card.cost
    return ammo


@rule
def can_pay_for(game: Game, player: Player, weapons: int) -> bool:
    ammunition = whole_hand(player) & ~weapons_in_hand(game, player)
    return spare_ammo(game, player, weapons | ammunition) >= 0


@rule
def is_legal(game: Game, player: Player, move: Move) -> bool:
    if move.action == Action.KILL:
        return may_kill(game, player, move.mansion, move.cards)
    if move.action == Action.RELOAD:
        return may_reload(game, player)
    if move.action == Action.MULLIGAN:
        return may_mulligan(game, player)
    return move.action == Action.PASS and not must_reload(game, player)


@rule
def has_target(game: Game, mansion: int) -> bool:
    return 0 <= mansion < MANSIONS and game.mansions[mansion].face_up.count > 0


@rule
def target_health(game: Game, mansion: int) -> int:
    return game.tables.health[top_of(game.mansions[mansion].face_up)]


@rule
def may_kill(game: Game, player: Player, mansion: int, cards: int) -> bool:
    """Any amount of ammo may be overpaid."""
    return (
        has_target(game, mansion)
        and cards & ~whole_hand(player) == 0
        and spare_ammo(game, player, cards) >= 0
        and defeats_with_none_spare(game, player, cards & weapons_in_hand(game, player), mansion)
    )


@rule
def defeats_with_none_spare(game: Game, player: Player, weapons: int, mansion: int) -> bool:
    """Whether the weapons defeat the target, and all of them are needed for it."""
    overkill = damage_of(game, player, weapons) - target_health(game, mansion)
    if weapons == 0 or overkill < 0:
        return False
    return without_lowest(weapons) == 0 or _least_damage(game, player, weapons) > overkill


@rule
def _least_damage(game: Game, player: Player, weapons: int) -> int:
    least = card_at(game, player, lowest(weapons)).damage
    for place in range(player.hand.count):
        if has(weapons, place):
            least = min(least, card_at(game, player, place).damage)
    return least


@rule
def first_weapons_for(game: Game, player: Player, mansion: int) -> int:
    """The earliest weapons in hand that can be paid for and make this kill, or 0."""
    in_hand = weapons_in_hand(game, player)
    weapons = next_subset(0, in_hand) if has_target(game, mansion) else 0
    while weapons != 0:
        if defeats_with_none_spare(game, player, weapons, mansion) and can_pay_for(
            game, player, weapons
        ):
            break
        weapons = next_subset(weapons, in_hand)
    return weapons


@rule
def may_mulligan(game: Game, player: Player) -> bool:
    weapons = weapons_in_hand(game, player)
    return weapons == 0 or weapons == whole_hand(player)


@rule
def must_reload(game: Game, player: Player) -> bool:
    """A player who can pay for none of the weapons in hand cannot just wait."""
    weapons = weapons_in_hand(game, player)
    if weapons == 0 or not game.started:
        return False
    while weapons != 0 and not can_pay_for(game, player, 1 << lowest(weapons)):
        weapons = without_lowest(weapons)
    return weapons == 0


@rule
def may_reload(game: Game, player: Player) -> bool:
    """Weapons are played only to kill, so it is enough that every kill in reach lacks ammo."""
    weapons = weapons_in_hand(game, player)
    in_reach = False
    for mansion in range(MANSIONS):
        if weapons != 0 and has_target(game, mansion):
            if first_weapons_for(game, player, mansion) != 0:
                return False
            if damage_of(game, player, weapons) >= target_health(game, mansion):
                in_reach = True
    return in_reach or must_reload(game, player)
