"""Chooses a player's move. No bot reads the order of a face-down pile, or the rival's hand."""

from balance.compiled.masks import lowest, without_lowest
from balance.compiled.randomness import below
from balance.compiled.records import rule
from balance.games.resident_evil.speed.expert import choose_as_expert
from balance.games.resident_evil.speed.hands import spare_ammo, weapons_in_hand, whole_hand
from balance.games.resident_evil.speed.legality import (
    first_weapons_for,
    may_kill,
    may_mulligan,
    may_reload,
    must_reload,
)
from balance.games.resident_evil.speed.state import Game, Player
from balance.games.resident_evil.speed.vocabulary import MANSIONS, Action, Bot


@rule
def choose(game: Game, seat: int) -> None:
    player = game.players[seat]
    bot = game.tables.entrants[player.entrant].bot
    if bot == Bot.EXPERT:
        choose_as_expert(game, seat)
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
    if below(player.whims, seen + 1) == 0:
        player.move.action, player.move.mansion, player.move.cards = action, mansion, cards
    return seen + 1
