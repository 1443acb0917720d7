"""Records what happens, when a game is being replayed."""

from balance.compiled.records import rule, slow_path
from balance.games.zombicide.engine.state import Game, Log


@rule
def note(game: Game, happening: int, who: int, zone: int, what: int, amount: int) -> None:
    if game.log.on:
        _append(game.log, happening, who, zone, what, amount)


@slow_path
def _append(log: Log, happening: int, who: int, zone: int, what: int, amount: int) -> None:
    if log.count < len(log.events):
        event = log.events[log.count]
        log.count += 1
        event.happening = happening
        event.who = who
        event.zone = zone
        event.what = what
        event.amount = amount
