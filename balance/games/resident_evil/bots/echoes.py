"""Effects that an imagined step would set off. They wait in a queue, since nothing recurses."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.mind import MAX_ECHOES, Echo, Mind
from balance.games.resident_evil.engine.listeners import gather, is_live, is_spent
from balance.games.resident_evil.engine.queries import controller_of, face_of, is_printed
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.vocabulary import NOT_LASTING, Limit


@rule
def echo_event(game: Game, mind: Mind, hook: int, seat: int, card: int, detail: int) -> None:
    """The imagined twin of `announce`."""
    if is_live(game, hook, seat):
        _echo_listeners(game, mind, hook, seat, card, detail)


@slow_path
def _echo_listeners(game: Game, mind: Mind, hook: int, seat: int, card: int, detail: int) -> None:
    gather(game, hook, seat, mind.reactions)
    for index in range(mind.reactions.count):
        listener = mind.reactions.listeners[index]
        spent = is_spent(game, listener.effect, listener.seat, listener.card, listener.lasting)
        # What another player might do from their hand is not there to be seen.
        if (
            listener.seat == controller_of(game, seat)
            and not spent
            and not _is_queued(game, mind, listener.effect)
        ):
            echo = _enqueue(mind)
            echo.listener = listener
            echo.card = card
            echo.detail = detail


@rule
def _is_queued(game: Game, mind: Mind, effect: int) -> bool:
    """Whether a once-a-turn effect has been counted already."""
    for index in range(mind.walk.echo_count):
        if mind.walk.echoes[index].listener.effect == effect:
            return game.tables.effects[effect].limit != Limit.NONE
    return False


@rule
def echo_own_effects(game: Game, mind: Mind, hooks: int, source: int, card: int) -> None:
    """The imagined twin of `trigger_as`, for a mask of hooks."""
    face = face_of(game, source)
    for number in range(face.first_effect, face.end_effect):
        effect = game.tables.effects[number]
        if has(hooks, effect.hook) and is_printed(effect):
            listener = _enqueue(mind).listener
            listener.effect = number
            listener.seat = listener.body = game.active
            listener.card = card
            listener.lasting = NOT_LASTING


@rule
def _enqueue(mind: Mind) -> Echo:
    """Past the limit, an echo lands in a spare slot that is never read."""
    walk = mind.walk
    echo = walk.echoes[walk.echo_count]
    walk.echo_count = min(MAX_ECHOES, walk.echo_count + 1)
    return echo
