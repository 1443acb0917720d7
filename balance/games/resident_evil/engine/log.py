"""Counts the uses of cards, and records what happens when a game is being replayed."""

from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.engine.limits import MAX_EVENTS
from balance.games.resident_evil.engine.state import Game, Occurrences


@rule
def count_one(game: Game, counted: Occurrences) -> None:
    earlier = counted.in_that_game if counted.game == game.observed.games else 0
    counted.game, counted.in_that_game = game.observed.games, earlier + 1
    counted.total += 1
    counted.squares += 2 * earlier + 1


@rule
def count_use(game: Game, card: int) -> None:
    """It was played, used as a weapon, revealed, dealt, turned into or trained."""
    count_one(game, game.observed.used[game.cards[card].face])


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
