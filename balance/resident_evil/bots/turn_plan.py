"""Works out what the rest of the turn offers: gold, ammo, weapons and the battle under way."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.deck import notes_on
from balance.resident_evil.bots.lookahead.card_moves import worth_in_hand
from balance.resident_evil.bots.lookahead.guesses import EVERY_OPTION
from balance.resident_evil.bots.lookahead.pending_triggers import queue_listeners, queue_own_effects
from balance.resident_evil.bots.lookahead.walk import NO_STEPS, TO_THE_END, begin_walk, look_ahead
from balance.resident_evil.bots.odds import reward
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import IN_BATTLE, MAX_USES, NO_USE, Plan, Stage, WeaponUse
from balance.resident_evil.bots.targets import worth_of_any_battle
from balance.resident_evil.bots.weapons import add_use, bit_of
from balance.resident_evil.engine.combat import (
    ammo_needed,
    declare,
    own_damage,
    update_battle,
    update_weapons,
    uses_left,
    weapon_damage,
    withdraw,
)
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game, Listener
from balance.resident_evil.engine.listeners import (
    any_listened_for,
    has_passive,
    is_listened_for,
    is_ready,
    list_listeners,
    open_scope,
)
from balance.resident_evil.engine.moves import ammo_from, gold_from
from balance.resident_evil.engine.queries import (
    character_of,
    design_of,
    is_on_partner,
    kind_of,
    weapon_kind,
    zone_of,
)
from balance.resident_evil.engine.state import Zone
from balance.resident_evil.engine.vocabulary import NO_CARD, NOBODY, Ask, Counter, Kind, Mode, Place
from balance.resident_evil.engine.zones import append

_WEAPON_HOOKS = mask_of(Hook.USED, Hook.BATTLE_ENDS)
_CHANGING_WEAPONS = mask_of(
    Hook.USES, Hook.WEAPON_DAMAGE, Hook.AMMO_NEEDED, Hook.EXTRA_USES, Hook.HARMLESS_WEAPON,
    Hook.FORBID_WEAPON,
)  # fmt: skip
_AN_ACTION = 5


@rule
def make_plan(game: Game, bot: Bot) -> None:
    plan = bot.plan
    bot.plan_version += 1
    clear_plan(plan)
    plan.stage = stage_of(game, bot)
    if bot.seat == game.active and not game.turn.ending:
        _count_resources(game, plan)
    if plan.stage == Stage.FREE and plan.explores > 0:
        _list_uses(game, bot, plan)
    elif has(IN_BATTLE, plan.stage):
        _note_battle(game, bot, plan)
    if plan.stage != Stage.WAITING:
        plan.from_bottom = has_passive(game, Hook.EXPLORE_FROM_BOTTOM, game.active, NO_CARD)


@rule
def clear_plan(plan: Plan) -> None:
    plan.stage = Stage.WAITING
    plan.gold = plan.ammo = plan.buys = plan.explores = 0
    plan.actions = plan.action_cards = plan.action_worth = 0
    plan.damage = plan.boost = plan.explore_worth = plan.worth = plan.use_count = 0
    plan.gone = plan.foes = plan.foe_health = plan.foe_damage = plan.foe_reward = 0
    plan.doubled = plan.from_bottom = plan.interacting = plan.uses_changed = False


@rule
def stage_of(game: Game, bot: Bot) -> int:
    battle = game.battle
    if battle.open and battle.armed and not battle.settled:
        return Stage.FIGHTING if battle.reveals > 0 else Stage.ARMED
    if bot.seat != game.active or game.turn.ending:
        return Stage.WAITING
    # While the last battle's weapons are still out, the next cannot be worked out.
    return Stage.FREE if not battle.open or game.question.ask == Ask.WEAPON else Stage.WAITING


@rule
def _count_resources(game: Game, plan: Plan) -> None:
    seat = game.active
    counters = game.turn.counters
    plan.gold = counters[Counter.GOLD]
    plan.ammo = counters[Counter.AMMO]
    plan.actions = counters[Counter.ACTIONS]
    plan.buys = counters[Counter.BUYS]
    arming = game.question.ask == Ask.WEAPON
    plan.explores = counters[Counter.EXPLORES] + arming
    hand = zone_of(game, seat, Place.HAND)
    # Kinds come in no order, so sums are quicker than branches.
    for index in range(hand.count):
        card = hand.cards[index]
        is_action = kind_of(game, card) == Kind.ACTION
        plan.action_cards += is_action
        plan.action_worth = max(plan.action_worth, is_action * worth_in_hand(game, card))
        yields = (kind_of(game, card) == Kind.AMMO) & (not arming)
        plan.gold += yields * gold_from(game, seat, card)
        plan.ammo += yields * ammo_from(game, seat, card)


@rule
def _note_battle(game: Game, bot: Bot, plan: Plan) -> None:
    update_battle(game)
    plan.damage = game.battle.damage
    if plan.stage == Stage.ARMED and game.battle.target == NOBODY:
        plan.damage = damage_against(game, 1)
    plan.foe_health = game.battle.foe_health
    plan.foe_damage = game.battle.foe_damage
    foes = zone_of(game, game.active, Place.FOES)
    plan.foes = foes.count
    for index in range(foes.count):
        plan.foe_reward += reward(game, bot, game.active, foes.cards[index])


@rule
def _list_uses(game: Game, bot: Bot, plan: Plan) -> None:
    seat = game.active
    plan.damage = own_damage(game)
    plan.doubled = has_passive(game, Hook.DOUBLE_DAMAGE, seat, NO_CARD)
    plan.interacting = notes_on(game, bot, character_of(game, seat)).reads_weapons
    rules = game.tables.rules
    real_foes = _add_blank_foes(game, 0 if rules.mode == Mode.VERSUS else 1)
    _list_weapons(game, bot, plan, zone_of(game, seat, Place.HAND))
    if rules.partners:
        _list_partners_uses(game, bot, plan, game.players[seat].partner)
    if rules.skills or rules.infection_limit > 0:
        plan.explore_worth = worth_of_any_battle(game, bot)
    if game.turn.explored > 0:
        _list_weapons(game, bot, plan, zone_of(game, seat, Place.PLAY))
    if is_listened_for(game, Hook.EXPLORES, seat):
        _add_battle_effects(game, bot, plan, Hook.EXPLORES)
    if is_listened_for(game, Hook.FIGHTS, seat):
        _add_battle_effects(game, bot, plan, Hook.FIGHTS)
    zone_of(game, seat, Place.FOES).count = real_foes


@slow_path
def _list_partners_uses(game: Game, bot: Bot, plan: Plan, partner: int) -> None:
    plan.interacting |= notes_on(game, bot, character_of(game, partner)).reads_weapons
    _list_weapons(game, bot, plan, zone_of(game, partner, Place.ATTACHED))


@rule
def _add_blank_foes(game: Game, count: int) -> int:
    """Some effects count the Infected, so blank cards stand in for those not yet revealed.

    Returns how many real ones there are, to which the caller must cut the zone back.
    """
    foes = zone_of(game, game.active, Place.FOES)
    real = foes.count
    for _ in range(count):
        append(foes, NO_CARD)
    return real


@rule
def damage_against(game: Game, count: int) -> int:
    """What the weapons in use would deal once so many more Infected are revealed."""
    real_foes = _add_blank_foes(game, count)
    damage = update_weapons(game)
    zone_of(game, game.active, Place.FOES).count = real_foes
    return damage


@rule
def _list_weapons(game: Game, bot: Bot, plan: Plan, zone: Zone) -> None:
    kind = weapon_kind(game, game.active)
    as_printed = game.turn.explored == 0 and not any_listened_for(
        game, _CHANGING_WEAPONS, game.active
    )
    for index in range(zone.count):
        card = zone.cards[index]
        if kind_of(game, card) != kind:
            continue
        if as_printed and notes_on(game, bot, card).is_plain_weapon and plan.use_count < MAX_USES:
            use = add_use(plan, card, NO_USE)
            use.ammo = use.bare_ammo = design_of(game, card).ammo
            use.damage = use.bare_damage = design_of(game, card).damage
        else:
            _add_uses(game, bot, plan, card)


@slow_path
def _add_uses(game: Game, bot: Bot, plan: Plan, card: int) -> None:
    earlier = NO_USE
    for _ in range(min(2, uses_left(game, card))):
        earlier = _add_weapon(game, bot, plan, card, earlier)


@rule
def _add_weapon(game: Game, bot: Bot, plan: Plan, card: int, requires: int) -> int:
    """Returns its index among the plan's uses, or NO_USE."""
    if plan.use_count == MAX_USES:
        return NO_USE
    number = NO_USE
    declare(game, card)
    if not has_passive(game, Hook.FORBID_WEAPON, game.active, card):
        number = plan.use_count
        use = add_use(plan, card, requires)
        use.ammo = use.bare_ammo = ammo_needed(game, card)
        use.damage = use.bare_damage = weapon_damage(game, card)
        if design_of(game, card).x_limit > 0:
            use.damage += 1
            use.x_ammo = design_of(game, card).x_limit - 1
        plan.interacting |= notes_on(game, bot, card).reads_weapons
        if notes_on(game, bot, card).acts_when_used or is_listened_for(
            game, Hook.USES, game.active
        ):
            _add_weapon_effects(game, bot, plan, number)
    withdraw(game, card)
    return number


@rule
def _add_weapon_effects(game: Game, bot: Bot, plan: Plan, number: int) -> None:
    """Adds what the weapon always does to its use. Its optional effect becomes a further use."""
    use = plan.uses[number]
    _preview_using(game, bot, use.card, 0)
    _add_outcome(use, bot.trial, 1)
    if bot.walk.breadth == 1 or plan.use_count == MAX_USES:
        return
    option = add_use(plan, use.card, number)
    option.is_option = True
    _add_outcome(option, bot.trial, -1)
    _preview_using(game, bot, use.card, EVERY_OPTION)
    _add_outcome(option, bot.trial, 1)
    option.spends = bot.walk.spent
    if option.damage <= 0:
        plan.use_count -= 1
        use.worth += max(0, option.worth)


@rule
def _add_outcome(use: WeaponUse, outcome: Plan, sign: int) -> None:
    use.ammo -= sign * outcome.ammo
    use.damage += sign * (outcome.boost + outcome.damage)
    use.explores += sign * outcome.explores
    use.worth += sign * (outcome.worth + outcome.gold + _AN_ACTION * outcome.actions)
    use.from_bottom |= outcome.from_bottom


@rule
def _preview_using(game: Game, bot: Bot, card: int, variant: int) -> None:
    clear_plan(bot.trial)
    begin_walk(bot, variant, False)
    bot.walk.moved[card] = bot.walk.number
    bot.walk.played = card
    queue_own_effects(game, bot, _WEAPON_HOOKS, card, card)
    queue_listeners(game, bot, Hook.USES, game.active, card, game.cards[card].place == Place.HAND)
    look_ahead(game, bot, bot.trial, NO_STEPS, TO_THE_END)


@slow_path
def _add_battle_effects(game: Game, bot: Bot, plan: Plan, hook: int) -> None:
    """Count on what a battle is sure to bring, as seen with the strongest weapon alone."""
    strongest = NO_USE
    for index in range(plan.use_count):
        use = plan.uses[index]
        if use.requires == NO_USE and (
            strongest == NO_USE or use.damage > plan.uses[strongest].damage
        ):
            strongest = index
    if strongest != NO_USE:
        declare(game, plan.uses[strongest].card)
    list_listeners(game, hook, game.active, bot.listeners)
    for index in range(bot.listeners.count):
        listener = bot.listeners.listeners[index]
        if listener.seat == bot.seat and _is_ready_in_front(game, listener):
            clear_plan(bot.trial)
            begin_walk(bot, 1, False)
            open_scope(game, listener, bot.walk.scope)
            first_step = game.tables.effects[listener.effect].first_step
            look_ahead(game, bot, bot.trial, first_step, TO_THE_END)
            _add_to_plan(plan, bot, strongest, kind_of(game, listener.card) == Kind.SKILL)
    if strongest != NO_USE:
        withdraw(game, plan.uses[strongest].card)


@rule
def _is_ready_in_front(game: Game, listener: Listener) -> bool:
    """A card on a Partner may need it to lead, which is the player's to choose."""
    if not is_on_partner(game, listener.card):
        return is_ready(game, listener)
    battle = game.battle
    is_open, leader = battle.open, battle.leader
    battle.open, battle.leader = True, listener.body
    ready = is_ready(game, listener)
    battle.open, battle.leader = is_open, leader
    return ready


@rule
def _add_to_plan(plan: Plan, bot: Bot, carrier: int, is_skill: bool) -> None:
    """A skill that costs XP becomes an option, to be weighed against what it would kill."""
    outcome = bot.trial
    if (outcome.worth < 0 and not is_skill) or outcome.uses_changed or bot.walk.spent != 0:
        return
    if outcome.ammo >= 0 and outcome.worth >= 0:
        plan.damage += outcome.damage
        plan.boost += outcome.boost
        plan.explore_worth += outcome.worth + outcome.gold
    elif carrier != NO_USE and plan.use_count < MAX_USES:
        option = add_use(plan, plan.uses[carrier].card, carrier)
        option.is_option = True
        option.spends = 0 if is_skill else ~bit_of(option.card)
        _add_outcome(option, outcome, 1)
