"""Walks through an effect without running it, noting in a plan what it would do.

Amounts and conditions come from the rules' own `evaluate`, so a new card needs no code here.
"""

from balance.compiled.records import rule
from balance.games.resident_evil.bots.consequences import give_up_a_drawn_card, imagine_step
from balance.games.resident_evil.bots.deck import cost_of_trashing_unseen
from balance.games.resident_evil.bots.guesses import guess_choice
from balance.games.resident_evil.bots.mind import Mind, Plan, Stage
from balance.games.resident_evil.engine.choices import conclude, steer
from balance.games.resident_evil.engine.formulas import holds
from balance.games.resident_evil.engine.limits import MAX_STEPS
from balance.games.resident_evil.engine.listeners import open_scope
from balance.games.resident_evil.engine.queries import zone_of
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.tables import Step
from balance.games.resident_evil.engine.vocabulary import (
    ANY_CARD,
    NO_CARD,
    Counter,
    Destination,
    Group,
    Hook,
    Operation,
    Pick,
    Place,
    Variable,
)

NO_STEPS = 0  # step 0 is a stop
TO_THE_END = MAX_STEPS
_LONGEST_WALK = 160


@rule
def begin_walk(mind: Mind, variant: int, heads: bool) -> None:
    walk = mind.walk
    walk.number += 1
    walk.variant = variant
    walk.breadth = 1
    walk.heads = heads
    walk.tossed = False
    walk.played = walk.drawn = walk.hurt = walk.infection = walk.spent = walk.echo_count = 0


@rule
def imagine(game: Game, mind: Mind, plan: Plan, first: int, last: int) -> None:
    """Some steps, with the variables in `mind.walk.scope`, and then every echo in the queue."""
    walk = mind.walk
    trashed = zone_of(game, mind.seat, Place.TRASHED)
    really_trashed = trashed.count
    done = 0
    while True:
        if first != NO_STEPS:
            _imagine_steps(game, mind, plan, first, last)
        if done == walk.echo_count:
            break
        echo = walk.echoes[done]
        done += 1
        effect = game.tables.effects[echo.listener.effect]
        open_scope(game, echo.listener, walk.scope)
        walk.scope.values[Variable.CARD] = echo.card
        walk.scope.values[Variable.DETAIL] = echo.detail
        first = effect.first_step if holds(game, walk.scope, effect.formula) else NO_STEPS
        last = TO_THE_END
    trashed.count = really_trashed


@rule
def _imagine_steps(game: Game, mind: Mind, plan: Plan, position: int, last: int) -> None:
    scope = mind.walk.scope
    resume = NO_STEPS
    for _ in range(_LONGEST_WALK):
        step = game.tables.steps[position]
        if step.operation == Operation.STOP:
            if resume == NO_STEPS:
                return
            position, resume = resume, NO_STEPS
            continue
        if step.operation <= Operation.NEXT_PLAYER:
            result = steer(game, scope, step)
        elif step.operation <= Operation.CHOOSE_NUMBER:
            result = _imagine_choice(game, mind, plan, step)
        elif (
            step.operation == Operation.LINGER and resume == NO_STEPS and _is_sure(game, plan, step)
        ):
            position, resume = game.tables.effects[step.value].first_step, step.following
            scope.values[Variable.PLAYER] = scope.values[Variable.YOU]
            continue
        else:
            result = imagine_step(game, mind, plan, step)
        if position == last:
            return
        position = conclude(scope, step, result)


@rule
def _imagine_choice(game: Game, mind: Mind, plan: Plan, step: Step) -> int:
    """A card that must be given up after drawing can be one of those drawn."""
    if mind.walk.drawn == 0 or not _costs_any_card(game, mind, step):
        return guess_choice(game, mind, step)
    give_up_a_drawn_card(mind, plan)
    if game.tables.steps[step.purpose].value == Destination.TRASH:
        plan.worth -= cost_of_trashing_unseen(game, mind)
    return NO_CARD


@rule
def _costs_any_card(game: Game, mind: Mind, step: Step) -> bool:
    """From the hand of the player deciding. One put back on the deck is not lost."""
    if step.operation != Operation.CHOOSE_CARD or step.optional or step.pick != Pick.ASK:
        return False
    own = step.cards.group == Group.ONE and mind.walk.scope.values[step.other] == mind.seat
    any_card = step.cards.places == 1 << Place.HAND and step.cards.tag == ANY_CARD
    return own and any_card and game.tables.steps[step.purpose].value != Destination.DECK_TOP


@rule
def _is_sure(game: Game, plan: Plan, step: Step) -> bool:
    """Whether a lasting effect is as good as certain to happen this turn."""
    hook = game.tables.effects[step.value].hook
    will_explore = plan.stage == Stage.FREE and game.turn.counters[Counter.EXPLORES] > 0
    return hook == Hook.TURN_ENDS or (hook == Hook.EXPLORES and will_explore)
