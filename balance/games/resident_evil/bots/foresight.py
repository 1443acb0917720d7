"""Builds the plan of the turn as it stands."""

from balance.compiled.masks import mask_of
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.aims import worth_of_any_battle
from balance.games.resident_evil.bots.arms import mark_of, new_arm
from balance.games.resident_evil.bots.deck import notes_on
from balance.games.resident_evil.bots.destinations import worth_in_hand
from balance.games.resident_evil.bots.echoes import echo_event, echo_own_effects
from balance.games.resident_evil.bots.guesses import EVERY_OPTION
from balance.games.resident_evil.bots.imagination import NO_STEPS, TO_THE_END, begin_walk, imagine
from balance.games.resident_evil.bots.mind import MAX_ARMS, NO_ARM, Arm, Mind, Plan, Stage
from balance.games.resident_evil.bots.odds import reward
from balance.games.resident_evil.engine.combat import (
    ammo_needed,
    declare,
    own_damage,
    tally,
    tally_weapons,
    uses_left,
    weapon_damage,
    withdraw,
)
from balance.games.resident_evil.engine.listeners import (
    any_live,
    gather,
    is_live,
    is_on,
    is_ready,
    open_scope,
)
from balance.games.resident_evil.engine.moves import ammo_from, gold_from
from balance.games.resident_evil.engine.queries import (
    character_of,
    face_of,
    is_on_partner,
    kind_of,
    top_of,
    weapon_kind,
    zone_of,
)
from balance.games.resident_evil.engine.state import Game, Listener, Zone
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Ask,
    Counter,
    Hook,
    Kind,
    Mode,
    Place,
)
from balance.games.resident_evil.engine.zones import append

_WEAPON_HOOKS = mask_of(Hook.USED, Hook.BATTLE_ENDS)
_CHANGING_WEAPONS = mask_of(
    Hook.USES, Hook.WEAPON_DAMAGE, Hook.AMMO_NEEDED, Hook.EXTRA_USES, Hook.HARMLESS_WEAPON,
    Hook.FORBID_WEAPON,
)  # fmt: skip
_AN_ACTION = 5


@rule
def foresee(game: Game, mind: Mind) -> None:
    plan = mind.plan
    mind.outlook += 1
    clear(plan)
    plan.stage = stage_of(game, mind)
    if mind.seat == game.active and not game.turn.ending:
        _count_resources(game, plan)
    if plan.stage == Stage.FREE and plan.explores > 0:
        _list_arms(game, mind, plan)
    elif plan.stage >= Stage.ARMED:
        _size_up_battle(game, mind, plan)
    if plan.stage != Stage.WAITING:
        plan.from_bottom = is_on(game, Hook.EXPLORE_FROM_BOTTOM, game.active, NO_CARD)


@rule
def clear(plan: Plan) -> None:
    plan.stage = Stage.WAITING
    plan.gold = plan.ammo = plan.actions = plan.action_cards = plan.action_worth = plan.buys = (
        plan.explores
    ) = 0
    plan.damage = plan.boost = plan.explore_worth = plan.worth = plan.arm_count = 0
    plan.gone = plan.foes = plan.foe_health = plan.foe_damage = plan.foe_reward = 0
    plan.doubled = plan.from_bottom = plan.interacting = plan.rearmed = False


@rule
def stage_of(game: Game, mind: Mind) -> int:
    battle = game.battle
    if battle.open and battle.armed and not battle.settled:
        return Stage.FIGHTING if battle.reveals > 0 else Stage.ARMED
    if mind.seat != game.active or game.turn.ending:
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
def _size_up_battle(game: Game, mind: Mind, plan: Plan) -> None:
    tally(game)
    plan.damage = game.battle.damage
    if plan.stage == Stage.ARMED and game.battle.target == NOBODY:
        plan.damage = damage_against(game, 1)
    plan.foe_health = game.battle.foe_health
    plan.foe_damage = game.battle.foe_damage
    foes = zone_of(game, game.active, Place.FOES)
    plan.foes = foes.count
    for index in range(foes.count):
        plan.foe_reward += reward(game, mind, game.active, foes.cards[index])


@rule
def _list_arms(game: Game, mind: Mind, plan: Plan) -> None:
    seat = game.active
    plan.damage = own_damage(game)
    plan.doubled = is_on(game, Hook.DOUBLE_DAMAGE, seat, NO_CARD)
    plan.interacting = notes_on(
        game, mind, top_of(zone_of(game, seat, Place.CHARACTER))
    ).reads_weapons
    rules = game.tables.rules
    _expect_foes(game, 0 if rules.mode == Mode.VERSUS else 1)
    _list_weapons(game, mind, plan, zone_of(game, seat, Place.HAND))
    if rules.partners:
        _list_partners_arms(game, mind, plan, game.players[seat].partner)
    if rules.skills or rules.infection_limit > 0:
        plan.explore_worth = worth_of_any_battle(game, mind)
    if game.turn.explored > 0:
        _list_weapons(game, mind, plan, zone_of(game, seat, Place.PLAY))
    if is_live(game, Hook.EXPLORES, seat):
        _add_battle_effects(game, mind, plan, Hook.EXPLORES)
    if is_live(game, Hook.FIGHTS, seat):
        _add_battle_effects(game, mind, plan, Hook.FIGHTS)
    _expect_foes(game, 0)


@slow_path
def _list_partners_arms(game: Game, mind: Mind, plan: Plan, partner: int) -> None:
    plan.interacting |= notes_on(game, mind, character_of(game, partner)).reads_weapons
    _list_weapons(game, mind, plan, zone_of(game, partner, Place.ATTACHED))


@rule
def _expect_foes(game: Game, count: int) -> None:
    """Some effects count the Infected, so blank cards stand in until the real ones are revealed."""
    foes = zone_of(game, game.active, Place.FOES)
    foes.count = 0
    for _ in range(count):
        append(foes, NO_CARD)


@rule
def damage_against(game: Game, count: int) -> int:
    """What the weapons in use would deal to so many Infected. Only before the first reveal."""
    _expect_foes(game, count)
    damage = tally_weapons(game)
    _expect_foes(game, 0)
    return damage


@rule
def damage_with_one_more_foe(game: Game) -> int:
    foes = zone_of(game, game.active, Place.FOES)
    append(foes, NO_CARD)
    damage = tally_weapons(game)
    foes.count -= 1
    return damage


@rule
def _list_weapons(game: Game, mind: Mind, plan: Plan, zone: Zone) -> None:
    kind = weapon_kind(game, game.active)
    as_printed = game.turn.explored == 0 and not any_live(game, _CHANGING_WEAPONS, game.active)
    for index in range(zone.count):
        card = zone.cards[index]
        if kind_of(game, card) != kind:
            continue
        if as_printed and notes_on(game, mind, card).is_plain_weapon and plan.arm_count < MAX_ARMS:
            arm = new_arm(plan, card, NO_ARM)
            arm.ammo = arm.bare_ammo = face_of(game, card).ammo
            arm.damage = arm.bare_damage = face_of(game, card).damage
        else:
            _add_uses(game, mind, plan, card)


@slow_path
def _add_uses(game: Game, mind: Mind, plan: Plan, card: int) -> None:
    earlier = NO_ARM
    for _ in range(min(2, uses_left(game, card))):
        earlier = _add_weapon(game, mind, plan, card, earlier)


@rule
def _add_weapon(game: Game, mind: Mind, plan: Plan, card: int, requires: int) -> int:
    """Returns the arm, if there was room for one."""
    if plan.arm_count == MAX_ARMS:
        return NO_ARM
    number = NO_ARM
    declare(game, card)
    if not is_on(game, Hook.FORBID_WEAPON, game.active, card):
        number = plan.arm_count
        arm = new_arm(plan, card, requires)
        arm.ammo = arm.bare_ammo = ammo_needed(game, card)
        arm.damage = arm.bare_damage = weapon_damage(game, card)
        if face_of(game, card).x_limit > 0:
            arm.damage += 1
            arm.flexible = face_of(game, card).x_limit - 1
        plan.interacting |= notes_on(game, mind, card).reads_weapons
        if notes_on(game, mind, card).acts_when_used or is_live(game, Hook.USES, game.active):
            _add_weapon_effects(game, mind, plan, number)
    withdraw(game, card)
    return number


@rule
def _add_weapon_effects(game: Game, mind: Mind, plan: Plan, number: int) -> None:
    """What the weapon does by itself, and as a further arm, what its option adds."""
    arm = plan.arms[number]
    _imagine_firing(game, mind, arm.card, 0)
    _add_outcome(arm, mind.trial, 1)
    if mind.walk.breadth == 1 or plan.arm_count == MAX_ARMS:
        return
    option = new_arm(plan, arm.card, number)
    option.is_option = True
    _add_outcome(option, mind.trial, -1)
    _imagine_firing(game, mind, arm.card, EVERY_OPTION)
    _add_outcome(option, mind.trial, 1)
    option.spends = mind.walk.spent
    if option.damage <= 0:
        plan.arm_count -= 1
        arm.worth += max(0, option.worth)


@rule
def _add_outcome(arm: Arm, outcome: Plan, sign: int) -> None:
    arm.ammo -= sign * outcome.ammo
    arm.damage += sign * (outcome.boost + outcome.damage)
    arm.explores += sign * outcome.explores
    arm.worth += sign * (outcome.worth + outcome.gold + _AN_ACTION * outcome.actions)
    arm.from_bottom |= outcome.from_bottom


@rule
def _imagine_firing(game: Game, mind: Mind, card: int, variant: int) -> None:
    clear(mind.trial)
    begin_walk(mind, variant, False)
    mind.walk.moved[card] = mind.walk.number
    mind.walk.played = card
    echo_own_effects(game, mind, _WEAPON_HOOKS, card, card)
    echo_event(game, mind, Hook.USES, game.active, card, game.cards[card].place == Place.HAND)
    imagine(game, mind, mind.trial, NO_STEPS, TO_THE_END)


@slow_path
def _add_battle_effects(game: Game, mind: Mind, plan: Plan, hook: int) -> None:
    """Count on what a battle is sure to bring, as seen with the strongest weapon alone."""
    strongest = NO_ARM
    for index in range(plan.arm_count):
        arm = plan.arms[index]
        if arm.requires == NO_ARM and (
            strongest == NO_ARM or arm.damage > plan.arms[strongest].damage
        ):
            strongest = index
    if strongest != NO_ARM:
        declare(game, plan.arms[strongest].card)
    gather(game, hook, game.active, mind.aids)
    for index in range(mind.aids.count):
        listener = mind.aids.listeners[index]
        if listener.seat == mind.seat and _is_ready_in_front(game, listener):
            clear(mind.trial)
            begin_walk(mind, 1, False)
            open_scope(game, listener, mind.walk.scope)
            first_step = game.tables.effects[listener.effect].first_step
            imagine(game, mind, mind.trial, first_step, TO_THE_END)
            _count_on(plan, mind, strongest, kind_of(game, listener.card) == Kind.SKILL)
    if strongest != NO_ARM:
        withdraw(game, plan.arms[strongest].card)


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
def _count_on(plan: Plan, mind: Mind, carrier: int, is_skill: bool) -> None:
    """A skill that costs XP becomes an option, to be weighed against what it would kill."""
    outcome = mind.trial
    if (outcome.worth < 0 and not is_skill) or outcome.rearmed or mind.walk.spent != 0:
        return
    if outcome.ammo >= 0 and outcome.worth >= 0:
        plan.damage += outcome.damage
        plan.boost += outcome.boost
        plan.explore_worth += outcome.worth + outcome.gold
    elif carrier != NO_ARM and plan.arm_count < MAX_ARMS:
        option = new_arm(plan, plan.arms[carrier].card, carrier)
        option.is_option = True
        option.spends = 0 if is_skill else ~mark_of(option.card)
        _add_outcome(option, outcome, 1)
