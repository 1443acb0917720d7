"""What can be hit, and how easily."""

from balance.compiled.masks import bit, has, lowest, without_lowest
from balance.compiled.records import rule
from balance.games.zombicide.engine.board import zones_with
from balance.games.zombicide.engine.state import Game
from balance.games.zombicide.engine.vocabulary import ON_FOOT, Kind


@rule
def exposed_kinds(game: Game, present: int, kills: int) -> int:
    """The kinds that a shot can kill and that no earlier rank of the priority order screens."""
    exposed, options = 0, present & kills
    if not has(kills, Kind.DRAGON) and not game.tables.rules.dragon_screens:
        present &= ON_FOOT
    while options:
        kind = lowest(options)
        options = without_lowest(options)
        if game.tables.breeds[kind].screened_by & present == 0:
            exposed |= bit(kind)
    return exposed


@rule
def ballista_accuracy(game: Game, zone: int) -> int:
    """Better where any Survivor sees the zone, and the Dragon is always seen."""
    rules = game.tables.rules
    watchers = game.board.zones[zone].sight & zones_with(game, game.living)
    seen = watchers != 0 or has(game.board.zones_of[Kind.DRAGON], zone)
    return rules.ballista_accuracy_if_seen if seen else rules.ballista_accuracy
