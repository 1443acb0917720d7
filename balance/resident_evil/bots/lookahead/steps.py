"""What each operation of an effect would be worth, or would do to a plan."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.deck import notes_on, policy_of
from balance.resident_evil.bots.lookahead.card_moves import (
    leave_battle,
    preview_sending,
    worth_in_hand,
)
from balance.resident_evil.bots.lookahead.guesses import (
    expected_flips,
    guess_deck_card,
    typical_card,
    typical_infected,
)
from balance.resident_evil.bots.lookahead.pending_triggers import queue_listeners, queue_own_effects
from balance.resident_evil.bots.odds import penalty, reward
from balance.resident_evil.bots.records import HEALTH_UNIT, Bot
from balance.resident_evil.bots.scratch import Plan, Stage
from balance.resident_evil.bots.values import (
    cost_of_damage,
    cost_of_infection,
    worth_of_draining,
    worth_of_time,
    worth_of_xp,
    worth_to_bot,
)
from balance.resident_evil.engine.effect_words import Hook, Operation, Variable
from balance.resident_evil.engine.formulas import amount_of, holds
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.health import healing
from balance.resident_evil.engine.moves import is_resolving
from balance.resident_evil.engine.operations import receiver_of
from balance.resident_evil.engine.queries import (
    controller_of,
    design_of,
    holder_of,
    is_standing,
    kind_of,
    weapon_kind,
    zone_of,
)
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.transfers import can_send
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Ask,
    Counter,
    Destination,
    Kind,
    Phase,
    Place,
)

_A_TURN = 120
_WHOLE = 1 << 16
_A_LOOK = 5
# Spent on a card, whose power is what it gives beyond that.
_AN_ACTION = 16
_AN_INFECTION = 16
_A_BIG_HEAL = 60
_MANY_ACTIONS = 9
_STEPS_TO_A_HIT = 4

_UNCOVERING = mask_of(
    Operation.COIN, Operation.TOP, Operation.BOTTOM, Operation.PEEK, Operation.SHOW, Operation.DIG
)
_ON_HEALTH = mask_of(
    Operation.HURT, Operation.HEAL, Operation.SET_HEALTH, Operation.MAX_HEALTH, Operation.PREVENT
)
_ON_A_BATTLE = mask_of(
    Operation.BOOST, Operation.TOUGHEN, Operation.DISABLE, Operation.DEFEAT, Operation.WIELD
)
_WORTH_NOTHING = mask_of(Operation.NEW_BATCH, Operation.SPEND, Operation.EXPOSE, Operation.REVEAL)


@rule
def preview_step(game: Game, bot: Bot, plan: Plan, step: Step) -> int:
    """The look-ahead's version of `perform`. Returns the result to assume."""
    scope, operation = bot.walk.scope, step.operation
    you = controller_of(game, scope.values[Variable.YOU])
    card, other = scope.values[step.subject], scope.values[step.other]
    amount = amount_of(game, scope, step.amount)
    if has(_UNCOVERING, operation):
        return _preview_uncovering(game, bot, plan, step)
    if operation == Operation.MOVE or operation == Operation.GAIN:
        return _preview_move(game, bot, plan, step)
    if operation == Operation.DRAW:
        _preview_drawing(game, bot, plan, you, amount)
    elif operation == Operation.ADD and you == game.active:
        _preview_adding(bot, plan, step.value, amount)
    elif operation == Operation.PAY_AMMO:
        plan.ammo -= max(0, amount)
    elif operation == Operation.SKIP_TURN:
        plan.worth -= worth_to_bot(bot, you, _A_TURN + (you == bot.seat))
    elif operation == Operation.EXTRA_TURN:
        plan.worth += worth_to_bot(bot, you, _A_TURN)
    elif operation == Operation.END_TURN:
        plan.buys = plan.explores = plan.actions = 0
        plan.uses_changed = True
    elif has(_ON_HEALTH, operation):
        plan.worth += _worth_of_health(game, bot, operation, other, amount)
    elif has(_ON_A_BATTLE, operation):
        _preview_battle(game, bot, plan, operation, card, amount)
    elif operation == Operation.ADD_LASTING:
        _preview_lasting(game, bot, plan, step.value)
    elif operation == Operation.COPY_EFFECT:
        preview_icons(game, bot, plan, card)
        queue_own_effects(game, bot, 1 << Hook.PLAYED, card, NO_CARD)
    elif operation == Operation.LEND_EFFECT:
        plan.worth += notes_on(game, bot, card).text_worth
        return other
    elif operation == Operation.PLAY_CARD:
        _preview_playing_freely(game, bot, plan, card)
    elif operation == Operation.DIVERTED_TO:
        return other
    elif not has(_WORTH_NOTHING, operation):
        plan.worth += _worth_of_rare_step(game, bot, step, amount)
    # A step on a card is taken to succeed.
    return card


@slow_path
def _preview_playing_freely(game: Game, bot: Bot, plan: Plan, card: int) -> None:
    if card == NO_CARD or card == bot.walk.scope.values[Variable.THIS] or is_resolving(game, card):
        return
    if game.cards[card].place == Place.HAND and bot.walk.moved[card] != bot.walk.number:
        bot.walk.moved[card] = bot.walk.number
        plan.action_cards -= kind_of(game, card) == Kind.ACTION
        if kind_of(game, card) == Kind.AMMO:
            # The plan had counted it once already.
            return
    preview_icons(game, bot, plan, card)
    queue_own_effects(game, bot, 1 << Hook.PLAYED, card, card)


@slow_path
def _worth_of_rare_step(game: Game, bot: Bot, step: Step, amount: int) -> int:
    values = bot.walk.scope.values
    you, other = controller_of(game, values[Variable.YOU]), values[step.other]
    if step.operation == Operation.INFECT or step.operation == Operation.CURE:
        return _worth_of_infection(game, bot, you, max(0, amount), step.operation == Operation.CURE)
    if step.operation == Operation.GAIN_XP:
        return worth_to_bot(bot, other, worth_of_xp(game, other, amount))
    if step.operation == Operation.DRAIN:
        skill = values[step.subject]
        return worth_to_bot(bot, holder_of(game, skill), worth_of_draining(game, skill, amount))
    if step.operation == Operation.ADD_TIME:
        return worth_of_time(game, bot, amount)
    if step.operation == Operation.STAY:
        return worth_to_bot(bot, you, notes_on(game, bot, values[step.subject]).if_staying)
    if step.operation == Operation.CANCEL:
        action = game.frames[values[Variable.DETAIL]]
        return -worth_to_bot(bot, action.seat, _AN_ACTION + worth_in_hand(game, action.card))
    if step.operation != Operation.DIVERT:
        return 0
    pending = game.frames[values[Variable.DETAIL]]
    harm = _harm_to(game, bot, pending, values[Variable.PLAYER])
    if other == NOBODY:
        return harm
    return harm - worth_to_bot(bot, other, _harm_to(game, bot, pending, other))


@rule
def _harm_to(game: Game, bot: Bot, pending: Frame, seat: int) -> int:
    """Of an Infected's effect that is about to reach someone. Damage may mean a fall."""
    position = pending.step
    if pending.amount != 0:
        for _ in range(_STEPS_TO_A_HIT):
            step = game.tables.steps[position]
            if step.operation == Operation.HURT:
                return cost_of_damage(game, bot, seat, amount_of(game, pending.scope, step.amount))
            position = position if step.operation == Operation.STOP else step.following
    return -bot.notes.effect_worths[pending.effect]


@rule
def _worth_of_infection(game: Game, bot: Bot, you: int, amount: int, cures: bool) -> int:
    """One effect may both lower and raise a level, so the walk keeps the running change."""
    earlier = bot.walk.infection if you == bot.seat else 0
    later = earlier - amount if cures else earlier + amount
    bot.walk.infection = later if you == bot.seat else bot.walk.infection
    more = cost_of_infection(game, bot, you, later) - cost_of_infection(game, bot, you, earlier)
    return -worth_to_bot(bot, you, more)


@rule
def _preview_uncovering(game: Game, bot: Bot, plan: Plan, step: Step) -> int:
    walk = bot.walk
    you = controller_of(game, walk.scope.values[Variable.YOU])
    if step.operation == Operation.COIN:
        walk.tossed = True
        return walk.heads
    if step.operation == Operation.DIG:
        if you != bot.seat:
            return NO_CARD
        walk.scope.values[Variable.FLIPPED] = expected_flips(game, you, step.cards.tag)
        return typical_card(game, bot, you, step.cards.tag, False)
    if step.operation == Operation.PEEK:
        plan.worth += _A_LOOK * max(0, amount_of(game, walk.scope, step.amount))
    if step.value == Place.INFECTION_DECK:
        plan.worth += _AN_INFECTION
        return NO_CARD
    if step.value == Place.MANSION:
        return typical_infected(game) if step.operation == Operation.PEEK else NO_CARD
    return guess_deck_card(game, bot, you, step.operation != Operation.BOTTOM)


@rule
def _preview_move(game: Game, bot: Bot, plan: Plan, step: Step) -> int:
    scope = bot.walk.scope
    card = scope.values[step.subject]
    seat = receiver_of(game, scope, step)
    if not can_send(game, card, step.value, seat):
        return NO_CARD
    if game.cards[card].place == Place.MANSION and not has(game.cards[card].seen_by, bot.seat):
        return card
    if _is_a_guess(game, bot, card):
        plan.worth += _worth_of_losing_unseen(game, bot, card, step.value)
    else:
        preview_sending(game, bot, plan, scope.values[Variable.YOU], card, step.value, seat)
    return card


@rule
def _is_a_guess(game: Game, bot: Bot, card: int) -> bool:
    """A stand-in for another's hidden card. Whether it is really in hand must not matter."""
    hidden = game.cards[card].place == Place.HAND or game.cards[card].place == Place.DECK
    question = game.question
    if question.ask == Ask.CARD:
        for index in range(question.options.count):
            if question.options.values[index] == card:
                return False
    return (
        hidden and holder_of(game, card) != bot.seat and not has(game.cards[card].seen_by, bot.seat)
    )


@rule
def _worth_of_losing_unseen(game: Game, bot: Bot, card: int, destination: int) -> int:
    loss = worth_in_hand(game, card)
    if destination == Destination.TRASH and bot.walk.free_choice:
        # They will pick their worst card, and be glad to see it go.
        loss = -loss // 2
    return -worth_to_bot(bot, holder_of(game, card), loss)


@rule
def preview_icons(game: Game, bot: Bot, plan: Plan, card: int) -> None:
    icons = design_of(game, card).icons
    plan.gold += icons.gold
    plan.ammo += icons.ammo
    plan.actions += icons.actions
    plan.buys += icons.buys
    plan.explores += icons.explores
    _preview_drawing(game, bot, plan, game.active, icons.cards)


@rule
def give_up_a_drawn_card(bot: Bot, plan: Plan) -> None:
    bot.walk.drawn -= 1
    plan.gold -= bot.draw_gold // _WHOLE
    plan.ammo -= bot.draw_ammo // _WHOLE
    plan.worth -= bot.draw_worth // _WHOLE


@rule
def _preview_drawing(game: Game, bot: Bot, plan: Plan, seat: int, count: int) -> None:
    """Each card is an average one: its gold and ammo join the plan, and the rest is worth."""
    if count <= 0 or (seat == bot.seat and 0 < game.players[seat].health <= bot.walk.hurt):
        return
    if seat != bot.seat or seat != game.active:
        plan.worth += worth_to_bot(bot, seat, 2 * bot.mean_power * count)
        return
    if bot.draws_known != bot.decision:
        _average_draws(game, bot)
    count = min(count, bot.drawable)
    # Drawing one and giving one up is a swap, which is judged by the card that it would replace.
    bot.walk.drawn += count if count > 1 else 0
    plan.gold += count * bot.draw_gold // _WHOLE
    plan.ammo += count * bot.draw_ammo // _WHOLE
    plan.worth += count * bot.draw_worth // _WHOLE


@slow_path
def _average_draws(game: Game, bot: Bot) -> None:
    """The mean of the cards in the deck, or in the discard if the deck is empty."""
    deck, discard = zone_of(game, bot.seat, Place.DECK), zone_of(game, bot.seat, Place.DISCARD)
    source = deck if deck.count > 0 else discard
    gold = ammo = power = 0
    for index in range(source.count):
        design = design_of(game, source.cards[index])
        gold += design.gives.gold
        ammo += design.gives.ammo
        power += design.power
    share = _WHOLE // max(1, source.count)
    bot.draws_known = bot.decision
    bot.drawable = deck.count + discard.count
    bot.draw_gold = share * gold
    bot.draw_ammo = share * ammo
    bot.draw_worth = share * (2 * power - (gold + ammo) * 3 // 4)


@rule
def _preview_adding(bot: Bot, plan: Plan, counter: int, amount: int) -> None:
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
        plan.worth += 2 * bot.mean_power * amount
    # Spare gold or ammo may be of use with a card drawn later.
    plan.worth += 1 if amount > 0 else 0


@rule
def _worth_of_health(game: Game, bot: Bot, operation: int, you: int, amount: int) -> int:
    rate = policy_of(bot).health_worth
    if operation == Operation.PREVENT:
        pending = game.frames[bot.walk.scope.values[Variable.DETAIL]]
        if pending.phase == Phase.APPLY_HEAL:
            more = healing(game, pending.seat, pending.amount - amount)
            return worth_to_bot(
                bot, pending.seat, more - healing(game, pending.seat, pending.amount)
            )
        spared = cost_of_damage(game, bot, pending.seat, pending.amount)
        spared -= cost_of_damage(game, bot, pending.seat, pending.amount - amount)
        return worth_to_bot(bot, pending.seat, spared)
    if not is_standing(game, you):
        return 0
    health = game.players[you].health
    if operation == Operation.HURT or (operation == Operation.SET_HEALTH and amount <= 0):
        amount = max(0, amount) if operation == Operation.HURT else health
        earlier = bot.walk.hurt if you == bot.seat else 0
        bot.walk.hurt += amount if you == bot.seat else 0
        more = cost_of_damage(game, bot, you, earlier + amount) - cost_of_damage(
            game, bot, you, earlier
        )
        return -worth_to_bot(bot, you, more)
    if operation == Operation.MAX_HEALTH:
        return worth_to_bot(bot, you, amount * rate // HEALTH_UNIT)
    if operation == Operation.SET_HEALTH:
        saved = cost_of_damage(game, bot, you, 1) if health == 0 else 0
        return worth_to_bot(bot, you, saved + (amount - health) * rate // HEALTH_UNIT)
    healed = healing(game, you, amount)
    wasted = max(0, min(amount, _A_BIG_HEAL) - healed)
    if healed > 0:
        queue_listeners(game, bot, Hook.HEALS, you, NO_CARD, 0)
    return worth_to_bot(bot, you, healed * rate // HEALTH_UNIT) - wasted * rate // (4 * HEALTH_UNIT)


@rule
def _preview_battle(
    game: Game, bot: Bot, plan: Plan, operation: int, card: int, amount: int
) -> None:
    numbers = game.battle_numbers[card]
    if operation == Operation.DEFEAT and card != NO_CARD:
        you = bot.walk.scope.values[Variable.YOU]
        plan.worth += worth_to_bot(bot, you, reward(game, bot, you, card))
        leave_battle(game, bot, plan, card)
    elif card == NO_CARD:
        # No weapon is declared yet, but a plan to explore will have one to carry the boost.
        plan.boost += amount if operation == Operation.BOOST and plan.stage == Stage.FREE else 0
    elif operation == Operation.TOUGHEN:
        plan.foe_health += amount
    elif operation == Operation.WIELD:
        bot.walk.moved[card] = bot.walk.number
        plan.boost += design_of(game, card).damage
    elif operation == Operation.BOOST or operation == Operation.DISABLE:
        change = amount if operation == Operation.BOOST else -numbers.damage
        if kind_of(game, card) == weapon_kind(game, game.active):
            plan.boost += max(change, -numbers.damage)
        else:
            plan.foe_damage += change


@rule
def _preview_lasting(game: Game, bot: Bot, plan: Plan, number: int) -> None:
    effect = game.tables.effects[number]
    scope = bot.walk.scope
    you = scope.values[Variable.YOU]
    on_turn = you == bot.seat and you == game.active
    if on_turn and (effect.hook == Hook.WEAPON_DAMAGE or effect.hook == Hook.AMMO_NEEDED):
        _preview_for_each_weapon(game, bot, plan, effect.hook, effect.formula)
    elif on_turn and effect.hook == Hook.EXPLORE_FROM_BOTTOM:
        plan.from_bottom = True
    elif on_turn and effect.hook == Hook.FREE_ACTIONS:
        plan.actions += _MANY_ACTIONS
    elif on_turn and effect.hook == Hook.REVEALS and bot.notes.effect_worths[number] > 0:
        plan.worth += _worth_of_a_free_kill(game, bot, effect.formula)
    elif on_turn and effect.hook == Hook.DOUBLE_DAMAGE:
        plan.doubled = True
    else:
        plan.worth += worth_to_bot(bot, you, bot.notes.effect_worths[number])


@slow_path
def _worth_of_a_free_kill(game: Game, bot: Bot, condition: int) -> int:
    """Of an effect that will defeat the next Infected revealed, if it is of the right sort."""
    scope = bot.walk.scope
    total = 0
    for index in range(game.mansion.count):
        card = game.mansion.cards[index]
        scope.values[Variable.CARD] = card
        if not design_of(game, card).boss and holds(game, scope, condition):
            total += reward(game, bot, game.active, card) + penalty(game, bot, card)
    return total // max(1, game.mansion.count)


@rule
def _preview_for_each_weapon(game: Game, bot: Bot, plan: Plan, hook: int, formula: int) -> None:
    scope = bot.walk.scope
    card = scope.values[Variable.CARD]
    plan.uses_changed = True
    for index in range(plan.use_count):
        use = plan.uses[index]
        scope.values[Variable.CARD] = use.card
        amount = 0 if use.is_option else amount_of(game, scope, formula)
        if hook == Hook.WEAPON_DAMAGE:
            use.damage += amount
            plan.worth += amount // 10
        else:
            use.ammo = max(0, use.ammo + amount)
    scope.values[Variable.CARD] = card
