"""Walks through an effect without running it, noting in a plan what it would do.

Amounts and conditions come from the rules' own `evaluate`, so a new card needs no code here.
"""

from balance.compiled.masks import has
from balance.compiled.records import rule
from balance.resident_evil.bots.deck import cost_of_trashing_unseen
from balance.resident_evil.bots.lookahead.guesses import guess_choice
from balance.resident_evil.bots.lookahead.steps import give_up_a_drawn_card, preview_step
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import Plan, Stage
from balance.resident_evil.engine.effect_words import (
    CHOICES,
    CONTROL_STEPS,
    Hook,
    Operation,
    Pick,
    Variable,
)
from balance.resident_evil.engine.effects import next_step, run_control_step
from balance.resident_evil.engine.formulas import holds
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_STEPS
from balance.resident_evil.engine.listeners import open_scope
from balance.resident_evil.engine.queries import zone_of
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.vocabulary import (
    ANY_CARD,
    NO_CARD,
    Counter,
    Destination,
    Group,
    Place,
)

NO_STEPS = 0  # step 0 is a stop
TO_THE_END = MAX_STEPS
_LONGEST_WALK = 160


@rule
def begin_walk(bot: Bot, variant: int, heads: bool) -> None:
    walk = bot.walk
    walk.number += 1
    walk.variant = variant
    walk.breadth = 1
    walk.heads = heads
    walk.tossed = False
    walk.played = walk.drawn = walk.hurt = walk.infection = walk.spent = walk.trigger_count = 0


@rule
def look_ahead(game: Game, bot: Bot, plan: Plan, first: int, last: int) -> None:
    """Previews some steps, with the variables in `bot.walk.scope`, then every pending trigger."""
    walk = bot.walk
    trashed = zone_of(game, bot.seat, Place.TRASHED)
    really_trashed = trashed.count
    done = 0
    while True:
        if first != NO_STEPS:
            _preview_steps(game, bot, plan, first, last)
        if done == walk.trigger_count:
            break
        trigger = walk.triggers[done]
        done += 1
        effect = game.tables.effects[trigger.listener.effect]
        open_scope(game, trigger.listener, walk.scope)
        walk.scope.values[Variable.CARD] = trigger.card
        walk.scope.values[Variable.DETAIL] = trigger.detail
        first = effect.first_step if holds(game, walk.scope, effect.formula) else NO_STEPS
        last = TO_THE_END
    trashed.count = really_trashed


@rule
def _preview_steps(game: Game, bot: Bot, plan: Plan, position: int, last: int) -> None:
    scope = bot.walk.scope
    resume = NO_STEPS
    for _ in range(_LONGEST_WALK):
        step = game.tables.steps[position]
        if step.operation == Operation.STOP:
            if resume == NO_STEPS:
                return
            position, resume = resume, NO_STEPS
            continue
        if has(CONTROL_STEPS, step.operation):
            result = run_control_step(game, scope, step)
        elif has(CHOICES, step.operation):
            result = _preview_choice(game, bot, plan, step)
        elif (
            step.operation == Operation.ADD_LASTING
            and resume == NO_STEPS
            and _is_sure(game, plan, step)
        ):
            position, resume = game.tables.effects[step.value].first_step, step.following
            scope.values[Variable.PLAYER] = scope.values[Variable.YOU]
            continue
        else:
            result = preview_step(game, bot, plan, step)
        if position == last:
            return
        position = next_step(scope, step, result)


@rule
def _preview_choice(game: Game, bot: Bot, plan: Plan, step: Step) -> int:
    """A card that must be given up after drawing can be one of those drawn."""
    if bot.walk.drawn == 0 or not _costs_any_card(game, bot, step):
        return guess_choice(game, bot, step)
    give_up_a_drawn_card(bot, plan)
    if game.tables.steps[step.purpose].value == Destination.TRASH:
        plan.worth -= cost_of_trashing_unseen(game, bot)
    return NO_CARD


@rule
def _costs_any_card(game: Game, bot: Bot, step: Step) -> bool:
    """From the hand of the player deciding. One put back on the deck is not lost."""
    if step.operation != Operation.CHOOSE_CARD or step.optional or step.pick != Pick.ASK:
        return False
    own = step.cards.group == Group.ONE and bot.walk.scope.values[step.other] == bot.seat
    any_card = step.cards.places == 1 << Place.HAND and step.cards.tag == ANY_CARD
    return own and any_card and game.tables.steps[step.purpose].value != Destination.DECK_TOP


@rule
def _is_sure(game: Game, plan: Plan, step: Step) -> bool:
    """Whether a lasting effect is as good as certain to happen this turn."""
    hook = game.tables.effects[step.value].hook
    will_explore = plan.stage == Stage.FREE and game.turn.counters[Counter.EXPLORES] > 0
    return hook == Hook.TURN_ENDS or (hook == Hook.EXPLORES and will_explore)
