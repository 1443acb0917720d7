"""Records what happens, when a game is being replayed."""

from typing import Any

from balance.compiled.records import rule
from balance.resident_evil.engine.limits import MAX_EVENTS
from balance.resident_evil.engine.state import Game


@rule
def note(game: Game, happening: int, seat: int, card: int, amount: int) -> None:
    if game.log.on:
        note_in_full(game, happening, seat, card, amount, 0, 0)


@rule
def note_in_full(
    game: Game, happening: int, seat: int, card: int, amount: int, total: int, detail: int
) -> None:
    if game.log.on and game.log.count < MAX_EVENTS:
        event: Any = game.log.events[game.log.count]
        game.log.count += 1
        event.happening = happening
        event.seat = seat
        event.face = game.cards[card].face
        event.amount = amount
        event.total = total
        event.detail = detail
