"""Sets up a game."""

from balance.compiled.randomness import start_stream
from balance.compiled.records import rule
from balance.games.resident_evil.speed.moves import refill_hand
from balance.games.resident_evil.speed.piles import fill_shuffled, move_top
from balance.games.resident_evil.speed.state import Game
from balance.games.resident_evil.speed.vocabulary import MANSIONS, PLAYERS, Ending, Luck, Stance


@rule
def deal(game: Game, seed: int, number: int) -> None:
    """Nothing is face up yet: the race starts once both players have kept a hand, by passing."""
    game.started = False
    game.time = game.moves = game.refused = game.log.count = 0
    game.ending = Ending.NOT_YET
    start_stream(game.mansion_luck, seed, number, _stream(Luck.MANSIONS, 0))
    start_stream(game.ties, seed, number, _stream(Luck.TIES, 0))
    _build_mansions(game)
    for seat in range(PLAYERS):
        _seat_player(game, seat, seed, number)


@rule
def _stream(luck: int, seat: int) -> int:
    return luck * PLAYERS + seat


@rule
def _build_mansions(game: Game) -> None:
    for number in range(MANSIONS):
        game.mansions[number].face_down.count = game.mansions[number].face_up.count = 0
    whole = game.mansions[0].face_down
    fill_shuffled(whole, game.tables.infected_count, game.mansion_luck)
    for number in range(1, MANSIONS):
        for _ in range(game.tables.infected_count // MANSIONS):
            move_top(whole, game.mansions[number].face_down)


@rule
def _seat_player(game: Game, seat: int, seed: int, number: int) -> None:
    player = game.players[seat]
    player.entrant = (seat + number) % PLAYERS if game.tables.rotate_seats else seat
    player.hand.count = player.discard.count = player.defeated.count = 0
    player.reloads = player.reload_ammo = player.mulligans = 0
    player.stance = Stance.CHOOSING
    start_stream(player.shuffles, seed, number, _stream(Luck.SHUFFLES, seat))
    start_stream(player.delays, seed, number, _stream(Luck.DELAYS, seat))
    start_stream(player.whims, seed, number, _stream(Luck.WHIMS, seat))
    fill_shuffled(player.inventory, game.tables.resource_count, player.shuffles)
    refill_hand(game, seat)
