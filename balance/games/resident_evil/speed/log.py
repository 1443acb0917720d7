"""Records what happens, when a game is being replayed."""

from balance.compiled.records import rule
from balance.games.resident_evil.speed.state import Game


@rule
def note(game: Game, happening: int, subject: int, detail: int) -> None:
    log = game.log
    if log.on and log.count < len(log.events):
        event = log.events[log.count]
        log.count += 1
        event.time = game.time
        event.happening = happening
        event.subject = subject
        event.detail = detail
