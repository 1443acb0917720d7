"""Puts figures on the board and takes them off, keeping its sets up to date."""

from balance.compiled.masks import bit, lowest, without_lowest
from balance.compiled.records import rule
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.vocabulary import NOWHERE, Ending, Level


@rule
def add_zombies(game: Game, where: int, kind: int, count: int) -> None:
    """From the reserve or, with a negative count, back to it."""
    board, zone = game.board, game.board.zones[where]
    board.reserve[kind] -= count
    zone.zombies[kind] += count
    zone.crowd += count
    if zone.zombies[kind]:
        zone.kinds |= bit(kind)
        board.zones_of[kind] |= bit(where)
        board.infested |= bit(where)
    else:
        zone.kinds &= ~bit(kind)
        board.zones_of[kind] &= ~bit(where)
        if zone.crowd == 0:
            board.infested &= ~bit(where)


@rule
def zone_of(game: Game, kind: int) -> int:
    """For a kind with one miniature."""
    zones = game.board.zones_of[kind]
    return lowest(zones) if zones else NOWHERE


@rule
def move_survivor(game: Game, survivor: Survivor, zone: int) -> None:
    game.board.zones[survivor.zone].survivors &= ~bit(survivor.seat)
    game.board.zones[zone].survivors |= bit(survivor.seat)
    survivor.zone = zone


@rule
def add_spawn_tokens(game: Game, zone: int, count: int) -> None:
    game.board.zones[zone].spawn_tokens += count
    game.board.spawn_zones &= ~bit(zone)
    if game.board.zones[zone].spawn_tokens:
        game.board.spawn_zones |= bit(zone)


@rule
def spawn_token_count(game: Game) -> int:
    count, zones = 0, game.board.spawn_zones
    while zones:
        count += game.board.zones[lowest(zones)].spawn_tokens
        zones = without_lowest(zones)
    return count


@rule
def danger_level(game: Game) -> int:
    level, living = int(Level.BLUE), game.living
    while living:
        level = max(level, game.survivors[lowest(living)].level)
        living = without_lowest(living)
    return level


@rule
def is_over(game: Game) -> bool:
    return game.board.ending != Ending.NOT_YET or game.illegal


@rule
def finish(game: Game, ending: int) -> None:
    if game.board.ending == Ending.NOT_YET:
        game.board.ending = ending
