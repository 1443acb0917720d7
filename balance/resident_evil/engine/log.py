"""Counts the uses of cards, and records what happens when a game is being replayed."""

from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.limits import MAX_EVENTS
from balance.resident_evil.engine.state import Game


@rule
def count_use(game: Game, card: int) -> None:
    """It was played, used as a weapon, revealed, dealt, turned into or trained."""
    game.observed.used[game.cards[card].face] += 1


@rule
def note(game: Game, happening: int, seat: int, card: int, amount: int) -> None:
    note_in_full(game, happening, seat, card, amount, 0, 0)


@rule
def note_in_full(
    game: Game, happening: int, seat: int, card: int, amount: int, total: int, detail: int
) -> None:
    if game.log.on:
        _write(game, happening, seat, card, amount, total, detail)


@slow_path
def _write(
    game: Game, happening: int, seat: int, card: int, amount: int, total: int, detail: int
) -> None:
    if game.log.count < MAX_EVENTS:
        event = game.log.events[game.log.count]
        game.log.count += 1
        event.happening = happening
        event.seat = seat
        event.face = game.cards[card].face
        event.amount = amount
        event.total = total
        event.detail = detail
