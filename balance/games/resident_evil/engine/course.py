"""The course of a game, round by round. It is only watched: no rule or bot reads it."""

from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.vocabulary import NOBODY


@slow_path
def close_round(game: Game) -> None:
    course = game.course
    closed = course.rounds[game.round_number]
    closed.gold = course.gold
    closed.damage = course.damage
    closed.leader = _leader(game)
    closed.health = 0
    for seat in range(game.tables.rules.players):
        closed.health += max(0, game.players[seat].health)
    course.gold = course.damage = 0
    course.closed = game.round_number


@rule
def _leader(game: Game) -> int:
    """The team with the most decorations, or NOBODY in a tie."""
    leader, most = NOBODY, -1
    for seat in range(game.tables.rules.players):
        player = game.players[seat]
        if player.decorations > most:
            leader, most = player.team, player.decorations
        elif player.decorations == most and player.team != leader:
            leader = NOBODY
    return leader


@rule
def lead_changes(game: Game) -> int:
    """Between the ends of rounds, and the end of the game. Drawing level is no change."""
    changes, holder = 0, NOBODY
    for number in range(1, game.course.closed + 2):
        at_the_end = number > game.course.closed
        leader = _leader(game) if at_the_end else game.course.rounds[number].leader
        if leader != NOBODY:
            changes += holder != NOBODY and leader != holder
            holder = leader
    return changes


@rule
def halfway_leader(game: Game) -> int:
    halfway = game.round_number // 2
    return game.course.rounds[halfway].leader if halfway > 0 else NOBODY
