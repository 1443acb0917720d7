"""The best weapons for the ammo, and so what a plan's fighting is worth."""

from balance.compiled.masks import has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.deck import policy_of
from balance.resident_evil.bots.odds import odds_of, worth_of_a_second
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import IN_BATTLE, NO_USE, Loadout, Plan, Stage, WeaponUse
from balance.resident_evil.bots.targets import worth_of_dealing
from balance.resident_evil.bots.values import cost_of_damage, worth_to_bot
from balance.resident_evil.engine.attacks import must_explore
from balance.resident_evil.engine.combat import (
    declare,
    own_damage,
    total_ammo_needed,
    update_weapons,
    withdraw,
)
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_AMOUNT
from balance.resident_evil.engine.listeners import has_passive
from balance.resident_evil.engine.vocabulary import NO_CARD

_HOPELESS = -1_000_000
_BITS = 63


@rule
def worth_of_fighting(game: Game, bot: Bot, plan: Plan, loadout: Loadout) -> int:
    """Before a battle, `loadout` is filled with the best for it."""
    if has(IN_BATTLE, plan.stage):
        return worth_to_bot(bot, game.active, _worth_of_battle(game, bot, plan))
    if plan.stage == Stage.WAITING or plan.explores <= 0:
        return 0
    choose_loadout(game, bot, plan, loadout)
    worth = loadout.worth if loadout.worth >= 0 or must_explore(game) else 0
    # Damage that changes nothing yet may still be a step toward enough.
    return worth + loadout.damage // 2


@rule
def _multiplier(plan: Plan) -> int:
    return 2 if plan.doubled else 1


@rule
def _worth_of_battle(game: Game, bot: Bot, plan: Plan) -> int:
    damage = (plan.damage + plan.boost) * _multiplier(plan)
    if plan.stage == Stage.ARMED:
        return worth_of_dealing(game, bot, damage, plan.from_bottom)
    if plan.foes <= 0:
        return 0
    if damage >= plan.foe_health:
        return plan.foe_reward
    return -cost_of_damage(game, bot, game.active, plan.foe_damage)


@rule
def choose_loadout(game: Game, bot: Bot, plan: Plan, best: Loadout) -> None:
    """Try every set of uses. Those that cost nothing are always in, unless worth saving."""
    best.most_damage = best.ample_ammo = 0
    best.is_fixed = True
    if plan.use_count == 0 and plan.damage < bot.notes.least_health and not must_explore(game):
        best.target_card = best.uses = best.ammo = best.damage = best.worth = best.follow_up = 0
        return
    helpful = free = x_ammo = 0
    several = plan.explores > 1 or plan.interacting
    for index in range(plan.use_count):
        use = plan.uses[index]
        helpful |= _only_helps(use) << index
        free |= (use.requires == NO_USE and use.ammo <= 0) << index
        x_ammo += use.x_ammo
        best.ample_ammo += max(0, use.ammo) + use.x_ammo
        several = several or use.explores > 0 or use.spends != 0
    best.is_fixed = not several and x_ammo == 0
    usable = ((1 << plan.use_count) - 1) & ~plan.gone
    free = 0 if several else free & helpful & usable
    helpful = helpful if best.is_fixed and _more_is_better(game, bot, plan) else 0
    _try_sets(game, bot, plan, free, usable & ~free, helpful, best)


@rule
def _only_helps(use: WeaponUse) -> bool:
    return use.x_ammo == 0 and not use.from_bottom and use.worth >= 0 and use.damage >= 0


@rule
def _more_is_better(game: Game, bot: Bot, plan: Plan) -> bool:
    return (
        not bot.notes.has_targets
        and plan.boost >= 0
        and odds_of(game, bot, plan.from_bottom).rising
    )


@rule
def _try_sets(
    game: Game, bot: Bot, plan: Plan, free: int, optional: int, helpful: int, best: Loadout
) -> None:
    """The largest come first. None is tried that only leaves helpful uses out of a possible one."""
    best.worth = _HOPELESS
    subset, possible = optional, 0
    while True:
        outdone = possible != 0 and (subset ^ possible) & ~(possible & helpful) == 0
        if not outdone and _consider(game, bot, plan, subset | free, best):
            possible = subset
        if subset == 0:
            return
        subset = (subset - 1) & optional


@rule
def _consider(game: Game, bot: Bot, plan: Plan, chosen: int, best: Loadout) -> bool:
    """Returns whether the uses can be combined."""
    ammo = x_ammo = 0
    damage = plan.damage + (plan.boost if chosen != 0 else 0)
    worth = plan.explore_worth
    explores = plan.explores
    from_bottom = plan.from_bottom
    rest = chosen
    while rest:
        use, rest = plan.uses[lowest(rest)], without_lowest(rest)
        if use.requires != NO_USE and not has(chosen, use.requires):
            return False
        if use.spends != 0 and _uses_up_a_chosen_weapon(plan, chosen, use):
            return False
        ammo += use.ammo
        damage += use.damage
        x_ammo += use.x_ammo
        worth += use.worth
        explores += use.explores
        from_bottom |= use.from_bottom
    ammo += _cached_interaction(game, bot, plan, chosen, True) if plan.interacting else 0
    if ammo > plan.ammo:
        return False
    damage += _cached_interaction(game, bot, plan, chosen, False) if plan.interacting else 0
    paid_for_x = min(x_ammo, plan.ammo - ammo)
    damage = (damage + paid_for_x) * _multiplier(plan)
    best.most_damage = max(best.most_damage, damage)
    worth += worth_of_dealing(game, bot, damage, from_bottom)
    target_card = bot.target_card
    follow_up = 0
    if explores > 1:
        left = _damage_left(plan, chosen, plan.ammo - ammo - paid_for_x)
        follow_up = max(0, worth_of_dealing(game, bot, left, from_bottom))
        joint = (
            _worth_of_a_second_reveal(game, bot, damage, from_bottom)
            if target_card == NO_CARD
            else 0
        )
        worth += max(follow_up, joint)
    if worth > best.worth or (worth == best.worth and damage > best.damage):
        best.uses = chosen
        best.target_card = target_card
        best.ammo = ammo
        best.damage = damage
        best.worth = worth
        best.follow_up = follow_up
    return True


@slow_path
def _worth_of_a_second_reveal(game: Game, bot: Bot, damage: int, from_bottom: bool) -> int:
    odds = odds_of(game, bot, from_bottom)
    if odds.candidates < 2 or policy_of(bot).explore_from > 0:
        return 0
    return worth_of_a_second(game, bot, odds, damage)


@slow_path
def _uses_up_a_chosen_weapon(plan: Plan, chosen: int, option: WeaponUse) -> bool:
    """Whether an option needs to use up a weapon that is also chosen."""
    for index in range(plan.use_count):
        use = plan.uses[index]
        if has(chosen, index) and use.card != option.card and option.spends & bit_of(use.card):
            return True
    return False


@rule
def _damage_left(plan: Plan, chosen: int, ammo: int) -> int:
    damage = plan.damage
    for index in range(plan.use_count):
        use = plan.uses[index]
        if not has(chosen | plan.gone, index) and not use.is_option and use.ammo <= ammo:
            paid_for_x = min(use.x_ammo, ammo - use.ammo)
            ammo -= use.ammo + paid_for_x
            damage += use.damage + paid_for_x
    return damage


@slow_path
def _cached_interaction(game: Game, bot: Bot, plan: Plan, chosen: int, of_ammo: bool) -> int:
    """Cached, unless a trial has added uses or doubled the damage."""
    if chosen >> bot.plan.use_count != 0 or plan.doubled != bot.plan.doubled:
        return _interaction(game, plan, chosen, of_ammo)
    memo = bot.interactions[chosen].ammo if of_ammo else bot.interactions[chosen].damage
    if memo.version != bot.plan_version:
        memo.version = bot.plan_version
        memo.value = _interaction(game, plan, chosen, of_ammo)
    return memo.value


@slow_path
def _interaction(game: Game, plan: Plan, chosen: int, of_ammo: bool) -> int:
    """How far the ammo needed, or the damage, differs from that of each weapon alone."""
    bare = 0 if of_ammo else own_damage(game)
    for index in range(plan.use_count):
        use = plan.uses[index]
        if has(chosen, index) and not use.is_option:
            declare(game, use.card)
            bare += use.bare_ammo if of_ammo else use.bare_damage
    together = total_ammo_needed(game) if of_ammo else update_weapons(game) // _multiplier(plan)
    for index in range(plan.use_count):
        use = plan.uses[index]
        if has(chosen, index) and not use.is_option:
            if of_ammo and has_passive(game, Hook.FORBID_WEAPON, game.active, use.card):
                together += 2 * MAX_AMOUNT
            withdraw(game, use.card)
    return together - bare


@rule
def bit_of(card: int) -> int:
    """A card's bit. Two cards may share one, which at worst makes the bot overlook an option."""
    return 1 << card % _BITS


@rule
def add_use(plan: Plan, card: int, requires: int) -> WeaponUse:
    use = plan.uses[plan.use_count]
    plan.use_count += 1
    use.card = card
    use.requires = requires
    use.is_option = use.from_bottom = False
    use.ammo = use.damage = use.x_ammo = use.explores = use.worth = use.spends = 0
    return use
