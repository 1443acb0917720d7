"""Chooses a player's move. No bot reads the order of a face-down pile, or the rival's hand."""

from balance.compiled.masks import lowest, size_of, without_lowest
from balance.compiled.randomness import below
from balance.compiled.records import rule
from balance.resident_evil.speed.legality import (
    damage_of,
    first_weapons_for,
    may_kill,
    may_mulligan,
    may_reload,
    must_reload,
    spare_ammo,
    target_health,
    weapons_in_hand,
    whole_hand,
)
from balance.resident_evil.speed.rules import decorations_for, infected_left, lead_of, unplayed
from balance.resident_evil.speed.state import HAND_SIZE, MANSIONS, Action, Bot, Game, Player

# What a kill is worth to the expert, in twentieths of a decoration.
# The weights were tuned against the novice.
_PER_DECORATION = 20
_PER_CARD = 10
_PER_WASTED_DAMAGE = 2
_PER_WASTED_AMMO = 1
_PER_STRANDED_AMMO = 1
_DECISIVE = 1 << 30
_NO_KILL = -2 * _DECISIVE
# A mulligan makes every discard an unplayed card again, so it is cheap only early on.
_FEW_DISCARDS = HAND_SIZE


@rule
def choose(game: Game, seat: int) -> None:
    player = game.players[seat]
    bot = game.tables.entrants[player.entrant].bot
    if bot == Bot.EXPERT:
        _choose_as_expert(game, seat)
    elif bot == Bot.NOVICE:
        _choose_as_novice(game, player)
    else:
        _choose_at_random(game, player)


@rule
def _choose_as_novice(game: Game, player: Player) -> None:
    move = player.move
    for mansion in range(MANSIONS):
        weapons = first_weapons_for(game, player, mansion)
        if weapons != 0:
            move.action, move.mansion = Action.KILL, mansion
            move.cards = _with_first_ammo(game, player, weapons)
            return
    if may_reload(game, player):
        move.action = Action.RELOAD
    elif may_mulligan(game, player):
        move.action = Action.MULLIGAN
    else:
        move.action = Action.PASS


@rule
def _with_first_ammo(game: Game, player: Player, weapons: int) -> int:
    cards = weapons
    ammunition = whole_hand(player) & ~weapons_in_hand(game, player)
    # Even a novice sees that the last weapon should take the last ammo with it.
    if player.inventory.count == 0 and weapons | ammunition == whole_hand(player):
        return whole_hand(player)
    while spare_ammo(game, player, cards) < 0:
        cards |= 1 << lowest(ammunition)
        ammunition = without_lowest(ammunition)
    return cards


@rule
def _choose_at_random(game: Game, player: Player) -> None:
    seen = 0
    for mansion in range(MANSIONS):
        for cards in range(whole_hand(player) + 1):
            if may_kill(game, player, mansion, cards):
                seen = _offer(player, seen, Action.KILL, mansion, cards)
    if may_reload(game, player):
        seen = _offer(player, seen, Action.RELOAD, 0, 0)
    if may_mulligan(game, player):
        seen = _offer(player, seen, Action.MULLIGAN, 0, 0)
    if not must_reload(game, player):
        _offer(player, seen, Action.PASS, 0, 0)


@rule
def _offer(player: Player, seen: int, action: int, mansion: int, cards: int) -> int:
    """Taking the nth move with chance 1/n leaves all of them equally likely."""
    if below(player.bot_stream, seen + 1) == 0:
        player.move.action, player.move.mansion, player.move.cards = action, mansion, cards
    return seen + 1


@rule
def _choose_as_expert(game: Game, seat: int) -> None:
    """Spends cards for the best score, and watches who is ahead."""
    player = game.players[seat]
    if _choose_best_kill(game, seat):
        player.move.action = Action.KILL
    elif may_mulligan(game, player) and _wants_mulligan(game, seat):
        player.move.action = Action.MULLIGAN
    elif may_reload(game, player):
        player.move.action = Action.RELOAD
    else:
        player.move.action = Action.PASS


@rule
def _wants_mulligan(game: Game, seat: int) -> bool:
    """Later on it is the last resort of a player who would not win by waiting."""
    player = game.players[seat]
    if player.discard.count <= _FEW_DISCARDS:
        return True
    return not may_reload(game, player) and lead_of(game, seat) <= 0


@rule
def _choose_best_kill(game: Game, seat: int) -> bool:
    """Writes its target and cards into the player's move. False if there is no kill."""
    player = game.players[seat]
    best = _NO_KILL
    for mansion in range(MANSIONS):
        for cards in range(whole_hand(player) + 1):
            if may_kill(game, player, mansion, cards):
                worth = _worth_of_kill(game, seat, mansion, cards)
                if worth > best:
                    best = worth
                    player.move.mansion, player.move.cards = mansion, cards
    return best != _NO_KILL


@rule
def _worth_of_kill(game: Game, seat: int, mansion: int, cards: int) -> int:
    player = game.players[seat]
    health = target_health(game, mansion)
    decorations, spent = decorations_for(health), size_of(cards)
    if spent == unplayed(player) or infected_left(game) == 1:
        final_lead = lead_of(game, seat) + decorations + spent
        if final_lead != 0:
            return final_lead + (_DECISIVE if final_lead > 0 else -_DECISIVE)
    return (
        _PER_DECORATION * decorations
        + _PER_CARD * spent
        - _PER_WASTED_DAMAGE * (damage_of(game, player, cards) - health)
        - _PER_WASTED_AMMO * spare_ammo(game, player, cards)
        - _PER_STRANDED_AMMO * _stranded_ammo(game, player, cards)
    )


@rule
def _stranded_ammo(game: Game, player: Player, cards: int) -> int:
    """The ammo left after playing `cards`, beyond what all the weapons left would cost."""
    ammo = spare_ammo(game, player, whole_hand(player) & ~cards) - player.reload_ammo
    for place in range(player.inventory.count):
        card = game.tables.resources[player.inventory.cards[place]]
        ammo += card.ammo - card.cost
    return max(0, ammo)
