"""The stack of things still to happen, and the caps that keep every game finite."""

from balance.compiled.records import rule
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_FRAMES, MAX_STEPS_PER_TURN
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.vocabulary import Ending


@rule
def stop_at_limit(game: Game) -> None:
    """Stop a game that has outgrown a limit. It counts as unfinished."""
    if game.ending == Ending.NOT_YET:
        game.ending = Ending.UNFINISHED
        game.capped = True


@rule
def count_step(game: Game) -> None:
    game.turn.steps += 1
    if game.turn.steps > MAX_STEPS_PER_TURN:
        stop_at_limit(game)


@rule
def push(game: Game, phase: int, seat: int, card: int) -> Frame:
    if game.depth == MAX_FRAMES:
        stop_at_limit(game)
    else:
        game.depth += 1
    frame = game.frames[game.depth - 1]
    frame.phase = phase
    frame.seat = seat
    frame.card = card
    frame.exposed = 0
    frame.origin = game.cards[card].place
    return frame


@rule
def pop(game: Game) -> None:
    game.depth -= 1


@rule
def is_due(game: Game, frame: Frame, depth: int, phase: int) -> bool:
    """Whether the frame at a depth has come to a phase, and nothing has come before it."""
    return frame.phase == phase and game.depth == depth and game.ending == Ending.NOT_YET
