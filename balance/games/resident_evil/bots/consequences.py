"""What each operation of an effect is worth, or does to a plan, when it is only imagined."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.deck import notes_on, style_of
from balance.games.resident_evil.bots.destinations import (
    imagine_sending,
    leave_battle,
    worth_in_hand,
)
from balance.games.resident_evil.bots.echoes import echo_event, echo_own_effects
from balance.games.resident_evil.bots.guesses import (
    expected_flips,
    guess_deck_card,
    is_weapon,
    typical_card,
    typical_infected,
)
from balance.games.resident_evil.bots.mind import HEALTH_UNIT, Mind, Plan, Stage
from balance.games.resident_evil.bots.odds import penalty, reward
from balance.games.resident_evil.bots.stakes import (
    care,
    infection_pain,
    pain,
    worth_of_draining,
    worth_of_time,
    worth_of_xp,
)
from balance.games.resident_evil.engine.formulas import amount_of, holds
from balance.games.resident_evil.engine.health import healing
from balance.games.resident_evil.engine.operations import receiver_of
from balance.games.resident_evil.engine.queries import (
    controller_of,
    face_of,
    holder_of,
    is_standing,
    zone_of,
)
from balance.games.resident_evil.engine.state import Frame, Game
from balance.games.resident_evil.engine.tables import Step
from balance.games.resident_evil.engine.transfers import can_send
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Counter,
    Destination,
    Hook,
    Operation,
    Phase,
    Place,
    Variable,
)

_A_TURN = 120
_WHOLE = 1 << 16
_A_LOOK = 5
_AN_INFECTION = 16
_A_BIG_HEAL = 60
_MANY_ACTIONS = 9
_STEPS_TO_A_HIT = 4


@rule
def imagine_step(game: Game, mind: Mind, plan: Plan, step: Step) -> int:
    scope = mind.walk.scope
    you = controller_of(game, scope.values[Variable.YOU])
    amount = amount_of(game, scope, step.amount)
    if step.operation <= Operation.DIG:
        return _imagine_uncovering(game, mind, plan, step)
    if step.operation <= Operation.GAIN:
        return _imagine_move(game, mind, plan, step)
    if step.operation == Operation.DRAW:
        _imagine_drawing(game, mind, plan, you, amount)
    elif step.operation == Operation.ADD and you == game.active:
        _imagine_adding(game, mind, plan, step.value, amount)
    elif step.operation <= Operation.END_TURN:
        _imagine_turn(game, mind, plan, step.operation, you, amount)
    elif step.operation <= Operation.PREVENT:
        plan.worth += _worth_of_health(game, mind, step.operation, scope.values[step.other], amount)
    elif step.operation <= Operation.WIELD:
        _imagine_battle(game, mind, plan, step.operation, scope.values[step.subject], amount)
    elif step.operation == Operation.LINGER:
        _imagine_lasting(game, mind, plan, step.value)
    elif step.operation == Operation.COPY_EFFECT:
        imagine_icons(game, mind, plan, scope.values[step.subject])
        echo_own_effects(game, mind, 1 << Hook.PLAYED, scope.values[step.subject], NO_CARD)
    elif step.operation == Operation.LEND_EFFECT:
        plan.worth += notes_on(game, mind, scope.values[step.subject]).text_worth
    elif step.operation == Operation.FATE:
        return scope.values[step.other]
    elif step.operation >= Operation.INFECT:
        plan.worth += _worth_in_the_mode(game, mind, step, amount)
    # A step on a card is taken to succeed.
    return scope.values[step.other if step.operation == Operation.LEND_EFFECT else step.subject]


@slow_path
def _worth_in_the_mode(game: Game, mind: Mind, step: Step, amount: int) -> int:
    values = mind.walk.scope.values
    you, other = controller_of(game, values[Variable.YOU]), values[step.other]
    if step.operation == Operation.INFECT or step.operation == Operation.CURE:
        return _worth_of_infection(
            game, mind, you, max(0, amount), step.operation == Operation.CURE
        )
    if step.operation == Operation.GAIN_XP:
        return care(mind, other, worth_of_xp(game, other, amount))
    if step.operation == Operation.DRAIN:
        skill = values[step.subject]
        return care(mind, holder_of(game, skill), worth_of_draining(game, skill, amount))
    if step.operation == Operation.ADD_TIME:
        return worth_of_time(game, mind, amount)
    if step.operation != Operation.DIVERT:
        return 0
    pending = game.frames[values[Variable.DETAIL]]
    harm = _harm_to(game, mind, pending, values[Variable.PLAYER])
    if other == NOBODY:
        return harm
    return harm - care(mind, other, _harm_to(game, mind, pending, other))


@rule
def _harm_to(game: Game, mind: Mind, pending: Frame, seat: int) -> int:
    """Of an Infected's effect that is about to reach someone. Damage may mean a fall."""
    position = pending.step
    for _ in range(_STEPS_TO_A_HIT if pending.amount else 0):
        step = game.tables.steps[position]
        if step.operation == Operation.HURT:
            return pain(game, mind, seat, amount_of(game, pending.scope, step.amount))
        position = position if step.operation == Operation.STOP else step.following
    return -mind.effect_worths[pending.effect]


@rule
def _worth_of_infection(game: Game, mind: Mind, you: int, amount: int, cures: bool) -> int:
    """One effect may both lower and raise a level, so the walk keeps the running change."""
    earlier = mind.walk.infection if you == mind.seat else 0
    later = earlier - amount if cures else earlier + amount
    mind.walk.infection = later if you == mind.seat else mind.walk.infection
    more = infection_pain(game, mind, you, later) - infection_pain(game, mind, you, earlier)
    return -care(mind, you, more)


@rule
def _imagine_uncovering(game: Game, mind: Mind, plan: Plan, step: Step) -> int:
    walk = mind.walk
    you = controller_of(game, walk.scope.values[Variable.YOU])
    if step.operation == Operation.COIN:
        walk.tossed = True
        return walk.heads
    if step.operation == Operation.DIG:
        if you != mind.seat:
            return NO_CARD
        walk.scope.values[Variable.FLIPPED] = expected_flips(game, you, step.cards.tag)
        return typical_card(game, mind, you, step.cards.tag, False)
    if step.operation == Operation.PEEK:
        plan.worth += _A_LOOK * max(0, amount_of(game, walk.scope, step.amount))
    if step.value == Place.INFECTION_DECK:
        plan.worth += _AN_INFECTION
        return NO_CARD
    if step.value == Place.MANSION:
        return typical_infected(game) if step.operation == Operation.PEEK else NO_CARD
    return guess_deck_card(game, mind, you, step.operation != Operation.BOTTOM)


@rule
def _imagine_move(game: Game, mind: Mind, plan: Plan, step: Step) -> int:
    scope = mind.walk.scope
    card = scope.values[step.subject]
    seat = receiver_of(game, scope, step)
    if not can_send(game, card, step.value, seat):
        return NO_CARD
    if game.cards[card].place == Place.MANSION and not has(game.cards[card].seen_by, mind.seat):
        return card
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
    loss = worth_in_hand(game, card)
    if destination == Destination.TRASH and mind.walk.free_choice:
        # They will pick their worst card, and be glad to see it go.
        loss = -loss // 2
    return -care(mind, holder_of(game, card), loss)


@rule
def imagine_icons(game: Game, mind: Mind, plan: Plan, card: int) -> None:
    icons = face_of(game, card).icons
    plan.gold += icons.gold
    plan.ammo += icons.ammo
    plan.actions += icons.actions
    plan.buys += icons.buys
    plan.explores += icons.explores
    _imagine_drawing(game, mind, plan, game.active, icons.cards)


@rule
def give_up_a_drawn_card(mind: Mind, plan: Plan) -> None:
    mind.walk.drawn -= 1
    plan.gold -= mind.draw_gold // _WHOLE
    plan.ammo -= mind.draw_ammo // _WHOLE
    plan.worth -= mind.draw_worth // _WHOLE


@rule
def _imagine_drawing(game: Game, mind: Mind, plan: Plan, seat: int, count: int) -> None:
    """Each card is an average one: its gold and ammo join the plan, and the rest is worth."""
    if count <= 0 or (seat == mind.seat and 0 < game.players[seat].health <= mind.walk.hurt):
        return
    if seat != mind.seat or seat != game.active:
        plan.worth += care(mind, seat, 2 * mind.mean_power * count)
        return
    if mind.draws_known != mind.decision:
        _size_up_draws(game, mind)
    count = min(count, mind.drawable)
    # Drawing one and giving one up is a swap, which is judged by the card that it would replace.
    mind.walk.drawn += count if count > 1 else 0
    plan.gold += count * mind.draw_gold // _WHOLE
    plan.ammo += count * mind.draw_ammo // _WHOLE
    plan.worth += count * mind.draw_worth // _WHOLE


@slow_path
def _size_up_draws(game: Game, mind: Mind) -> None:
    """The mean of the cards in the deck, or in the discard if the deck is empty."""
    deck, discard = zone_of(game, mind.seat, Place.DECK), zone_of(game, mind.seat, Place.DISCARD)
    source = deck if deck.count > 0 else discard
    gold = ammo = power = 0
    for index in range(source.count):
        face = face_of(game, source.cards[index])
        gold += face.icons.gold
        ammo += face.icons.ammo
        power += face.power
    share = _WHOLE // max(1, source.count)
    mind.draws_known = mind.decision
    mind.drawable = deck.count + discard.count
    mind.draw_gold = share * gold
    mind.draw_ammo = share * ammo
    mind.draw_worth = share * (2 * power - (gold + ammo) * 3 // 4)


@rule
def _imagine_adding(game: Game, mind: Mind, plan: Plan, counter: int, amount: int) -> None:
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
        plan.worth += 2 * mind.mean_power * amount
    # Gold or ammo to spare may yet meet a card drawn.
    plan.worth += 1 if amount > 0 else 0


@rule
def _imagine_turn(
    game: Game, mind: Mind, plan: Plan, operation: int, you: int, amount: int
) -> None:
    if operation == Operation.PAY_AMMO:
        plan.ammo -= max(0, amount)
    elif operation == Operation.SKIP_TURN:
        plan.worth -= care(mind, you, _A_TURN + (you == mind.seat))
    elif operation == Operation.EXTRA_TURN:
        plan.worth += care(mind, you, _A_TURN)
    elif operation == Operation.END_TURN:
        plan.buys = plan.explores = plan.actions = 0
        plan.rearmed = True


@rule
def _worth_of_health(game: Game, mind: Mind, operation: int, you: int, amount: int) -> int:
    rate = style_of(mind).health_worth
    if operation == Operation.PREVENT:
        pending = game.frames[mind.walk.scope.values[Variable.DETAIL]]
        if pending.phase == Phase.APPLY_HEAL:
            more = healing(game, pending.seat, pending.amount - amount)
            return care(mind, pending.seat, more - healing(game, pending.seat, pending.amount))
        spared = pain(game, mind, pending.seat, pending.amount)
        spared -= pain(game, mind, pending.seat, pending.amount - amount)
        return care(mind, pending.seat, spared)
    if not is_standing(game, you):
        return 0
    health = game.players[you].health
    if operation == Operation.HURT or (operation == Operation.SET_HEALTH and amount <= 0):
        amount = max(0, amount) if operation == Operation.HURT else health
        earlier = mind.walk.hurt if you == mind.seat else 0
        mind.walk.hurt += amount if you == mind.seat else 0
        more = pain(game, mind, you, earlier + amount) - pain(game, mind, you, earlier)
        return -care(mind, you, more)
    if operation == Operation.MAX_HEALTH:
        return care(mind, you, amount * rate // HEALTH_UNIT)
    if operation == Operation.SET_HEALTH:
        saved = pain(game, mind, you, 1) if health == 0 else 0
        return care(mind, you, saved + (amount - health) * rate // HEALTH_UNIT)
    healed = healing(game, you, amount)
    wasted = max(0, min(amount, _A_BIG_HEAL) - healed)
    if healed > 0:
        echo_event(game, mind, Hook.HEALS, you, NO_CARD, 0)
    return care(mind, you, healed * rate // HEALTH_UNIT) - wasted * rate // (4 * HEALTH_UNIT)


@rule
def _imagine_battle(
    game: Game, mind: Mind, plan: Plan, operation: int, card: int, amount: int
) -> None:
    fighter = game.fighters[card]
    if operation == Operation.DEFEAT and card != NO_CARD:
        you = mind.walk.scope.values[Variable.YOU]
        plan.worth += care(mind, you, reward(game, mind, you, card))
        leave_battle(game, mind, plan, card)
    elif card == NO_CARD:
        # No weapon is declared yet, but a plan to explore will have one to carry the boost.
        plan.boost += amount if operation == Operation.BOOST and plan.stage == Stage.FREE else 0
    elif operation == Operation.TOUGHEN:
        plan.foe_health += amount
    elif operation == Operation.WIELD:
        mind.walk.moved[card] = mind.walk.number
        plan.boost += face_of(game, card).damage
    elif operation == Operation.BOOST or operation == Operation.DISABLE:
        change = amount if operation == Operation.BOOST else -fighter.damage
        if is_weapon(game, card):
            plan.boost += max(change, -fighter.damage)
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
    elif on_turn and effect.hook == Hook.REVEALS and mind.effect_worths[number] > 0:
        plan.worth += _worth_of_ambush(game, mind, effect.formula)
    elif on_turn and effect.hook == Hook.DOUBLE_DAMAGE:
        plan.doubled = True
    else:
        plan.worth += care(mind, you, mind.effect_worths[number])


@slow_path
def _worth_of_ambush(game: Game, mind: Mind, condition: int) -> int:
    """Of an effect that lies in wait to defeat the next Infected, if it is of the right sort."""
    scope = mind.walk.scope
    total = 0
    for index in range(game.mansion.count):
        card = game.mansion.cards[index]
        scope.values[Variable.CARD] = card
        if not face_of(game, card).boss and holds(game, scope, condition):
            total += reward(game, mind, game.active, card) + penalty(game, mind, card)
    return total // max(1, game.mansion.count)


@rule
def _imagine_for_each_weapon(game: Game, mind: Mind, plan: Plan, hook: int, formula: int) -> None:
    scope = mind.walk.scope
    card = scope.values[Variable.CARD]
    plan.rearmed = True
    for index in range(plan.arm_count):
        arm = plan.arms[index]
        scope.values[Variable.CARD] = arm.card
        amount = 0 if arm.is_option else amount_of(game, scope, formula)
        if hook == Hook.WEAPON_DAMAGE:
            arm.damage += amount
            plan.worth += amount // 10
        else:
            arm.ammo = max(0, arm.ammo + amount)
    scope.values[Variable.CARD] = card
