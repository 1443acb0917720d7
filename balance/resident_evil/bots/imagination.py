"""Walks through an effect without running it, noting in a plan what it would do.

This is where each operation declares its worth. Amounts and conditions come from the rules' own
`evaluate`, so a new card needs no code here.
"""

from balance.compiled.records import rule
from balance.resident_evil.bots.deck import mean_power, notes_on, style_of
from balance.resident_evil.bots.destinations import (
    imagine_sending,
    leave_battle,
    worth_of_event,
)
from balance.resident_evil.bots.guesses import (
    expected_flips,
    guess_choice,
    guess_deck_card,
    is_weapon,
    typical_card,
)
from balance.resident_evil.bots.mind import Mind, Plan, Stage
from balance.resident_evil.bots.odds import care, pain, reward
from balance.resident_evil.engine.choices import steer
from balance.resident_evil.engine.formulas import evaluate
from balance.resident_evil.engine.health import healing
from balance.resident_evil.engine.operations import receiver_of
from balance.resident_evil.engine.queries import face_of, has, holder_of, is_standing, zone_of
from balance.resident_evil.engine.state import Game
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.transfers import can_send
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    Counter,
    Destination,
    Hook,
    Operation,
    Place,
    Variable,
)

TURN_WORTH = 120
_LONGEST_WALK = 160
_A_LOOK = 5
_A_BIG_HEAL = 60
_MANY_ACTIONS = 9
_NO_STEP = -1


@rule
def imagine(game: Game, mind: Mind, plan: Plan, position: int) -> None:
    """From a step to the end of its effect, with the variables in `mind.walk.scope`."""
    scope = mind.walk.scope
    resume = _NO_STEP
    for _ in range(_LONGEST_WALK):
        step = game.tables.steps[position]
        position += 1
        if step.operation == Operation.STOP:
            if resume == _NO_STEP:
                return
            position, resume = resume, _NO_STEP
        elif step.operation <= Operation.NEXT_PLAYER:
            position = steer(game, scope, step, position)
        elif step.operation <= Operation.CHOOSE_NUMBER:
            scope.values[step.result] = guess_choice(game, mind, step)
        elif (
            step.operation == Operation.LINGER and resume == _NO_STEP and _is_sure(game, plan, step)
        ):
            position, resume = game.tables.effects[step.value].first_step, position
            scope.values[Variable.PLAYER] = scope.values[Variable.YOU]
        else:
            scope.values[step.result] = _imagine_step(game, mind, plan, step)


@rule
def _is_sure(game: Game, plan: Plan, step: Step) -> bool:
    """Whether a lasting effect is as good as certain to happen this turn."""
    hook = game.tables.effects[step.value].hook
    will_explore = plan.stage == Stage.FREE and plan.explores > 0
    return hook == Hook.TURN_ENDS or (hook == Hook.EXPLORES and will_explore)


@rule
def _imagine_step(game: Game, mind: Mind, plan: Plan, step: Step) -> int:
    scope = mind.walk.scope
    you = scope.values[Variable.YOU]
    amount = evaluate(game, scope, step.amount)
    if step.operation <= Operation.DIG:
        return _imagine_uncovering(game, mind, plan, step)
    if step.operation <= Operation.GAIN:
        return _imagine_move(game, mind, plan, step)
    if step.operation == Operation.DRAW:
        imagine_drawing(game, mind, plan, you, amount)
    elif step.operation == Operation.ADD and you == game.active:
        imagine_adding(game, mind, plan, step.value, amount)
    elif step.operation <= Operation.END_TURN:
        _imagine_turn(game, mind, plan, step.operation, you, amount)
    elif step.operation <= Operation.PREVENT:
        plan.worth += _worth_of_health(game, mind, step.operation, you, amount)
    elif step.operation <= Operation.WIELD:
        _imagine_battle(game, mind, plan, step.operation, scope.values[step.subject], amount)
    elif step.operation == Operation.LINGER:
        _imagine_lasting(game, mind, plan, step.value)
    elif step.operation == Operation.COPY_EFFECT:
        plan.worth += 2 * notes_on(game, mind, scope.values[step.subject]).power
    elif step.operation == Operation.LEND_EFFECT:
        plan.worth += notes_on(game, mind, scope.values[step.subject]).text_worth
    return 0


@rule
def _imagine_uncovering(game: Game, mind: Mind, plan: Plan, step: Step) -> int:
    walk = mind.walk
    you = walk.scope.values[Variable.YOU]
    if step.operation == Operation.COIN:
        walk.tossed = True
        return walk.heads
    if step.operation == Operation.DIG:
        if you != mind.seat:
            return NO_CARD
        walk.scope.values[Variable.FLIPPED] = expected_flips(game, you, step.cards.tag)
        return typical_card(game, you, step.cards.tag, False)
    if step.operation == Operation.PEEK:
        plan.worth += _A_LOOK * max(0, evaluate(game, walk.scope, step.amount))
    if step.value == Place.MANSION:
        return NO_CARD
    return guess_deck_card(game, mind, you, step.operation != Operation.BOTTOM)


@rule
def _imagine_move(game: Game, mind: Mind, plan: Plan, step: Step) -> int:
    scope = mind.walk.scope
    card = scope.values[step.subject]
    seat = receiver_of(game, scope, step)
    if not can_send(game, card, step.value, seat):
        return NO_CARD
    if _is_a_guess(game, mind, card):
        plan.worth += _worth_of_losing_unseen(game, mind, card, step.value)
    else:
        imagine_sending(game, mind, plan, scope.values[Variable.YOU], card, step.value, seat)
    return card


@rule
def _is_a_guess(game: Game, mind: Mind, card: int) -> bool:
    """A stand-in for another's hidden card. Whether it is really in hand must not matter."""
    hidden = game.cards[card].place == Place.HAND or game.cards[card].place == Place.DECK
    question = game.question
    for index in range(question.options.count if mind.shown else 0):
        if question.options.values[index] == card:
            return False
    return (
        hidden
        and holder_of(game, card) != mind.seat
        and not has(game.cards[card].seen_by, mind.seat)
    )


@rule
def _worth_of_losing_unseen(game: Game, mind: Mind, card: int, destination: int) -> int:
    loss = max(1, notes_on(game, mind, card).power)
    if destination == Destination.TRASH:
        # They will pick their worst card, and be glad to see it go.
        loss = -loss
    return -care(game, mind, holder_of(game, card), loss)


@rule
def imagine_drawing(game: Game, mind: Mind, plan: Plan, seat: int, count: int) -> None:
    if count <= 0:
        return
    available = count
    if seat == mind.seat:
        available = zone_of(game, seat, Place.DECK).count + zone_of(game, seat, Place.DISCARD).count
    plan.worth += care(game, mind, seat, 2 * mean_power(game, mind) * min(count, available))


@rule
def imagine_adding(game: Game, mind: Mind, plan: Plan, counter: int, amount: int) -> None:
    if counter == Counter.GOLD:
        plan.gold += amount
    elif counter == Counter.AMMO:
        plan.ammo += amount
    elif counter == Counter.ACTIONS:
        plan.actions += amount
    elif counter == Counter.BUYS:
        plan.buys += amount
    elif counter == Counter.EXPLORES:
        plan.explores += amount
    elif counter == Counter.DAMAGE:
        plan.damage += amount
    else:
        plan.worth += 2 * mean_power(game, mind) * amount
    # Gold or ammo to spare may yet meet a card drawn.
    plan.worth += 1 if amount > 0 else 0


@rule
def _imagine_turn(
    game: Game, mind: Mind, plan: Plan, operation: int, you: int, amount: int
) -> None:
    if operation == Operation.PAY_AMMO:
        plan.ammo -= amount
    elif operation == Operation.SKIP_TURN:
        plan.worth -= care(game, mind, you, TURN_WORTH + (you == mind.seat))
    elif operation == Operation.EXTRA_TURN:
        plan.worth += care(game, mind, you, TURN_WORTH)
    elif operation == Operation.END_TURN:
        plan.buys = plan.explores = plan.actions = 0


@rule
def _worth_of_health(game: Game, mind: Mind, operation: int, you: int, amount: int) -> int:
    rate = style_of(game, mind).health_worth
    if operation == Operation.PREVENT:
        pending = game.frames[mind.walk.scope.values[Variable.DETAIL]]
        spared = pain(game, mind, pending.seat, pending.amount)
        spared -= pain(game, mind, pending.seat, pending.amount - amount)
        return care(game, mind, pending.seat, spared)
    if not is_standing(game, you):
        return 0
    if operation == Operation.HURT:
        return -care(game, mind, you, pain(game, mind, you, amount))
    if operation == Operation.MAX_HEALTH:
        return care(game, mind, you, amount * rate // 10)
    health = game.players[you].health
    if operation == Operation.SET_HEALTH:
        saved = pain(game, mind, you, 1) if health == 0 else 0
        return care(game, mind, you, saved + (amount - health) * rate // 10)
    healed = healing(game, you, amount)
    wasted = max(0, min(amount, _A_BIG_HEAL) - healed)
    heard = worth_of_event(game, mind, Hook.HEALS, you, NO_CARD) if healed > 0 else 0
    return care(game, mind, you, healed * rate // 10) - wasted * rate // 40 + heard


@rule
def _imagine_battle(
    game: Game, mind: Mind, plan: Plan, operation: int, card: int, amount: int
) -> None:
    fighter = game.fighters[card]
    if operation == Operation.DEFEAT:
        you = mind.walk.scope.values[Variable.YOU]
        plan.worth += care(game, mind, you, reward(game, mind, you, card))
        leave_battle(game, mind, plan, card)
    elif operation == Operation.TOUGHEN:
        plan.foe_health += amount
    elif operation == Operation.WIELD:
        plan.boost += face_of(game, card).damage
    elif operation == Operation.BOOST or operation == Operation.DISABLE:
        change = amount if operation == Operation.BOOST else -fighter.damage
        if is_weapon(game, card):
            plan.boost += change
        else:
            plan.foe_damage += change


@rule
def _imagine_lasting(game: Game, mind: Mind, plan: Plan, number: int) -> None:
    effect = game.tables.effects[number]
    scope = mind.walk.scope
    you = scope.values[Variable.YOU]
    on_turn = you == mind.seat and you == game.active
    if on_turn and (effect.hook == Hook.WEAPON_DAMAGE or effect.hook == Hook.AMMO_NEEDED):
        _imagine_for_each_weapon(game, mind, plan, effect.hook, effect.formula)
    elif on_turn and effect.hook == Hook.EXPLORE_FROM_BOTTOM:
        plan.from_bottom = True
    elif on_turn and effect.hook == Hook.FREE_ACTIONS:
        plan.actions += _MANY_ACTIONS
    elif on_turn and effect.hook == Hook.DOUBLE_DAMAGE:
        plan.doubled = True
    else:
        plan.worth += care(game, mind, you, mind.effect_worths[number])


@rule
def _imagine_for_each_weapon(game: Game, mind: Mind, plan: Plan, hook: int, formula: int) -> None:
    scope = mind.walk.scope
    card = scope.values[Variable.CARD]
    for index in range(plan.arm_count):
        arm = plan.arms[index]
        scope.values[Variable.CARD] = arm.card
        amount = 0 if arm.is_option else evaluate(game, scope, formula)
        if hook == Hook.WEAPON_DAMAGE:
            arm.damage += amount
            plan.worth += amount // 10
        else:
            arm.ammo = max(0, arm.ammo + amount)
    scope.values[Variable.CARD] = card
