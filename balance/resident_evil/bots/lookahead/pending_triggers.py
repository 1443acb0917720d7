"""Effects that a previewed step would set off. They wait in a queue, since nothing recurses."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import MAX_PENDING, PendingTrigger
from balance.resident_evil.engine.effect_words import Limit
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.listeners import is_listened_for, is_spent, list_listeners
from balance.resident_evil.engine.queries import controller_of, design_of, is_printed
from balance.resident_evil.engine.vocabulary import NOT_LASTING


@rule
def queue_listeners(game: Game, bot: Bot, hook: int, seat: int, card: int, detail: int) -> None:
    """The look-ahead's version of `announce`."""
    if is_listened_for(game, hook, seat):
        _queue_each_listener(game, bot, hook, seat, card, detail)


@slow_path
def _queue_each_listener(
    game: Game, bot: Bot, hook: int, seat: int, card: int, detail: int
) -> None:
    list_listeners(game, hook, seat, bot.reactions)
    for index in range(bot.reactions.count):
        listener = bot.reactions.listeners[index]
        spent = is_spent(game, listener.effect, listener.seat, listener.card, listener.lasting)
        # What another player might do from their hand is not there to be seen.
        if (
            listener.seat == controller_of(game, seat)
            and not spent
            and not game.tables.effects[listener.effect].cancels
            and not _is_queued(game, bot, listener.effect)
        ):
            trigger = _enqueue(bot)
            trigger.listener = listener
            trigger.card = card
            trigger.detail = detail


@rule
def _is_queued(game: Game, bot: Bot, effect: int) -> bool:
    """Whether a once-a-turn effect has been counted already."""
    for index in range(bot.walk.trigger_count):
        if bot.walk.triggers[index].listener.effect == effect:
            return game.tables.effects[effect].limit != Limit.NONE
    return False


@rule
def queue_own_effects(game: Game, bot: Bot, hooks: int, source: int, card: int) -> None:
    """The look-ahead's version of `trigger_as`, for a mask of hooks."""
    design = design_of(game, source)
    for number in range(design.first_effect, design.end_effect):
        effect = game.tables.effects[number]
        if has(hooks, effect.hook) and is_printed(effect):
            listener = _enqueue(bot).listener
            listener.effect = number
            listener.seat = listener.body = game.active
            listener.card = card
            listener.lasting = NOT_LASTING


@rule
def _enqueue(bot: Bot) -> PendingTrigger:
    """Past the limit, a trigger goes in a spare slot that is never read."""
    walk = bot.walk
    trigger = walk.triggers[walk.trigger_count]
    walk.trigger_count = min(MAX_PENDING, walk.trigger_count + 1)
    return trigger
