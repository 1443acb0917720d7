"""The Necromancer's flight, escape and death."""

from balance.compiled.masks import bit, has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import (
    add_spawn_tokens,
    add_zombies,
    distances,
    first_steps,
    spawn_token_count,
)
from balance.zombicide.engine.choices import ask
from balance.zombicide.engine.ending import finish
from balance.zombicide.engine.game import Game, log_event
from balance.zombicide.engine.vocabulary import FAR, NOBODY, NOWHERE, Ask, Ending, Event, Kind


@rule
def _ways_out(game: Game) -> int:
    return game.board.spawn_zones & ~bit(game.board.necromancer_token)


@rule
def escape_if_he_can(game: Game, zone: int) -> None:
    ways_out = _ways_out(game)
    if ways_out and not has(ways_out, zone):
        return
    tokens = spawn_token_count(game)
    log_event(game, Event.ESCAPE, NOBODY, zone, 0, tokens)
    add_zombies(game, zone, Kind.NECROMANCER, -1)
    game.board.necromancer_token = NOWHERE
    game.board.history.escapes += 1
    if tokens >= game.tables.rules.tokens_to_lose:
        finish(game, Ending.OVERRUN)


@slow_path
def steps_of_flight(game: Game, zone: int) -> int:
    """His steps toward the nearest spawn zones but his own. Any open path beats a closed door."""
    over_rubble = not game.tables.rules.rubble_bars_zombies
    steps, least, ways_out = 0, 2 * FAR, _ways_out(game)
    while ways_out:
        way_out = lowest(ways_out)
        ways_out = without_lowest(ways_out)
        distance = distances(game, way_out, False, over_rubble).steps[zone]
        if distance == FAR:
            distance += distances(game, way_out, True, over_rubble).steps[zone]
        if distance < least:
            steps, least = 0, distance
        if distance == least:
            steps |= first_steps(game, zone, way_out, over_rubble)
    return steps


@slow_path
def remove_a_token(game: Game) -> None:
    zone = ask(game, Ask.WHICH_TOKEN, game.board.spawn_zones, 0, 0)
    log_event(game, Event.TOKEN_REMOVED, NOBODY, zone, 0, 0)
    add_spawn_tokens(game, zone, -1)
