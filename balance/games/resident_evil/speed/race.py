"""The model of real time: a move is chosen at once, and lands after the player's reaction time."""

from balance.compiled.randomness import Stream, below
from balance.compiled.records import rule
from balance.games.resident_evil.speed.ending import ending_of, rival_of
from balance.games.resident_evil.speed.legality import has_target, is_legal, may_reload
from balance.games.resident_evil.speed.log import note
from balance.games.resident_evil.speed.moves import kill, mulligan, take_reload_counter, turn_up
from balance.games.resident_evil.speed.piles import top_of
from balance.games.resident_evil.speed.state import Game
from balance.games.resident_evil.speed.vocabulary import (
    MANSIONS,
    PLAYERS,
    Action,
    Happening,
    Stance,
)


@rule
def begin_move(game: Game, seat: int) -> None:
    """Set the player's chosen move under way, if the rules allow it."""
    player = game.players[seat]
    if not is_legal(game, player, player.move):
        game.illegal = True
        return
    player.stance = Stance.MOVING
    player.lands_at = game.time
    if game.started:
        player.lands_at += _delay(player.delays, game.tables.entrants[player.entrant].reaction)


@rule
def _delay(stream: Stream, mean: int) -> int:
    """Uniform, from half the mean to one and a half times it."""
    spread = mean // 2
    return mean - spread + below(stream, 2 * spread + 1)


@rule
def land_next_move(game: Game) -> None:
    seat = _quickest(game)
    game.time = game.players[seat].lands_at
    game.moves += 1
    if game.players[seat].move.action == Action.PASS:
        _pass(game, seat)
    else:
        _play(game, seat)
    game.ending = ending_of(game)


@rule
def _quickest(game: Game) -> int:
    first, second = game.players[0], game.players[1]
    if first.stance != second.stance:
        return 0 if first.stance == Stance.MOVING else 1
    if first.lands_at == second.lands_at:
        return below(game.ties, PLAYERS)
    return 0 if first.lands_at < second.lands_at else 1


@rule
def _play(game: Game, seat: int) -> None:
    move = game.players[seat].move
    game.players[seat].stance = Stance.CHOOSING
    game.refused = 0
    if move.action == Action.RELOAD:
        take_reload_counter(game, seat)
    elif move.action == Action.MULLIGAN:
        mulligan(game, seat)
    else:
        kill(game, seat, move.mansion, move.cards)
        _interrupt(game, rival_of(seat), move.mansion)


@rule
def _interrupt(game: Game, seat: int, mansion: int) -> None:
    """The rival has taken this Mansion's Infected. A move that this undoes is chosen afresh."""
    player = game.players[seat]
    move = player.move
    beaten = move.action == Action.KILL and move.mansion == mansion
    if beaten:
        note(game, Happening.BEATEN, seat, 0)
    barred = move.action == Action.RELOAD and not may_reload(game, player)
    if beaten or barred or move.action == Action.PASS:
        player.stance = Stance.CHOOSING


@rule
def _pass(game: Game, seat: int) -> None:
    game.players[seat].stance = Stance.PASSED
    if game.started:
        note(game, Happening.PASSED, seat, 0)
    if game.players[rival_of(seat)].stance == Stance.PASSED:
        _turn_up_both(game)


@rule
def _turn_up_both(game: Game) -> None:
    game.started = True
    for mansion in range(MANSIONS):
        if has_target(game, mansion):
            game.refused |= 1 << top_of(game.mansions[mansion].face_up)
        turn_up(game, mansion)
    for seat in range(PLAYERS):
        game.players[seat].stance = Stance.CHOOSING
