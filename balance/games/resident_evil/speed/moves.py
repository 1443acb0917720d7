"""What each move does."""

from balance.compiled.masks import has
from balance.compiled.records import rule
from balance.games.resident_evil.speed.log import note
from balance.games.resident_evil.speed.piles import move_all, move_top, put, shuffle, top_of
from balance.games.resident_evil.speed.state import Game
from balance.games.resident_evil.speed.vocabulary import HAND_SIZE, RELOAD_AMMO, Happening


@rule
def kill(game: Game, seat: int, mansion: int, cards: int) -> None:
    player = game.players[seat]
    _spend(game, seat, cards)
    player.reload_ammo = 0
    move_top(game.mansions[mansion].face_up, player.defeated)
    note(game, Happening.DEFEATED, seat, top_of(player.defeated))
    turn_up(game, mansion)
    refill_hand(game, seat)


@rule
def _spend(game: Game, seat: int, cards: int) -> None:
    player = game.players[seat]
    count = player.hand.count
    player.hand.count = 0
    for place in range(count):
        card = player.hand.cards[place]
        if has(cards, place):
            put(player.discard, card)
            note(game, Happening.PLAYED, seat, card)
        else:
            put(player.hand, card)


@rule
def take_reload_counter(game: Game, seat: int) -> None:
    player = game.players[seat]
    player.reloads += 1
    player.reload_ammo += RELOAD_AMMO
    note(game, Happening.RELOADED, seat, player.reloads)


@rule
def mulligan(game: Game, seat: int) -> None:
    player = game.players[seat]
    player.mulligans += 1
    note(game, Happening.MULLIGANED, seat, 0)
    move_all(player.hand, player.inventory)
    move_all(player.discard, player.inventory)
    shuffle(player.inventory, player.shuffles)
    refill_hand(game, seat)


@rule
def refill_hand(game: Game, seat: int) -> None:
    """Only a mulligan brings discards back, or nobody could ever run out of cards."""
    player = game.players[seat]
    while player.hand.count < HAND_SIZE and player.inventory.count > 0:
        move_top(player.inventory, player.hand)
        note(game, Happening.DREW, seat, top_of(player.hand))


@rule
def turn_up(game: Game, number: int) -> None:
    """The new Infected covers any that are face up."""
    mansion = game.mansions[number]
    if mansion.face_down.count == 0 and mansion.face_up.count > 0:
        move_all(mansion.face_up, mansion.face_down)
        shuffle(mansion.face_down, game.mansion_luck)
        note(game, Happening.REBUILT, number, mansion.face_down.count)
    if mansion.face_down.count > 0:
        move_top(mansion.face_down, mansion.face_up)
        note(game, Happening.TURNED_UP, number, top_of(mansion.face_up))
